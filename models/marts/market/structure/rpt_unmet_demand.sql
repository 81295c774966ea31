-- Grain: one row per topic that members supplied or demanded.
-- Demand is broad when many posts draw it, so no post counts for more than its topic's fifth most demanded.
{% set cap_place = 5 %}

with acts as (
    select
        bridge.topic_id,
        posts.local_day,
        posts.conversation,
        count(*) filter ({{ is_supply('posts', 'settings') }}) as supply,
        count(*) filter (posts.is_demand) as demand
    from {{ ref('int_member_posts') }} as posts
    inner join {{ ref('int_post_topics') }} as bridge on posts.post_id = bridge.post_id
    semi join {{ ref('int_described_topics') }} as topics on bridge.topic_id = topics.topic_id and not topics.is_overlay
    cross join {{ ref('settings') }} as settings
    where bridge.topic_id != -1 and (posts.is_written or posts.is_demand)
    group by all
),

conversations as (
    select
        topic_id,
        conversation,
        sum(supply)::bigint as supply,
        sum(demand)::bigint as demand
    from acts
    group by all
),

topics as (
    select
        topic_id,
        sum(supply)::bigint as supply,
        sum(demand)::bigint as demand,
        count(*) filter (demand > 0) as demanded_posts,
        max(demand, {{ cap_place }}) as largest,
        greatest(largest[{{ cap_place }}], 1) as cap,
        sum(demand) ** 2 / nullif(sum(demand * demand), 0) as effective_posts
    from conversations
    group by topic_id
),

-- An interval takes each day as one observation, since posts come in storms, and also each post.
days as (
    select
        acts.topic_id,
        acts.local_day,
        sum(acts.supply)::double as supply,
        sum(
            (acts.demand * least(1, topics.cap / greatest(conversations.demand, 1)))::decimal(18, 6)
        )::double as demand
    from acts
    inner join conversations
        on acts.topic_id = conversations.topic_id and acts.conversation = conversations.conversation
    inner join topics on acts.topic_id = topics.topic_id
    group by acts.topic_id, acts.local_day
),

capped as (
    select
        conversations.topic_id,
        sum(least(conversations.demand, topics.cap)) as demand,
        sum(least(conversations.demand, topics.cap) ** 2) as demand_squares,
        sum(least(conversations.demand, topics.cap) * conversations.supply) as products,
        sum(conversations.supply ** 2) as supply_squares
    from conversations
    inner join topics on conversations.topic_id = topics.topic_id
    group by conversations.topic_id
),

shares as (
    select
        topics.topic_id,
        nullif(sum(topics.supply) over (), 0) as all_supply,
        nullif(sum(capped.demand) over (), 0) as all_demand,
        topics.supply / all_supply as supply_share,
        topics.demand / nullif(sum(topics.demand) over (), 0) as demand_share,
        capped.demand / all_demand as broad_share,
        -- What each post adds to the difference of the two shares (the delta method), squared and summed.
        greatest(
            0,
            {% for sums, own, others, whole in [
                ('demand_squares', '(1 - broad_share) ** 2', 'broad_share ** 2', 'all_demand ** 2'),
                ('supply_squares', '(1 - supply_share) ** 2', 'supply_share ** 2', 'all_supply ** 2'),
                (
                    'products', '-2 * (1 - broad_share) * (1 - supply_share)', '-2 * broad_share * supply_share',
                    '(all_demand * all_supply)'
                )
            ] %}
                (
                    {{ own }} * capped.{{ sums }} + {{ others }} * (sum(capped.{{ sums }}) over () - capped.{{ sums }})
                ) / {{ whole }}{{ ' +' if not loop.last }}
            {% endfor %}
        ) as variance_by_post
    from topics
    inner join capped on topics.topic_id = capped.topic_id
),

day_totals as (
    select
        local_day,
        sum(supply) as supply,
        sum(demand order by topic_id) as demand
    from days
    group by local_day
),

-- The same for each day.
by_day as (
    select
        shares.topic_id,
        case
            when count(*) >= 14 then count(*) / (count(*) - 1) * sum(
                (
                    (coalesce(days.demand, 0) - shares.broad_share * day_totals.demand) / shares.all_demand
                    - (coalesce(days.supply, 0) - shares.supply_share * day_totals.supply) / shares.all_supply
                ) ** 2
                order by day_totals.local_day
            )
        end as variance
    from shares
    cross join day_totals
    left join days on shares.topic_id = days.topic_id and day_totals.local_day = days.local_day
    group by shares.topic_id
)

select
    topics.topic_id,
    topics.supply,
    topics.demand,
    shares.supply_share,
    shares.demand_share,
    shares.broad_share - shares.supply_share as unmet_share,
    unmet_share - 2 * sqrt(greatest(shares.variance_by_post, by_day.variance)) as ci_low,
    unmet_share + 2 * sqrt(greatest(shares.variance_by_post, by_day.variance)) as ci_high,
    shares.broad_share as broad_demand_share,
    topics.demanded_posts,
    topics.effective_posts,
    list_sum(topics.largest[:2]) / nullif(topics.demand, 0) as top_two_share
from topics
inner join shares on topics.topic_id = shares.topic_id
inner join by_day on topics.topic_id = by_day.topic_id
order by topics.topic_id
