-- The allow-list goes on, for a format 1 file: its placebo stands in for the controls.
-- noqa: disable=ST07
create temp table shared_rpt_placebo as
select
    cause,
    effect,
    hypothesis,
    shift_unit,
    shifts,
    placebo_tests,
    placebo_rate,
    uncorrected_placebo_rate,
    textbook_placebo_rate
from rpt_placebo
semi join shared_rpt_hypotheses using (cause, effect)
order by hypothesis, cause, effect;
