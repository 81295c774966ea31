-- Grain: one row per event and post.
{{ config(materialized='view') }}

select
    found.event_id::integer as event_id,
    sought.position,
    sought.post_id,
    sought.created_at
from {{ part(ref('int_events'), 'posts') }} as found
inner join {{ ref('int_event_posts') }} as sought on found.position = sought.position
