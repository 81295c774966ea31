-- Each topic's facts equal a direct count of fct_posts, and all demand for members is received.
{{ config(enabled=runs('market')) }}
with flagged as (
    select
        posts.topic_id,
        settings.retweets_are_supply,
        posts.parent_user_id is not distinct from posts.user_id as is_own,
        list_contains(demand.kinds, posts.kind) and not is_own as is_demand,
        posts.kind in ('original', 'quote') or (posts.kind = 'reply' and is_own) as is_written
    from {{ ref('fct_posts') }} as posts
    cross join {{ ref('settings') }} as settings
    cross join {{ ref('int_demand') }} as demand
    where posts.is_member
),

direct as (
    select
        posts.topic_id,
        count(*) filter (posts.is_demand) as demand,
        count(*) filter (posts.is_written or (posts.retweets_are_supply and posts.is_demand)) as supply
    from flagged as posts
    group by posts.topic_id
),

facts as (
    select
        topic_id,
        sum(supply) as supply,
        sum(demand) as demand,
        sum(demand_in) as demand_in,
        sum(demand_received) as demand_received
    from {{ ref('fct_demand_supply') }}
    group by topic_id
)

select direct.* from direct
full join facts on direct.topic_id = facts.topic_id
where
    coalesce(direct.supply, 0) != coalesce(facts.supply, 0)
    or coalesce(direct.demand, 0) != coalesce(facts.demand, 0)
    or facts.demand_in != facts.demand_received
