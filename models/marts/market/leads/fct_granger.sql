-- Grain: one row per cause, effect and topic.
select
    tests.cause,
    tests.effect,
    tests.topic_id,
    tests.status,
    study.lags,
    tests.estimate,
    tests.ci_low,
    tests.ci_high,
    tests.p_value,
    tests.q_value,
    tests.textbook_p_value
from {{ ref('int_lead_topic_tests') }} as tests
cross join {{ ref('int_study') }} as study
where tests.family = 'main'
order by tests.cause, tests.effect, tests.topic_id
