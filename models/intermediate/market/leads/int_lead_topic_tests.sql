-- Grain: one row per variant, ordered pair of series and topic.
{{ config(materialized='view') }}

select * from {{ part(ref('int_leads'), 'topics') }}
