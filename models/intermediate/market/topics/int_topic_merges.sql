-- Grain: one row per found topic that is kept.
{{ config(materialized='ephemeral') }}

select * from {{ part(ref('int_topics'), 'merges') }}
