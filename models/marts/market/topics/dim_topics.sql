-- Grain: one row per topic, with -1 for the posts that have none.
with topics as (select * from {{ ref('int_described_topics') }}),

bridge as (select * from {{ ref('int_post_topics') }}),

sizes as (
    select
        topic_id,
        count(*) as posts
    from bridge
    group by topic_id
)

select
    topics.topic_id,
    topics.label,
    coalesce(topics.top_terms, '') as top_terms,
    coalesce(sizes.posts, 0) as posts,
    topics.radius,
    topics.stability,
    topics.kind,
    topics.is_overlay,
    topics.parent_topic_id,
    topics.found_label
from topics
left join sizes on topics.topic_id = sizes.topic_id
order by topics.topic_id
