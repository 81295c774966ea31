-- Grain: one row per variant and series that it has.
with variants as (select * from {{ ref('int_variants') }}),

settings as (select * from {{ ref('settings') }}),

sides as (select unnest([cause, effect]) as name from {{ ref('int_hypotheses') }}),

-- The theory's groups are tested even when they are empty, so that H1 and H2 always get a verdict.
user_groups as (
    select
        variants.variant,
        unnest(case
            when variants.family = 'account' then ['account', 'rest']
            when settings.roles = 'users' then ['core', 'periphery']
            else ['core', 'producer', 'consumer']
        end) as user_group,
        false as is_own
    from variants
    cross join settings
    where variants.family != 'comparison'
    union all
    select distinct
        variant,
        user_group,
        false as is_own
    from {{ ref('int_variant_groups') }}
    where variant = 'comparison'
    union all
    select
        variants.variant,
        unnest(json_keys(settings.groups)) as user_group,
        true as is_own
    from variants
    cross join settings
    where variants.family in ('main', 'robustness')
)

-- The periphery is the producers when it supplies, and the consumers when it demands.
select
    user_groups.variant,
    user_groups.user_group,
    measures.measure,
    user_groups.is_own,
    if(user_groups.user_group = 'periphery', measures.role, user_groups.user_group) || '_' || measures.measure as name
from user_groups
cross join (values ('supply', 'producer'), ('demand', 'consumer')) as measures (measure, role)
union all by name
select distinct
    variants.variant,
    sides.name as user_group,
    'outside' as measure,
    true as is_own,
    sides.name
from variants
cross join sides
where variants.family in ('main', 'robustness') and not regexp_matches(sides.name, '_(supply|demand)$')
