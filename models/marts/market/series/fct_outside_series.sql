-- Grain: one row per outside series that is used, topic and step that is no gap.
select
    name as series,
    topic_id,
    local_start,
    step_seconds,
    value
from {{ ref('int_outside_series') }}
order by name, topic_id, local_start
