-- Counts by topic and role, and which of them may be shown.
-- Outside the core, a cell that rests on too few accounts is null. So is one more cell wherever a
-- total less the shown cells would give a small one away.
create temp macro is_enough(role, accounts) as role = 'core' or accounts >= getvariable('fewest_accounts');

-- Null for a named group, which groups.sql judges, and for an outside series, which is not shared.
create temp macro role_of(series, roles) as
case
    when regexp_full_match(series, '(core|producer|consumer)_(supply|demand)')
        then if(roles = 'users' and series not like 'core%', 'periphery', split_part(series, '_', 1))
end;

-- `period_start` is null for the buckets that the tests leave out.
create temp table acts as
with wide as (
    select
        counts.user_id,
        counts.topic_id,
        users.role,
        periods.period_start,
        counts.supply,
        counts.demand,
        counts.demand_in,
        counts.demand_out,
        -- Where retweets are supply, supply less demand is what was written, so it is writers who count.
        counts.supply > if(run_info.retweets_are_supply, counts.demand, 0) as has_written
    from fct_demand_supply as counts
    inner join dim_users as users on counts.user_id = users.user_id
    left join periods on counts.bucket_start = periods.bucket_start and periods.is_observed
    cross join run_info
    where counts.topic_id != -1
)

select * from wide
unpivot (posts for measure in (supply, demand, demand_in, demand_out))
where posts > 0;

update acts set user_id = null
where measure = 'supply' and not has_written;

create temp table totals as
select
    topic_id,
    role,
    measure,
    sum(posts)::bigint as posts,
    count(distinct user_id) as accounts,
    is_enough(role, accounts) as is_shown
from acts
group by topic_id, role, measure;

-- Demand in and demand out add up to demand, so either would give the other away.
update totals set is_shown = false
where
    measure in ('demand_in', 'demand_out')
    and (topic_id, role) in (
        select (small.topic_id, small.role) from totals as small
        where small.measure in ('demand_in', 'demand_out') and not small.is_shown
    );

create temp table cells as
select
    topic_id,
    role,
    measure,
    period_start,
    sum(posts)::bigint as posts,
    count(distinct user_id) as accounts,
    is_enough(role, accounts) and period_start is not null as is_shown
from acts
where measure in ('supply', 'demand')
group by topic_id, role, measure, period_start;

-- The cells of a series that are not shown add up to its total less the shown ones.
-- Where that rest is small, the smallest shown cell joins it.
create temp table small_rests as
select
    acts.topic_id,
    acts.role,
    acts.measure
from acts
inner join cells
    on
        (acts.topic_id, acts.role, acts.measure) = (cells.topic_id, cells.role, cells.measure)
        and acts.period_start is not distinct from cells.period_start
where not cells.is_shown
group by acts.topic_id, acts.role, acts.measure
having not is_enough(acts.role, count(distinct acts.user_id));

update cells set is_shown = false
where (topic_id, role, measure, period_start) in (
    select (topic_id, role, measure, first(period_start order by posts, period_start))
    from cells
    where
        is_shown
        and (topic_id, role, measure) in (select (rest.topic_id, rest.role, rest.measure) from small_rests as rest)
    group by topic_id, role, measure
);
