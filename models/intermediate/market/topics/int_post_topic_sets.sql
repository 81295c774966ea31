-- Grain: one row per post and way of dividing the posts into topics.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

bridge as (select * from {{ ref('int_post_topics') }}),

texts as (select * from {{ ref('int_text_topics') }})

select
    'main' as topic_set,
    post_id,
    topic_id
from bridge
where not is_overlay

{% for topic_set in ['half', 'double', 'other_seed'] %}
    union all

    select
        '{{ topic_set }}' as topic_set,
        posts.post_id,
        coalesce(texts.{{ topic_set }}, -1) as topic_id
    from posts
    left join texts on posts.text_id = texts.text_id
    where exists (
        from texts as fitted
        where fitted.{{ topic_set }} is not null
    )
{% endfor %}
