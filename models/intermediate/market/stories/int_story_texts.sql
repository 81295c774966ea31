-- Grain: one row per story and sampled text. Text ids follow a hash, so the lowest are a random sample.
{{ config(materialized='view') }}
{% set texts_per_story = 8 %}

with sampled as (
    select
        story_id,
        unnest(min(text_id, {{ texts_per_story }})) as text_id
    from {{ ref('int_text_stories') }}
    -- The words of an excluded user have no `clean_text`, and must reach no label.
    where
        text_id in (
            select posts.text_id from {{ ref('int_posts') }} as posts
            where posts.clean_text is not null
        )
    group by story_id
)

select
    sampled.story_id,
    texts.text
from sampled
inner join {{ ref('int_texts') }} as texts on sampled.text_id = texts.text_id
