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

-- Topics that were merged may hold the same post.
select distinct
    placed.post_id,
    placed.topic_id,
    placed.is_overlay
from placed
anti join placed as own on placed.post_id = own.post_id and placed.topic_id = own.topic_id and not own.is_overlay
where placed.is_overlay
