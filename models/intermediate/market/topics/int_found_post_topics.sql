-- Grain: one row per post, and one more for each overlay topic that holds it. Nothing is merged yet.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

settings as (select * from {{ ref('settings') }}),

topics as (select * from {{ ref('int_found_topics') }}),

texts as (select * from {{ ref('int_text_topics') }}),

overlay_texts as (select * from {{ part(ref('int_topic_fit'), 'overlay_texts') }}),

given as (
    select
        topics.name,
        topics.topic_id
    from topics
    cross join settings
    where settings.clustering = 'given' and not topics.is_overlay
)

select
    posts.post_id,
    posts.kind,
    posts.text_id,
    posts.text is null as is_withheld,
    false as is_overlay,
    coalesce(given.topic_id, texts.topic_id, -1) as found_topic_id,
    texts.distance
from posts
left join texts on posts.text_id = texts.text_id
left join given on posts.given_topic = given.name

union all

select
    posts.post_id,
    posts.kind,
    posts.text_id,
    posts.text is null as is_withheld,
    true as is_overlay,
    overlay_texts.topic_id as found_topic_id,
    overlay_texts.distance
from posts
inner join overlay_texts on posts.text_id = overlay_texts.text_id
where overlay_texts.topic_id != -1
