-- Grain: one row per text that is in a topic.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

topics as (
    select * from {{ ref('int_post_topics') }}
    where not is_overlay and topic_id != -1
)

select
    posts.text_id,
    topics.topic_id,
    count(*) as posts
from posts
inner join topics on posts.post_id = topics.post_id
where posts.text_id is not null
group by all
