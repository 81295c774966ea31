-- Grain: one row per post by a member that is demand for another member's post.
with posts as (
    select * from {{ ref('int_linked_posts') }}
    where left_out_reason is null
),

members as (
    select * from {{ ref('int_users') }}
    where is_member
),

unlinked as (
    select
        post_id,
        md5(text) as words
    from {{ ref('stg_posts') }}
    where kind = 'retweet' and retweet_id is null
)

select
    posts.user_id as retweeter,
    posts.parent_user_id as author,
    -- Where the parent has no id, it is told by a retweet's words, or else by the day.
    hash(coalesce(
        nullif(posts.origin_post_id, posts.post_id), posts.parent_post_id, unlinked.words,
        posts.created_at::date::varchar
    )) as post,
    posts.created_at
from posts
semi join members on posts.user_id = members.user_id
semi join members as authors on posts.parent_user_id = authors.user_id
left join unlinked on posts.post_id = unlinked.post_id
where {{ is_demand('posts') }}
