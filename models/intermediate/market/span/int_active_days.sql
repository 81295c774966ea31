-- Grain: one row. The first and last day on which the community was being collected.
-- A stray post is one on a day far quieter than usual, or in a short run of days far from the rest.
-- Days are measured in conversations, so that a viral post does not make every other day look quiet.
with days as (
    select
        local_day,
        count(distinct conversation) as conversations
    from {{ ref('int_member_posts') }}
    group by local_day
),

shares as (
    select
        conversations,
        sum(conversations) over (order by conversations) / sum(conversations) over () as share_on_days_no_busier
    from days
),

-- Three quarters of the conversations come on days at least this busy, so strays do not move it.
usual as (
    select min(conversations) as conversations from shares
    where share_on_days_no_busier >= 0.25
),

active as (
    select
        days.*,
        coalesce(days.local_day - lag(days.local_day) over (order by days.local_day) > 28, true) as starts_run
    from days
    cross join usual
    where days.conversations >= 0.05 * usual.conversations
),

numbered as (
    select
        active.*,
        count(*) filter (active.starts_run) over (order by active.local_day) as run
    from active
),

runs as (
    select
        min(local_day) as first_day,
        max(local_day) as last_day
    from numbered
    group by run
    qualify sum(conversations) >= 0.05 * max(sum(conversations)) over ()
)

select
    min(first_day) as first_day,
    max(last_day) as last_day
from runs
