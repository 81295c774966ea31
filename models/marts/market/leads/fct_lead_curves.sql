-- Grain: one row per cause, effect and lag.
select
    cause,
    effect,
    hypothesis,
    family = 'comparison' as is_comparison,
    lag_hours,
    lag_hours_from,
    lag_hours_to,
    estimate,
    ci_low,
    ci_high,
    rise_estimate,
    rise_ci_low,
    rise_ci_high,
    fall_estimate,
    fall_ci_low,
    fall_ci_high
from {{ part(ref('int_leads'), 'curves') }}
order by is_comparison, hypothesis, cause, effect, lag_hours
