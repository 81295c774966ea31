-- Grain: one row per core account, cause and effect.
select
    user_id,
    cause,
    effect,
    verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    smallest_lead,
    claim,
    answer,
    effect_in_words,
    leading_topics,
    caveat,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours,
    cause_posts,
    effect_posts
from {{ ref('int_lead_answers') }}
where family = 'account'
order by user_id, cause, effect
