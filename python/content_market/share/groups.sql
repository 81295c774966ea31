-- The series of named and compared groups that rest on enough accounts outside the core: in each
-- topic and, where `topic_id` is null, over all of them.
create temp table large_series as
select
    group_members.is_comparison,
    group_members.group_key || '_' || acts.measure as series,
    acts.topic_id
from acts
inner join group_members on acts.user_id = group_members.user_id
where acts.role != 'core' and acts.measure in ('supply', 'demand')
group by group_members.is_comparison, series, rollup (acts.topic_id)
having is_enough('periphery', count(distinct acts.user_id));

create temp macro is_large(name, is_compared, topic) as exists (
    from large_series
    where
        large_series.series = lower(name)
        and large_series.is_comparison = is_compared
        and large_series.topic_id is not distinct from topic
);
