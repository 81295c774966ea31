-- Grain: one row per post by a member, with what it counts as.
with posts as (select * from {{ ref('int_posts') }}),

members as (select * from {{ ref('int_members') }}),

settings as (select * from {{ ref('settings') }})

select
    posts.post_id,
    posts.user_id,
    posts.created_at,
    {{ local_time('posts.created_at') }} as local_at,
    local_at::date as local_day,
    members.is_core,
    {{ is_written('posts') }} as is_written,
    {{ is_demand('posts') }} as is_demand,
    case when is_demand and posts.is_parent_member then posts.parent_user_id end as retweeted_member_id,
    posts.parent_post_id,
    posts.text_id,
    -- A post with the retweets, quotes and replies that it draws. One viral post is one conversation.
    hash(coalesce(
        nullif(posts.origin_post_id, posts.post_id),
        posts.parent_post_id,
        if(posts.kind = 'retweet', concat(posts.parent_user_id, ' ', posts.text_id), posts.post_id)
    )) as conversation
from posts
inner join members on posts.user_id = members.user_id
cross join settings
