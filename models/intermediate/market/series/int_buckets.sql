-- Grain: one row per bucket of the span.
-- A bucket is missing data, not a lull, when the span misses over a twentieth of its time, or an
-- outage over a tenth of its usual conversations.
with study as (select * from {{ ref('int_study') }}),

hours as (select * from {{ ref('int_hours') }}),

clock as (select * from {{ ref('int_clock') }}),

grid as (
    select
        study.bucket_seconds,
        unnest(generate_series(
            {{ bucket_floor('study.local_started_at', 'study.bucket_seconds') }},
            study.local_ended_at,
            to_seconds(study.bucket_seconds)
        )) as local_start,
        local_start + to_seconds(study.bucket_seconds) as local_end
    from study
),

-- When clocks go forward, a skipped hour has no bucket. When they go back, a repeated hour has one, twice as long.
buckets as (
    {{ in_real_time('grid', 'clock', 'study') }}
),

outages as (
    select
        buckets.local_start,
        bool_and(hours.is_outage)
        or sum(if(hours.is_outage, hours.expected, 0)) > sum(hours.expected) / 10 as is_outage
    from buckets
    inner join hours
        on date_trunc('hour', buckets.local_start) <= hours.local_hour and buckets.local_end > hours.local_hour
    group by all
)

select
    (row_number() over (order by buckets.local_start) - 1)::integer as bucket,
    buckets.local_start,
    buckets.local_end,
    buckets.started_at as bucket_start,
    case
        when not study.is_covered then 'groups not collected together'
        when outages.is_outage then 'outage'
        when buckets.seconds_in_span < 0.95 * buckets.seconds then 'partial'
        when abs(buckets.seconds_in_span / buckets.bucket_seconds - 1) > 0.25 then 'clock change'
    end as missing_reason
from buckets
cross join study
left join outages on buckets.local_start = outages.local_start
