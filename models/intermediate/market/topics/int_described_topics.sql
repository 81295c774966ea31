-- Grain: one row per topic, with -1 for the posts that have none.
{{ config(materialized='ephemeral') }}

select * from {{ part(ref('int_topics'), 'topics') }}
union all by name
select
    -1 as topic_id,
    'No topic' as label,
    'No topic' as found_label,
    'none' as kind,
    false as is_overlay
