-- Grain: one row per variant and ordered pair of series that it tests.
-- The roles and the compared groups are tested in all pairs. The user's own series are tested only
-- as `hypotheses` pairs them, both ways.
with variants as (select * from {{ ref('int_variants') }}),

series as (select * from {{ ref('int_variant_series') }}),

hypotheses as (select * from {{ ref('int_hypotheses') }}),

settings as (select * from {{ ref('settings') }})

select
    variants.variant,
    causes.name as cause,
    effects.name as effect,
    hypotheses.hypothesis,
    coalesce(hypotheses.is_own, false) as is_own_hypothesis,
    causes.user_group as cause_group,
    causes.measure as cause_measure,
    effects.user_group as effect_group,
    effects.measure as effect_measure,
    -- The core's retweets of others are what H2 is about. Any other echo mostly mirrors the posts that it passes on.
    variants.keeps_every_echo or (
        variants.family != 'comparison'
        and causes.user_group != effects.user_group
        and list_has_any(
            [causes.name, effects.name], [if(variants.family = 'account', 'account_demand', 'core_demand')]
        )
    ) as keeps_echo
from variants
cross join settings
inner join series as causes on variants.variant = causes.variant
inner join series as effects on variants.variant = effects.variant and causes.name != effects.name
left join hypotheses
    on variants.family in ('main', 'robustness') and causes.name = hypotheses.cause and effects.name = hypotheses.effect
left join hypotheses as opposites on causes.name = opposites.effect and effects.name = opposites.cause
where
    case variants.family
        when 'main'
            then not (causes.is_own or effects.is_own) or coalesce(hypotheses.cause, opposites.cause) is not null
        when 'robustness'
            then
                hypotheses.hypothesis is not null
                and coalesce(variants.left_out_group in (causes.user_group, effects.user_group), true)
                and not (variants.changes_core and causes.is_own and effects.is_own)
                -- Outside series name the topics as they are.
                and (
                    variants.topic_set = 'main'
                    or (len(settings.controls) = 0 and 'outside' not in (causes.measure, effects.measure))
                )
        else causes.user_group != effects.user_group
    end
order by all
