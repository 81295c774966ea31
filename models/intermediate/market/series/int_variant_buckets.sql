-- Grain: one row per variant and bucket of the span.
with variants as (select * from {{ ref('int_variants') }}),

buckets as (select * from {{ ref('int_buckets') }}),

study as (select * from {{ ref('int_study') }}),

settings as (select * from {{ ref('settings') }}),

days as (
    select
        posts.local_day,
        count(*) as posts
    from {{ ref('int_member_posts') }} as posts
    inner join study on posts.created_at between study.started_at and study.ended_at
    group by posts.local_day
),

ranked_days as (
    select
        false as is_by_events,
        local_day,
        row_number() over (order by posts desc, local_day asc) as size_rank
    from days
    {% if runs('events') %}
        union all
        select
            true as is_by_events,
            ({{ local_time('events.peak_at') }})::date as local_day,
            row_number() over (order by max(events.posts) desc, local_day asc) as size_rank
        from {{ ref('int_event_peaks') }} as events
        inner join study on events.peak_at between study.started_at and study.ended_at
        cross join settings
        group by local_day
    {% endif %}
),

-- Each check drops a twentieth of the days.
dropped_days as (
    select * from ranked_days
    where size_rank <= (select ceil(count(*) / 20) from days)
)

select
    variants.variant,
    buckets.bucket,
    buckets.bucket_start,
    buckets.local_start,
    buckets.missing_reason is null
    and (not variants.has_early_core or buckets.bucket_start >= {{ midpoint('study') }})
    and not exists (
        select 1 from dropped_days
        where
            if(dropped_days.is_by_events, variants.drops_event_days, variants.drops_busiest_days)
            and dropped_days.local_day < buckets.local_end
            and dropped_days.local_day + 1 > buckets.local_start
    ) as is_observed
from variants
cross join buckets
cross join study
order by variants.variant, buckets.bucket
