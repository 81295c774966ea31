-- Grain: one row per post in which events are sought: those of `event_clusters`, or else the study's.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_posts') }}),

settings as (select * from {{ ref('settings') }}),

given as (
    select distinct on (post_id) * from {{ ref('int_given_clusters') }}
    order by post_id, created_at, user_id, text, tokens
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
    nullif(regexp_extract(given.text, '^RT (@\w+)', 1), '') as parent_user_id,
    posts.app,
    given.text,
    {{ cleaned_text("replace(given.text, '&amp;', '&')") }} as clean_text,
    given.tokens
from given
cross join settings
left join posts on given.post_id = posts.post_id and not settings.is_demo
