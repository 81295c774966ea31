-- Grain: one row per stretch of time in which the study's clock keeps one offset from UTC.
-- On the wall clock, stretches overlap where it goes back, and leave a gap where it goes forward.
with settings as (select * from {{ ref('settings') }}),

-- A bucket may begin before its first post, and end after its last.
days as (
    select
        unnest(generate_series(
            date_trunc('day', min(created_at)) - interval 1 year, max(created_at) + interval 1 year, interval 1 day
        )) as moment
    from {{ ref('int_member_posts') }}
),

daily as (
    select
        days.moment,
        {{ local_time('days.moment') }} - days.moment as utc_offset
    from days
    cross join settings
    qualify utc_offset is distinct from lag(utc_offset) over (order by days.moment)
),

-- Changing zone is slow, so only a day that ends on a new offset is searched by the minute.
minutes as (
    select
        utc_offset,
        moment as found_at,
        unnest(generate_series(moment - interval 1 day, moment, interval 1 minute)) as moment
    from daily
),

changes as (
    select
        minutes.utc_offset,
        min(minutes.moment) as changed_at
    from minutes
    cross join settings
    where {{ local_time('minutes.moment') }} - minutes.moment = minutes.utc_offset
    group by minutes.found_at, minutes.utc_offset
)

select
    utc_offset,
    if(changed_at = min(changed_at) over (), '-infinity', changed_at + utc_offset) as local_start,
    coalesce(lead(changed_at) over (order by changed_at) + utc_offset, 'infinity') as local_end
from changes
