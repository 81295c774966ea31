-- Grain: one row per member, with their role.
-- The core is the accounts named in `core`; else the best ranks in the users file; else the
-- accounts with the most sustained attention. `core_rank` goes on past the core, for other sizes.
with activity as (select * from {{ ref('int_member_activity') }}),

settings as (select * from {{ ref('settings') }}),

named as (
    select distinct user_id from ({{ named_users('core', 'activity') }}) as names
),

candidates as (
    select
        activity.user_id,
        named.user_id is not null as is_named,
        row_number() over (
            order by
                is_named desc, activity.rank asc nulls last, activity.sustained_attention desc,
                activity.retweeters desc, activity.user_id asc
        ) as core_rank
    from activity
    left join named on activity.user_id = named.user_id
    where
        is_named
        or activity.rank is not null
        or (activity.retweeters > 0 and not exists (
            from activity as ranked
            where ranked.rank is not null
        ))
),

roles as (
    select
        activity.*,
        candidates.core_rank,
        coalesce(
            if(len(settings.core) > 0, candidates.is_named, candidates.core_rank <= settings.core_size), false
        ) as is_core,
        case
            when settings.roles = 'users' then 'periphery'
            when activity.written > activity.retweets then 'producer'
            else 'consumer'
        end as role_outside_core,
        if(is_core, 'core', role_outside_core) as role
    from activity
    cross join settings
    left join candidates on activity.user_id = candidates.user_id
)

select
    roles.*,
    roles.role in ('producer', 'periphery') as is_producer,
    roles.role in ('consumer', 'periphery') as is_consumer
from roles
