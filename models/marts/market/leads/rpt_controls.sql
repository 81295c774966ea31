-- Grain: one row per cause, effect and control.
select
    cause,
    effect,
    hypothesis,
    family = 'comparison' as is_comparison,
    control,
    runs,
    found,
    is_passed,
    answers_per_post,
    delay_hours,
    topic_rate,
    textbook_topic_rate
from {{ part(ref('int_leads'), 'controls') }}
order by is_comparison, hypothesis, cause, effect, control
