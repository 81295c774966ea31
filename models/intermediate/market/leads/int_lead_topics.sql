-- Grain: one row per topic that can be tested. An overlay topic lists its posts.
with topics as (select * from {{ ref('int_described_topics') }}),

overlaid as (
    select
        bridge.topic_id,
        list(posts.position) as positions
    from {{ ref('int_post_topics') }} as bridge
    inner join {{ ref('int_lead_posts') }} as posts on bridge.post_id = posts.post_id
    where bridge.is_overlay
    group by bridge.topic_id
)

select
    topics.topic_id,
    topics.label,
    case when topics.is_overlay then coalesce(overlaid.positions, []) end as positions
from topics
left join overlaid on topics.topic_id = overlaid.topic_id
where topics.topic_id != -1
