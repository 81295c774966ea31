-- Grain: one row per ordered pair of series that both have posts, the compared groups' included.
with series as (
    select * from {{ ref('int_series') }}
    where topic_id != -1 and not is_overlay
),

names as (select * from {{ ref('int_variant_series') }}),

mixes as (
    select
        names.variant,
        names.name,
        series.topic_id,
        sum(if(names.measure = 'supply', series.supply, series.demand)) as posts,
        sum(sum(if(names.measure = 'supply', series.supply, series.demand)))
            over (partition by names.variant, names.name) as total
    from series
    inner join names on series.variant = names.variant and series.user_group = names.user_group
    group by names.variant, names.name, series.topic_id
),

shares as (
    select
        variant,
        name,
        topic_id,
        total,
        posts / total as share,
        share / sqrt(sum(posts ** 2) over (partition by variant, name) / total ** 2) as unit_share
    from mixes
    where total > 0
)

select
    shares.variant = 'comparison' as is_comparison,
    shares.name as series,
    others.name as other_series,
    any_value(shares.total)::bigint as posts,
    any_value(others.total)::bigint as other_posts,
    round(sum(if(shares.topic_id = others.topic_id, least(shares.share, others.share), 0)), 9) as overlap,
    round(sum(if(shares.topic_id = others.topic_id, shares.unit_share * others.unit_share, 0)), 9) as cosine
from shares
inner join shares as others on shares.variant = others.variant and shares.name != others.name
group by shares.variant, shares.name, others.name
order by is_comparison, series, other_series
