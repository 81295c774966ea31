-- Grain: one row per topic that can be tested. One that shares posts with other topics lists its own.
with topics as (select * from {{ ref('int_described_topics') }}),

bridge as (select * from {{ ref('int_post_topics') }}),

overlaid as (
    select
        bridge.topic_id,
        list(posts.position) as positions
    from bridge
    semi join bridge as shared on bridge.topic_id = shared.topic_id and shared.is_overlay
    inner join {{ ref('int_lead_posts') }} as posts on bridge.post_id = posts.post_id
    group by bridge.topic_id
)

select
    topics.topic_id,
    topics.label,
    topics.is_overlay,
    coalesce(overlaid.positions, case when topics.is_overlay then [] end) as positions
from topics
left join overlaid on topics.topic_id = overlaid.topic_id
where topics.topic_id != -1
