-- Grain: one row per member.
{{ config(materialized='view') }}

with members as (select * from {{ ref('int_members') }}),

listed as (select * from {{ ref('raw_users') }})

select
    members.user_id,
    members.username,
    members.role,
    members.is_core,
    members.is_producer,
    members.is_consumer,
    case when members.is_core then members.core_rank end as core_rank,
    members.retweeters,
    members.sustained_attention,
    parts.subcommunity,
    listed.* exclude (user_id, username)
from members
left join {{ ref('int_subcommunities') }} as parts on members.user_id = parts.user_id
left join listed on members.user_id = listed.user_id
order by members.user_id
