-- In every bucket of the span, a group's series is the sum of its members' facts.
-- Those count each post once, so a post on several of the user's own topics is added for the others.
{{ config(enabled=runs('market')) }}
with members as (
    unpivot (
        select
            user_id,
            is_core as core,
            is_producer as producer,
            is_consumer as consumer
        from {{ ref('dim_users') }}
    ) on core, producer, consumer into name user_group value is_in_group
),

counts as (
    select
        user_id,
        topic_id,
        bucket_start,
        supply,
        demand
    from {{ ref('fct_demand_supply') }}
    union all
    select
        posts.user_id,
        bridge.topic_id,
        posts.bucket_start,
        posts.is_supply::integer as supply,
        posts.is_demand::integer as demand
    from {{ ref('bridge_post_topics') }} as bridge
    semi join {{ ref('dim_topics') }} as topics on bridge.topic_id = topics.topic_id and not topics.is_overlay
    inner join {{ ref('int_bucketed_posts') }} as posts on bridge.post_id = posts.post_id
    where bridge.is_overlay
),

facts as (
    select
        members.user_group,
        counts.topic_id,
        counts.bucket_start,
        sum(counts.supply) as supply,
        sum(counts.demand) as demand
    from counts
    inner join members on counts.user_id = members.user_id and members.is_in_group
    semi join {{ ref('dim_buckets') }} as buckets on counts.bucket_start = buckets.bucket_start and buckets.is_in_span
    group by all
),

series as (
    select series.* from {{ ref('fct_group_series') }} as series
    semi join {{ ref('dim_topics') }} as topics on series.topic_id = topics.topic_id and not topics.is_overlay
)

select series.* from series
full join facts
    on
        series.user_group = facts.user_group
        and series.topic_id = facts.topic_id
        and series.bucket_start = facts.bucket_start
where
    coalesce(series.supply, 0) != coalesce(facts.supply, 0)
    or coalesce(series.demand, 0) != coalesce(facts.demand, 0)
