-- Grain: one row per variant and profile of members who belong to one of its groups.
with variants as (select * from {{ ref('int_variants') }}),

profiles as (select distinct * exclude (user_id) from {{ ref('int_profiles') }}),

assigned as (
    select
        variants.variant,
        profiles.profile,
        case
            when variants.family = 'comparison' then profiles.compared_group
            when variants.family = 'account' then if(profiles.core_rank = variants.account_rank, 'account', 'rest')
            when variants.core_size is not null
                then if(profiles.core_rank <= variants.core_size, 'core', profiles.role_outside_core)
            when variants.has_early_core then if(profiles.is_early_core, 'core', profiles.role_outside_core)
            else if(profiles.is_core, 'core', profiles.role_outside_core)
        end as user_group
    from variants
    cross join profiles
    where
        not coalesce(profiles.core_rank = variants.left_out_rank, false)
        and not (variants.drops_flagged_accounts and profiles.is_flagged)
)

select * from assigned
where user_group is not null
