-- Grain: one row per member, with everything that decides their group in any variant.
-- Members who agree on all of it share a `stratum`, so that posts are counted once for all variants.
with members as (select * from {{ ref('int_members') }}),

study as (select * from {{ ref('int_study') }}),

core as (select count(*) filter (is_core) as size from members),

early_retweets as (
    select retweets.* from {{ ref('int_member_retweets') }} as retweets
    inner join study on retweets.created_at < {{ midpoint('study') }}
),

early_attention as (
    {{ sustained_attention('early_retweets') }}
),

early_audiences as (
    select
        early_attention.author as user_id,
        row_number() over (
            order by
                early_attention.attention desc, count(distinct early_retweets.retweeter) desc,
                early_attention.author asc
        ) as core_rank
    from early_attention
    inner join early_retweets on early_attention.author = early_retweets.author
    group by early_attention.author, early_attention.attention
),

flagged as (
    {% if runs('troll_style') %}
        select user_id from {{ ref('int_troll_accounts') }}
        where is_flagged
    {% else %}
        select null::varchar as user_id
    {% endif %}
),

compared as (select * from {{ ref('int_compared_groups') }}),

named as (
    select
        user_id,
        list(user_group order by user_group) as user_groups
    from {{ ref('int_named_groups') }}
    group by user_id
),

busiest as (select distinct user_id from {{ ref('int_busiest_members') }}),

traits as (
    select
        members.user_id,
        members.is_core,
        case when members.core_rank <= greatest(6, 2 * core.size) then members.core_rank end as core_rank,
        members.role_outside_core,
        coalesce(early_audiences.core_rank <= core.size, false) as is_early_core,
        flagged.user_id is not null as is_flagged,
        compared.user_group as compared_group,
        named.user_groups as named_groups,
        busiest.user_id as busiest_user_id
    from members
    cross join core
    left join early_audiences on members.user_id = early_audiences.user_id
    left join flagged on members.user_id = flagged.user_id
    left join compared on members.user_id = compared.user_id
    left join named on members.user_id = named.user_id
    left join busiest on members.user_id = busiest.user_id
)

select
    traits.*,
    dense_rank() over (
        order by
            traits.core_rank, traits.role_outside_core, traits.is_early_core, traits.is_flagged, traits.compared_group,
            traits.named_groups, traits.busiest_user_id
    ) as stratum
from traits
