-- Grain: one row per variant and ordered pair of series.
{{ config(materialized='view') }}

select * from {{ part(ref('int_leads'), 'pairs') }}
