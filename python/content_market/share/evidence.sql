-- The allow-list goes on: the evidence on each shared verdict. Episodes quote posts, and are never shared.
-- noqa: disable=ST07
create temp table shared_pairs as
select
    false as is_comparison,
    cause,
    effect
from shared_rpt_hypotheses
union all
select
    true as is_comparison,
    cause,
    effect
from shared_rpt_group_leads;

create temp table shared_rpt_controls as
select
    cause,
    effect,
    hypothesis,
    is_comparison,
    control,
    runs,
    found,
    is_passed,
    answers_per_post,
    delay_hours,
    topic_rate,
    textbook_topic_rate
from rpt_controls
semi join shared_pairs using (is_comparison, cause, effect)
order by is_comparison, hypothesis, cause, effect, control;

create temp table shared_fct_lead_curves as
select
    cause,
    effect,
    hypothesis,
    is_comparison,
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
from fct_lead_curves
semi join shared_pairs using (is_comparison, cause, effect)
order by is_comparison, hypothesis, cause, effect, lag_hours;
