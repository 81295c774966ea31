-- Grain: one row per variant and ordered pair of series that it tests.
with variants as (select * from {{ ref('int_variants') }}),

settings as (select * from {{ ref('settings') }}),

-- The theory's groups are tested even when they are empty, so that H1 and H2 always get a verdict.
user_groups as (
    select
        variants.variant,
        unnest(case
            when variants.family = 'account' then ['account', 'rest']
            when settings.roles = 'users' then ['core', 'periphery']
            else ['core', 'producer', 'consumer']
        end) as user_group
    from variants
    cross join settings
    where variants.family != 'comparison'
    union all
    select distinct
        variant,
        user_group
    from {{ ref('int_variant_groups') }}
    where variant = 'comparison'
),

-- The periphery is the producers when it supplies, and the consumers when it demands.
series as (
    select
        user_groups.variant,
        user_groups.user_group,
        measures.measure,
        if(user_groups.user_group = 'periphery', measures.role, user_groups.user_group)
        || '_' || measures.measure as name
    from user_groups
    cross join (values ('supply', 'producer'), ('demand', 'consumer')) as measures (measure, role)
)

select
    variants.variant,
    causes.name as cause,
    effects.name as effect,
    case
        when variants.family not in ('main', 'robustness') then null
        when cause = 'consumer_demand' and effect = 'core_supply' then 'H1'
        when cause = 'core_demand' and effect = 'producer_supply' then 'H2'
    end as hypothesis,
    causes.user_group as cause_group,
    causes.measure as cause_measure,
    effects.user_group as effect_group,
    effects.measure as effect_measure,
    -- The core's retweets of others are what H2 is about. Any other echo mostly mirrors the posts that it passes on.
    variants.keeps_every_echo or (
        variants.family != 'comparison'
        and causes.user_group != effects.user_group
        and list_has_any([causes.name, effects.name], ['core_demand', 'account_demand'])
    ) as keeps_echo
from variants
inner join series as causes on variants.variant = causes.variant
inner join series as effects on variants.variant = effects.variant and causes.name != effects.name
where
    case variants.family
        when 'main' then true
        when 'robustness' then hypothesis is not null
        else causes.user_group != effects.user_group
    end
order by all
