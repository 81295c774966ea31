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
from {{ part(ref('int_leads'), 'topics') }} as tests
cross join {{ ref('int_study') }} as study
where tests.family = 'main'
order by tests.cause, tests.effect, tests.topic_id
