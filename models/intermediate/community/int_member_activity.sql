-- Grain: one row per member, with what they do and the attention that other members give them.
with posts as (
    select * from {{ ref('int_linked_posts') }}
    where left_out_reason is null
),

members as (
    select * from {{ ref('int_users') }}
    where is_member
),

activity as (
    select
        posts.user_id,
        count(*) filter ({{ is_written('posts') }}) as written,
        count(*) filter ({{ is_demand('posts') }}) as retweets
    from posts
    group by posts.user_id
),

retweets as (select * from {{ ref('int_member_retweets') }}),

audiences as (
    select
        author,
        count(distinct retweeter) as retweeters
    from retweets
    group by author
),

sustained as (
    {{ sustained_attention('retweets') }}
)

select
    members.user_id,
    members.username,
    members.rank,
    coalesce(activity.written, 0) as written,
    coalesce(activity.retweets, 0) as retweets,
    coalesce(audiences.retweeters, 0) as retweeters,
    coalesce(sustained.attention, 0) as sustained_attention
from members
left join activity on members.user_id = activity.user_id
left join audiences on members.user_id = audiences.author
left join sustained on members.user_id = sustained.author
