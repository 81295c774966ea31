-- Grain: one row per cause and effect.
select
    cause,
    effect,
    hypothesis,
    verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    mean_score,
    mean_score_by_chance,
    norm_score,
    norm_score_by_chance,
    smallest_lead,
    claim,
    answer,
    effect_in_words,
    leading_topics,
    caveat,
    robustness,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours,
    cause_posts,
    effect_posts
from {{ ref('int_lead_answers') }}
where family = 'main'
order by hypothesis, cause, effect
