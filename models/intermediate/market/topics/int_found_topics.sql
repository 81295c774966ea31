-- Grain: one row per topic as it was found.
{{ config(materialized='view') }}

select * from {{ part(ref('int_topic_fit'), 'topics') }}
