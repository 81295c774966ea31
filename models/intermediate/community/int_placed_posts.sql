-- Grain: one row per post in the study.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

topics as (
    {% if runs('market') %}
        select * from {{ ref('int_post_topics') }}
        where not is_overlay
    {% else %}
        select
            null::varchar as post_id,
            null::integer as topic_id
    {% endif %}
)

select
    posts.*,
    topics.topic_id
from posts
left join topics on posts.post_id = topics.post_id
