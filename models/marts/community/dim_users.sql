-- Grain: one row per member.
select * from {{ ref('int_member_attributes') }}
order by user_id
