-- Grain: one row per variant, stratum of members and group that they are in: one role, and any named groups.
with variants as (select * from {{ ref('int_variants') }}),

strata as (select distinct * exclude (user_id) from {{ ref('int_strata') }}),

assigned as (
    select
        variants.variant,
        strata.stratum,
        case
            when variants.family = 'comparison' then strata.compared_group
            when variants.family = 'account' then if(strata.core_rank = variants.account_rank, 'account', 'rest')
            when variants.core_size is not null
                then if(strata.core_rank <= variants.core_size, 'core', strata.role_outside_core)
            when variants.has_early_core then if(strata.is_early_core, 'core', strata.role_outside_core)
            else if(strata.is_core, 'core', strata.role_outside_core)
        end as user_group,
        case when variants.family in ('main', 'robustness') then strata.named_groups end as named_groups
    from variants
    cross join strata
    where
        not coalesce(strata.core_rank = variants.left_out_rank, false)
        and not coalesce(variants.left_out_group is not null and strata.busiest_user_id = variants.user_id, false)
        and not (variants.drops_flagged_accounts and strata.is_flagged)
)

select
    variant,
    stratum,
    unnest([user_group] || coalesce(named_groups, [])) as user_group
from assigned
where user_group is not null
