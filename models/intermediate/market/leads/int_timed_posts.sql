-- Grain: one row per post of the span that is on a story or, where there are none, on a topic.
{{ config(materialized='view') }}

with posts as (select * from {{ ref('int_lead_posts') }}),

stories as (select count(story) > 0 as are_found from posts)

select
    posts.local_second as time,
    posts.account,
    if(stories.are_found, posts.story, posts.main_topic) as story,
    -- A retweet is late by nature, so each kind is judged among its own.
    case when posts.is_written then 0 when posts.parent_stratum is null then 1 else 2 end as kind
from posts
cross join stories
where if(stories.are_found, posts.story, posts.main_topic) is not null
