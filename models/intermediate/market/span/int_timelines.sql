-- Grain: one row per member who posted on the active days, with the days that their timeline covers.
-- A timeline is cut where, at its own pace, 20 or more conversations are missing: chance does not do that.
with posts as (select * from {{ ref('int_member_posts') }}),

active as (select * from {{ ref('int_active_days') }}),

timelines as (
    select
        posts.user_id,
        posts.is_core,
        count(distinct posts.conversation) as conversations,
        min(posts.local_day) as first_day,
        max(posts.local_day) as last_day
    from posts
    inner join active on posts.local_day between active.first_day and active.last_day
    group by all
)

select
    timelines.user_id,
    timelines.is_core,
    timelines.conversations,
    timelines.conversations / (timelines.last_day - timelines.first_day + 1) as pace,
    timelines.conversations >= 20 and pace * (timelines.first_day - active.first_day - 1) >= 20 as is_start_cut,
    timelines.conversations >= 20 and pace * (active.last_day - timelines.last_day - 1) >= 20 as is_end_cut,
    if(is_start_cut, timelines.first_day, active.first_day) as covered_from,
    if(is_end_cut, timelines.last_day, active.last_day) as covered_to
from timelines
cross join active
