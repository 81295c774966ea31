-- Grain: one row per way of counting and testing the community: the main one, each robustness
-- check, the comparison of groups, and each core account against the rest.
-- A variant states only what it changes; the last step fills in the rest from the main one.
-- Later models read those columns, and never a check's name.
with study as (select * from {{ ref('int_study') }}),

settings as (select * from {{ ref('settings') }}),

members as (select * from {{ ref('int_members') }}),

core as (
    select
        count(*) filter (is_core) as size,
        count(core_rank) as candidates
    from members
),

topic_sets as (
    {% for topic_set in ['half', 'double', 'other_seed'] %}
        select distinct '{{ topic_set }}' as topic_set from {{ ref('int_text_topics') }}
        where {{ topic_set }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

checks as (
    select
        'half_lags' as check_name,
        'looking half as far' as description,
        reach_seconds // 2 as reach_seconds
    from study

    union all by name
    select
        'double_lags' as check_name,
        'looking twice as far' as description,
        reach_seconds * 2 as reach_seconds
    from study

    union all by name
    select
        topic_set || '_topics' as check_name,
        case topic_set
            when 'other_seed' then 'with another clustering seed'
            else 'with ' || topic_set || ' the topics'
        end as description,
        topic_set
    from topic_sets

    union all by name
    select distinct
        'core_size' as check_name,
        'with a core of ' || sizes.size as description,
        sizes.size as core_size
    from core, unnest([1, 2, 3, 4, 5, 6, 2 * core.size]) as sizes (size)
    where sizes.size != core.size and sizes.size between 1 and core.candidates

    union all by name
    select
        'leave_out' as check_name,
        'without core account ' || members.core_rank as description,
        members.user_id,
        members.core_rank as left_out_rank
    from members
    inner join core on members.is_core and core.size > 1

    union all by name
    select
        'leave_out' as check_name,
        'without the ' || ['', 'second ', 'third '][place] || 'busiest account of ' || user_group as description,
        user_id,
        user_group as left_out_group,
        place as left_out_place
    from {{ ref('int_busiest_members') }}

    union all by name
    select
        'retweets_are_supply' as check_name,
        if(retweets_are_supply, 'when retweets are not supply', 'when retweets are supply') as description,
        not retweets_are_supply as retweets_are_supply
    from settings

    {% set switches = [
        ('early_core', 'with a core chosen on the first half and tested on the second', 'has_early_core', true),
        ('without_busiest_days', 'without the busiest days', 'drops_busiest_days', true),
        ('without_event_days', 'without the days of the largest events', 'drops_event_days', runs('events')),
        (
            'without_flagged_accounts', 'without the accounts that write like trolls',
            'drops_flagged_accounts', runs('troll_style')
        ),
        ('without_controls', 'with nothing held constant', 'drops_controls', 'len(settings.controls) > 0'),
        ('with_echo', 'with the echo left in', 'keeps_every_echo', true),
        ('only_outside_retweets', 'with only the retweets of outsiders', 'drops_retweets_of_members', true)
    ] %}
    {% for check_name, description, switch, is_possible in switches %}
        union all by name
        select
            '{{ check_name }}' as check_name,
            '{{ description }}' as description,
            true as {{ switch }}
        from settings
        where {{ is_possible | lower }}
    {% endfor %}
),

changes as (
    select
        'robustness' as family,
        checks.*
    from checks

    union all by name
    select
        'main' as family,
        'as set' as description

    union all by name
    select
        'comparison' as family,
        'between the groups of ' || array_to_string(compare_by, ' and ') as description
    from settings
    where len(compare_by) > 0

    union all by name
    select
        'account' as family,
        'core account ' || core_rank || ' against the rest' as description,
        user_id,
        core_rank as account_rank
    from members
    where is_core
)

select
    concat_ws(
        '_', coalesce(changes.check_name, changes.family),
        changes.core_size, changes.left_out_rank, changes.account_rank, changes.left_out_group, changes.left_out_place
    ) as variant,
    changes.family,
    coalesce(changes.check_name, changes.family) as check_name,
    changes.description,
    changes.user_id,
    changes.account_rank,
    changes.left_out_rank,
    changes.left_out_group,
    changes.core_size,
    coalesce(changes.core_size, changes.left_out_rank, changes.has_early_core::int) is not null as changes_core,
    {% for check_name, description, switch, is_possible in switches %}
        coalesce(changes.{{ switch }}, false) as {{ switch }},
    {% endfor %}
    study.bucket_seconds,
    study.lags,
    coalesce(changes.reach_seconds, study.reach_seconds) as reach_seconds,
    coalesce(changes.topic_set, 'main') as topic_set,
    coalesce(changes.retweets_are_supply, settings.retweets_are_supply) as retweets_are_supply
from changes
cross join study
cross join settings
order by variant
