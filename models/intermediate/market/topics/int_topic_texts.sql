-- Grain: one row per found topic and sampled text, with a post that has the text.
-- Text ids follow a hash, so a topic's lowest ones are a random sample of it.
{{ config(materialized='view') }}
{% set texts_per_topic = 400 %}

with found as (
    select * from {{ ref('int_found_post_topics') }}
    where found_topic_id != -1 and not is_withheld
),

texts as (select * from {{ ref('int_texts') }}),

sampled as (
    select
        found_topic_id,
        unnest(min(distinct text_id, {{ texts_per_topic }})) as text_id
    from found
    group by found_topic_id
),

examples as (
    select
        found.found_topic_id,
        found.text_id,
        min(found.distance) as distance,
        first(found.post_id order by found.kind = 'retweet', found.post_id) as post_id
    from found
    inner join sampled on found.found_topic_id = sampled.found_topic_id and found.text_id = sampled.text_id
    group by found.found_topic_id, found.text_id
)

select
    examples.found_topic_id as topic_id,
    examples.post_id,
    examples.distance,
    texts.text
from examples
inner join texts on examples.text_id = texts.text_id
