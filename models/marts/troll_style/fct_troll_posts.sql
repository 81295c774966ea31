-- Grain: one row per scored post.
select
    post_id,
    score
from {{ ref('int_troll_posts') }}
where score is not null
order by post_id
