-- Grain: one row per sampled post. Each role and activity is sampled apart, so that a small core shows.
{{ config(materialized='view') }}
{% set posts_per_stratum = 600 %}

with posts as (select * from {{ ref('int_posts') }}),

members as (select * from {{ ref('int_members') }}),

settings as (select * from {{ ref('settings') }}),

strata as (
    select
        members.role,
        case
            when {{ is_written('posts') }} then 'supply'
            when posts.is_parent_member then 'demand_in'
            else 'demand_out'
        end as activity,
        count(*) as posts,
        min_by(
            struct_pack(posts.post_id, posts.text_id), {{ random_order('posts.post_id') }}, {{ posts_per_stratum }}
        ) as drawn
    from posts
    inner join members on posts.user_id = members.user_id
    cross join settings
    where
        settings.clustering != 'given'
        and posts.clean_text is not null
        and ({{ is_written('posts') }} or {{ is_demand('posts') }})
    group by members.role, activity
)

select
    role,
    activity,
    posts / len(drawn) as weight,
    unnest(drawn, recursive := true) as drawn
from strata
