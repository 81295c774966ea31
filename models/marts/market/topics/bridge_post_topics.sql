-- Grain: one row per post and topic that holds it.
select
    post_id,
    topic_id,
    is_overlay
from {{ ref('int_post_topics') }}
