-- Grain: one row per post that could be scored.
{{ config(materialized='ephemeral') }}

select * from {{ part(ref('int_troll_scores'), 'posts') }}
