-- Grain: one row per active day. A group's coverage is the share of its conversations that
-- comes from accounts whose timelines reach the day.
-- A day is covered when both groups have half of their best.
with timelines as (
    select
        is_core,
        covered_from,
        covered_to,
        -- The crowd that shows up for one viral post says nothing about how far timelines reach.
        sum(conversations) filter (conversations > 1) as conversations
    from {{ ref('int_timelines') }}
    group by all
),

days as (
    select unnest(generate_series(first_day, last_day, interval 1 day))::date as local_day
    from {{ ref('int_active_days') }}
),

coverage as (
    select
        {% for name, members in [('core', 'timelines.is_core'), ('periphery', 'not timelines.is_core')] %}
            sum(timelines.conversations * (days.local_day between timelines.covered_from and timelines.covered_to)::int)
            filter ({{ members }}) / sum(timelines.conversations) filter ({{ members }}) as {{ name }}_coverage,
        {% endfor %}
        days.local_day
    from days
    cross join timelines
    group by days.local_day
)

select
    coverage.*,
    coalesce(coverage.core_coverage >= max(coverage.core_coverage) over () / 2, true)
    and coalesce(coverage.periphery_coverage >= max(coverage.periphery_coverage) over () / 2, true) as is_covered
from coverage
