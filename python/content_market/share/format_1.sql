-- Shows the marts of a format 1 file in today's shape. Its test had no patterns, curves or controls.
create temp macro with_pattern(mart) as table
select
    stored.*,
    false as is_own_hypothesis,
    null::varchar as pattern,
    null::double as lead_hours,
    null::double as lead_hours_low,
    null::double as lead_hours_high,
    null::double as window_hours
from query_table(mart) as stored;

create temp table rpt_hypotheses as from with_pattern('rpt_hypotheses');
create temp table rpt_group_leads as from with_pattern('rpt_group_leads');
create temp table rpt_robustness as from with_pattern('rpt_robustness');

create temp table run_info as
select
    stored.*,
    null::double as reach_hours,
    'retweets' as demand_kinds
from run_info as stored;
