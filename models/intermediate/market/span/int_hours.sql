-- Grain: one row per local hour of the span. An outage is a run of all but silent hours in which
-- 30 or more conversations were to be expected. A viral post counts once an hour, so it raises no expectation.
with study as (select * from {{ ref('int_study') }}),

clock as (select * from {{ ref('int_clock') }}),

counts as (
    select
        date_trunc('hour', local_at) as local_hour,
        count(distinct conversation) as conversations
    from {{ ref('int_member_posts') }}
    group by all
),

grid as (
    select
        unnest(generate_series(date_trunc('hour', local_started_at), local_ended_at, interval 1 hour)) as local_start,
        local_start + interval 1 hour as local_end
    from study
),

timed as (
    {{ in_real_time('grid', 'clock', 'study') }}
),

hours as (
    select
        timed.local_start as local_hour,
        isodow(timed.local_start) >= 6 as is_weekend,
        timed.seconds_in_span,
        coalesce(counts.conversations, 0) as conversations,
        sum(counts.conversations) over (partition by timed.local_start::date) as day_conversations
    from timed
    left join counts on timed.local_start = counts.local_hour
),

-- Busy days are scaled down to the median one, so that a day of big news raises no expectation either.
scaled as (
    select
        hours.*,
        hours.conversations * least(
            1, median(hours.day_conversations) over (partition by hours.is_weekend) / hours.day_conversations
        ) as usual_conversations
    from hours
    where hours.day_conversations > 0
),

rhythm as (
    select
        is_weekend,
        hour(local_hour) as hour_of_day,
        sum(usual_conversations) / greatest(sum(seconds_in_span), 3600) as per_second
    from scaled
    group by all
),

judged as (
    select
        hours.local_hour,
        round(coalesce(rhythm.per_second, 0) * hours.seconds_in_span, 6) as expected,
        hours.conversations <= 0.02 * expected as is_silent,
        count(*) filter (not is_silent) over (order by hours.local_hour) as run
    from hours
    left join rhythm on hours.is_weekend = rhythm.is_weekend and hour(hours.local_hour) = rhythm.hour_of_day
)

select
    local_hour,
    expected,
    is_silent and sum(expected) over (partition by run, is_silent) >= 30 as is_outage
from judged
