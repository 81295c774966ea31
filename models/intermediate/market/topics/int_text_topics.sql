-- Grain: one row per text.
{{ config(materialized='ephemeral') }}

select * from {{ part(ref('int_topic_fit'), 'texts') }}
