-- The allow-list: every table and column that is shared. Name each column, and never `select *`.
-- noqa: disable=ST07
create temp table shared_run_info as
with crowd as (
    select is_enough('periphery', count(distinct user_id) filter (role != 'core')) as is_crowd from acts
)

select
    is_demo,
    analyses,
    if(is_crowd, posts, null) as posts,
    if(is_crowd, members, null) as members,
    core_size,
    roles,
    retweets_are_supply,
    compare_by,
    -- Any other name may be a local path.
    if(
        regexp_full_match(encoder, 'word_average|tweet2vec|given|sentence-transformers/[\w.-]+') is not false,
        encoder,
        'another encoder'
    ) as encoder,
    nullif(regexp_extract(encoder_revision, '^[0-9a-f]+$'), '') as encoder_revision,
    case
        when (settings ->> 'topics_from') is not null then 'stored'
        when clustering like '%:%' then 'custom'
        else clustering
    end as clustering,
    topics,
    bucket,
    bucket_seconds,
    lags,
    reach_hours,
    demand_kinds,
    -- To the second, these would point to two posts.
    started_at::date as started_at,
    ended_at::date as ended_at,
    seed,
    timezone,
    json_object(
        'significance', settings -> 'significance',
        'lead_of_interest', settings -> 'lead_of_interest',
        'languages', settings -> 'languages'
    )::varchar as settings,
    version,
    versions,
    built_at,
    getvariable('fewest_accounts') as fewest_accounts
from run_info
cross join crowd;

create temp table shared_topic_activity as
select
    topic_id,
    role,
    measure,
    posts,
    accounts
from totals
where is_shown and measure != 'demand'
order by topic_id, role, measure;

create temp table shared_topic_series as
with calendar as (
    select distinct
        period_start,
        observed_days
    from periods
)

select
    totals.topic_id,
    totals.role,
    totals.measure,
    calendar.period_start,
    calendar.observed_days,
    -- The core's cells are all shown, so one that is absent is a zero.
    coalesce(cells.posts, if(totals.role = 'core' and calendar.observed_days > 0, 0, null)) as posts,
    cells.accounts
from totals
cross join calendar
left join cells
    on
        (totals.topic_id, totals.role, totals.measure) = (cells.topic_id, cells.role, cells.measure)
        and calendar.period_start = cells.period_start
        and cells.is_shown
where totals.is_shown and totals.measure in ('supply', 'demand')
order by all;

-- Overlay topics have no totals, and so are left out: they differ from others by a few posts.
create temp table shared_dim_topics as
with sizes as (
    select
        topic_id,
        (sum(totals.posts) filter (measure = 'supply' or not retweets_are_supply))::bigint as posts
    from totals
    cross join run_info
    where is_shown and measure in ('supply', 'demand')
    group by topic_id
)

select
    topic_id,
    safe_labels.label,
    safe_labels.top_terms,
    sizes.posts,
    dim_topics.stability,
    dim_topics.kind,
    dim_topics.is_overlay
from dim_topics
inner join sizes using (topic_id)
inner join safe_labels using (topic_id)
order by topic_id;

create temp table shared_fct_granger as
with shown as (
    select (topic_id, role, measure) as series from totals
    where is_shown
)

select
    cause,
    effect,
    topic_id,
    status,
    fct_granger.lags,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    textbook_p_value
from fct_granger
cross join run_info
where
    (
        (topic_id, role_of(cause, roles), split_part(cause, '_', 2)) in (from shown)
        or is_large(cause, false, fct_granger.topic_id)
    )
    and (
        (topic_id, role_of(effect, roles), split_part(effect, '_', 2)) in (from shown)
        or is_large(effect, false, fct_granger.topic_id)
    )
order by cause, effect, topic_id;

create temp table shared_fct_group_granger as
select
    cause,
    effect,
    topic_id,
    status,
    lags,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    textbook_p_value
from fct_group_granger
semi join shared_dim_topics using (topic_id)
where is_large(cause, true, fct_group_granger.topic_id) and is_large(effect, true, fct_group_granger.topic_id)
order by cause, effect, topic_id;

-- A verdict is shared when some topic that it pools rests on enough accounts, or nothing was tested.
create temp table shared_rpt_hypotheses as
with pooled as (
    select
        cause,
        effect,
        string_agg('“' || label || '”', ', ' order by p_value, topic_id)
        filter (q_value < (settings ->> 'significance')::double) as leading_topics
    from shared_fct_granger
    inner join shared_dim_topics using (topic_id)
    cross join run_info
    where status = 'tested'
    group by cause, effect
)

select
    cause,
    effect,
    hypothesis,
    verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    mean_score,
    mean_score_by_chance,
    norm_score,
    norm_score_by_chance,
    smallest_lead,
    claim,
    -- The mart's own answer quotes the private labels.
    concat(
        'The verdict is “', replace(verdict, '_', ' '), '”.',
        ' Topics that show the lead on their own include ' || pooled.leading_topics || '.'
    ) as answer,
    effect_in_words,
    -- With nothing to test, it counts the few posts that there are. For a named group, it may name a smaller one.
    if(p_value is null or role_of(cause, 'users') is null or role_of(effect, 'users') is null, null, caveat) as caveat,
    robustness,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours,
    is_own_hypothesis
from rpt_hypotheses
left join pooled using (cause, effect)
where
    (p_value is null or pooled.cause is not null)
    and (role_of(cause, 'users') is not null or is_large(cause, false, null))
    and (role_of(effect, 'users') is not null or is_large(effect, false, null))
    and (hypothesis is null or hypothesis in (from public_hypotheses))
order by hypothesis, cause, effect;

-- A check that leaves out one account, or keeps only one in the core, is a score of that account.
create temp table shared_rpt_robustness as
select
    hypothesis,
    check_name,
    description,
    verdict,
    changes_verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours
from rpt_robustness
where
    user_id is null
    and variant != 'core_size_1'
    and hypothesis in (
        select verdicts.hypothesis from shared_rpt_hypotheses as verdicts
        where verdicts.p_value is not null
    )
order by hypothesis, check_name, description;

create temp table shared_rpt_group_leads as
select
    cause,
    effect,
    verdict,
    topics_tested,
    topics_significant,
    estimate,
    ci_low,
    ci_high,
    p_value,
    q_value,
    smallest_lead,
    placebo_rate,
    textbook_placebo_rate,
    pattern,
    lead_hours,
    lead_hours_low,
    lead_hours_high,
    window_hours
from rpt_group_leads
where is_large(cause, true, null) and is_large(effect, true, null)
order by cause, effect;

-- Shares add up to one, so they would give away any total that is not shown.
create temp table shared_rpt_unmet_demand as
select
    topic_id,
    supply_share,
    demand_share,
    unmet_share,
    ci_low,
    ci_high
from rpt_unmet_demand
where
    not exists (
        select 1 from totals
        where totals.measure in ('supply', 'demand') and not totals.is_shown
    )
order by topic_id;
