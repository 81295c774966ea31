-- Grain: one row per event and post.
with found as (select * from {{ ref('int_found_event_posts') }}),

texts as (select * from {{ ref('int_event_texts') }}),

-- The posts of `event_clusters` have nothing to do with the demo, even where ids are the same.
settings as (select event_clusters is null or not is_demo as is_same_community from {{ ref('settings') }}),

posts as (select * from {{ ref('fct_posts') }}),

users as (select * from {{ ref('int_members') }})

select
    found.event_id,
    texts.post_id,
    texts.user_id,
    users.role,
    texts.created_at,
    texts.is_retweet,
    texts.text,
    posts.topic_id
from found
cross join settings
inner join texts on found.post_id = texts.post_id
left join posts on texts.post_id = posts.post_id and settings.is_same_community
left join users on texts.user_id = users.user_id and settings.is_same_community
order by found.event_id, texts.created_at, texts.post_id
