-- Grain: one row per member.
with timing as (select * from {{ part(ref('int_account_timing'), 'accounts') }}),

members as (
    select
        user_id,
        row_number() over (order by user_id) - 1 as account
    from {{ ref('int_members') }}
)

select
    members.user_id,
    coalesce(timing.posts, 0) as posts,
    coalesce(timing.stories, 0) as stories,
    timing.earliness,
    timing.ci_low,
    timing.ci_high,
    case
        when timing.earliness is not null
            then row_number() over (order by timing.earliness desc nulls last, members.user_id asc)
    end as rank
from members
left join timing on members.account = timing.account
order by members.user_id
