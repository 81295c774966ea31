-- Grain: one row per episode and post that is shown of it.
with shown as (
    select
        cause,
        effect,
        family = 'comparison' as is_comparison,
        is_for,
        rank,
        effect_positions,
        unnest(cause_positions || effect_positions) as position
    from {{ ref('int_lead_episodes') }}
)

select
    shown.cause,
    shown.effect,
    shown.is_comparison,
    shown.is_for,
    shown.rank,
    list_contains(shown.effect_positions, shown.position) as is_effect,
    posts.post_id
from shown
inner join {{ ref('int_lead_posts') }} as posts on shown.position = posts.position
order by all
