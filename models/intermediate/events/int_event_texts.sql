-- Grain: one row per post in which events are sought: those of `event_clusters`, or else the study's.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

settings as (select * from {{ ref('settings') }}),

entities as (select map(list(name), list(code_point)) as code_points from {{ ref('int_html_entities') }}),

given as (
    select distinct on (clusters.post_id)
        clusters.*,
        {{ decoded_text('clusters.text', 'entities.code_points') }} as decoded_text
    from {{ ref('int_given_clusters') }} as clusters
    cross join entities
    order by clusters.post_id, clusters.created_at, clusters.user_id, clusters.text, clusters.tokens
)

select
    posts.post_id,
    posts.user_id,
    posts.created_at,
    posts.kind = 'retweet' as is_retweet,
    posts.parent_user_id,
    posts.app,
    posts.text,
    posts.clean_text,
    null::varchar as tokens
from posts
where posts.clean_text is not null and (select settings.event_clusters is null from settings)

union all

select
    given.post_id,
    given.user_id,
    given.created_at,
    starts_with(given.text, 'RT @') as is_retweet,
    nullif(regexp_extract(given.text, '^RT ({{ markup_pattern('MENTION') }})', 1), '') as parent_user_id,
    posts.app,
    given.text,
    {{ cleaned_text('given.decoded_text') }} as clean_text,
    given.tokens
from given
cross join settings
left join posts on given.post_id = posts.post_id and not settings.is_demo
