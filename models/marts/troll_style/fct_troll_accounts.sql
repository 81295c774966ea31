-- Grain: one row per account that wrote a post.
select
    user_id,
    posts,
    texts,
    score,
    score_low,
    threshold,
    status,
    is_flagged
from {{ ref('int_troll_accounts') }}
order by user_id
