-- Grain: one row per hypothesis and variant.
select
    hypothesis,
    variant,
    check_name,
    description,
    user_id,
    bucket_seconds::bigint as bucket_seconds,
    ceil(reach_seconds / bucket_seconds)::integer as lags,
    changes_verdict,
    cause,
    effect,
    verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    smallest_lead,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours,
    cause_posts,
    effect_posts
from {{ ref('int_lead_pairs') }}
where family in ('main', 'robustness') and hypothesis is not null
order by hypothesis, variant != 'main', check_name, length(variant), variant
