-- Grain: one row per account that wrote a post.
with scores as (select * from {{ ref('int_troll_posts') }}),

posts as (select * from {{ ref('int_posts') }}),

-- A text that is posted again is no new evidence. Decimals add up the same in any order.
texts as (
    select
        posts.user_id,
        count(*) as posts,
        min(scores.score)::decimal(7, 6) as score
    from scores
    inner join posts on scores.post_id = posts.post_id
    group by posts.user_id, scores.key
)

select
    user_id,
    sum(posts)::bigint as posts,
    count(score) as texts,
    sum(score)::double / count(score) as score,
    sum(score * score)::double / count(score) as mean_square
from texts
group by user_id
