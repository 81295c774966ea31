-- Grain: one row per named group that a hypothesis is about, and each of its three busiest members.
with hypotheses as (select * from {{ ref('int_hypotheses') }}),

activity as (select * from {{ ref('int_member_activity') }})

select
    named.user_group,
    named.user_id,
    row_number() over (
        partition by named.user_group order by activity.written + activity.retweets desc, named.user_id asc
    ) as place
from {{ ref('int_named_groups') }} as named
inner join activity on named.user_id = activity.user_id
where
    exists (
        from hypotheses
        where list_has_any(
            [hypotheses.cause, hypotheses.effect], [named.user_group || '_supply', named.user_group || '_demand']
        )
    )
qualify place <= 3 and count(*) over (partition by named.user_group) > 1
