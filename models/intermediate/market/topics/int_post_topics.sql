-- Grain: one row per post and topic that holds it.
with found as (select * from {{ ref('int_found_post_topics') }}),

final_ids as (select * from {{ ref('int_topic_merges') }}),

placed as (
    select
        found.post_id,
        coalesce(final_ids.topic_id, -1) as topic_id,
        found.is_overlay
    from found
    left join final_ids on found.found_topic_id = final_ids.found_topic_id
)

select
    post_id,
    topic_id,
    is_overlay
from placed
where not is_overlay

union all

-- Overlay topics that were merged may hold the same post.
select distinct
    post_id,
    topic_id,
    is_overlay
from placed
where is_overlay
