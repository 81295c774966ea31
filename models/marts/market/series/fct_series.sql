-- Grain: one row per series, topic and bucket of the span with any count.
with counts as (select * from {{ ref('int_series') }}),

series as (select * from {{ ref('int_variant_series') }}),

buckets as (select * from {{ ref('int_buckets') }})

select
    series.name as series,
    series.variant = 'comparison' as is_comparison,
    counts.topic_id,
    buckets.bucket_start,
    if(series.measure = 'supply', counts.supply, counts.demand) as posts,
    buckets.missing_reason is null as is_observed
from counts
inner join series on counts.variant = series.variant and counts.user_group = series.user_group
inner join buckets on counts.bucket = buckets.bucket
where posts > 0
order by is_comparison, series.name, counts.topic_id, buckets.bucket_start
