-- Grain: one row per published variant, topic, bucket and group with any count.
with posts as (select * from {{ ref('int_bucketed_posts') }}),

post_topics as (
    select
        bridge.post_id,
        topics.topic_id,
        topics.is_overlay
    from {{ ref('int_post_topics') }} as bridge
    inner join {{ ref('int_described_topics') }} as topics on bridge.topic_id = topics.topic_id
),

user_groups as (
    select
        strata.user_id,
        variant_groups.variant,
        variant_groups.user_group
    from {{ ref('int_strata') }} as strata
    inner join {{ ref('int_variant_groups') }} as variant_groups on strata.stratum = variant_groups.stratum
    where variant_groups.variant in ('main', 'comparison')
)

select
    user_groups.variant,
    post_topics.topic_id,
    post_topics.is_overlay,
    buckets.bucket,
    user_groups.user_group,
    count(*) filter (posts.is_supply) as supply,
    count(*) filter (posts.is_demand) as demand
from posts
inner join user_groups on posts.user_id = user_groups.user_id
inner join post_topics on posts.post_id = post_topics.post_id
inner join {{ ref('int_buckets') }} as buckets on posts.bucket_start = buckets.bucket_start
group by all
