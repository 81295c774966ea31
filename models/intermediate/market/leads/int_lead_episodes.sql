-- Grain: one row per published pair and episode, with its posts by their positions.
{{ config(materialized='view') }}

select * from {{ part(ref('int_leads'), 'episodes') }}
