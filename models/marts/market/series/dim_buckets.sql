-- Grain: one row per bucket of the span, and per bucket outside it that has any count.
with span as (select * from {{ ref('int_buckets') }}),

settings as (select * from {{ ref('settings') }}),

starts as (
    select bucket_start from span
    union distinct
    select bucket_start from {{ ref('int_bucketed_posts') }}
)

select
    starts.bucket_start,
    {{ local_time('starts.bucket_start') }} as local_start,
    ({{ local_time('starts.bucket_start') }})::date as local_day,
    dayname(local_day) as weekday,
    span.bucket is not null as is_in_span,
    is_in_span and span.missing_reason is null as is_observed,
    if(is_in_span, span.missing_reason, 'outside the span') as missing_reason
from starts
cross join settings
left join span on starts.bucket_start = span.bucket_start
order by starts.bucket_start
