-- Grain: one row. The span that is tested, with its bucket, lags and reach.
with posts as (select * from {{ ref('int_member_posts') }}),

settings as (select * from {{ ref('settings') }}),

-- If the groups were never collected together, the span is every active day, and none is observed.
days as (
    select
        coalesce(min(local_day) filter (is_covered), min(local_day)) as first_day,
        coalesce(max(local_day) filter (is_covered), max(local_day)) as last_day,
        bool_or(is_covered) as is_covered
    from {{ ref('int_day_coverage') }}
),

span_days as (
    select
        min(posts.created_at) as first_at,
        max(posts.created_at) as last_at,
        min(posts.local_at) as local_first_at,
        max(posts.local_at) as local_last_at,
        -- A storm fills few buckets, so it must not narrow them all.
        least(count(*), 3 * median(count(*)) over ()) as posts,
        bool_or(days.is_covered) as is_covered
    from posts
    inner join days on posts.local_day between days.first_day and days.last_day
    group by posts.local_day
),

span as (
    select
        min(first_at) as started_at,
        max(last_at) as ended_at,
        min(local_first_at) as local_started_at,
        max(local_last_at) as local_ended_at,
        sum(posts) as posts,
        coalesce(epoch(ended_at - started_at), 0) as seconds,
        coalesce(bool_or(is_covered), false) as is_covered
    from span_days
),

widths as (select unnest([5 * 60, 15 * 60, 3600, 6 * 3600, 86400, 7 * 86400]) as seconds),

-- `auto` takes the widest bucket, up to 6 hours, of which the span holds 120: a lead within one
-- bucket cannot be seen. It widens that until there are at most 3,000 buckets, and until one holds
-- 15 posts, as long as 40 remain.
automatic as (
    select
        greatest(
            max(widths.seconds) filter (widths.seconds <= 6 * 3600 and span.seconds / widths.seconds >= 120),
            min(widths.seconds) filter (span.seconds / widths.seconds <= 3000 or widths.seconds = 7 * 86400),
            least(
                min(widths.seconds) filter (span.posts * widths.seconds >= 15 * span.seconds),
                coalesce(max(widths.seconds) filter (span.seconds / widths.seconds >= 40), 0)
            )
        ) as seconds
    from widths
    cross join span
)

select
    span.started_at,
    span.ended_at,
    span.local_started_at,
    span.local_ended_at,
    span.is_covered,
    coalesce(epoch(settings.bucket), automatic.seconds)::bigint as bucket_seconds,
    (floor(span.seconds / bucket_seconds) + 1)::bigint as buckets,
    -- `auto` looks back two days, but no more than a tenth of the span or 48 buckets.
    greatest(1, least(ceil(2 * 86400 / bucket_seconds), buckets // 10, 48)) as automatic_lags,
    coalesce(settings.lags, automatic_lags)::integer as lags,
    -- The test of a lead fits no term for each lag, so `auto` lets it reach two days in a span of six.
    (
        coalesce(settings.lags, greatest(automatic_lags, least(2 * 86400 // bucket_seconds, buckets // 3)))
        * bucket_seconds
    )::bigint as reach_seconds
from span
cross join automatic
cross join settings
