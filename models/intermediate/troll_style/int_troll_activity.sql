-- Grain: one row per day and topic with a post.
with posts as (select * from {{ ref('int_placed_posts') }}),

scores as (select * from {{ ref('int_troll_posts') }}),

accounts as (select * from {{ ref('int_troll_accounts') }}),

settings as (select * from {{ ref('settings') }})

select
    {{ local_time('posts.created_at') }}::date as day,
    posts.topic_id,
    count(scores.score) as posts,
    count(*) filter (scores.score > 0.5) as troll_like_posts,
    count(scores.score) filter (accounts.is_flagged) as flagged_posts,
    count(*) filter (posts.kind = 'retweet') as retweets,
    count(*) filter (posts.kind = 'retweet' and accounts.is_flagged) as flagged_retweets
from posts
cross join settings
left join scores on posts.post_id = scores.post_id
left join accounts on posts.user_id = accounts.user_id
group by all
