-- Grain: one row per post, with its kind, its parent, and any reason to leave it out of the study.
with recursive posts as (select * from {{ ref('stg_posts') }}),

users as (select * from {{ ref('int_users') }}),

settings as (select * from {{ ref('settings') }}),

named_parents as (select * from {{ ref('int_named_parents') }}),

demand as (select * from {{ ref('int_demand') }}),

kinds as (
    select
        posts.*,
        {{ of_parent('posts', 'id') }} as parent_post_id,
        {{ of_parent('posts', 'user_id') }} as given_parent_user_id
    from posts
),

retweets as (
    select
        kinds.post_id,
        kinds.parent_post_id
    from kinds
    semi join posts on kinds.parent_post_id = posts.post_id
    where kinds.kind = 'retweet'
),

-- A retweet of a retweet has the words of the post at the start of the chain. The cap ends cycles.
ancestors as (
    select
        post_id,
        parent_post_id as ancestor_id,
        1 as steps
    from retweets
    union all
    select
        ancestors.post_id,
        retweets.parent_post_id,
        ancestors.steps + 1 as steps
    from ancestors
    inner join retweets on ancestors.ancestor_id = retweets.post_id
    where ancestors.steps < 20
),

origins as (
    select
        post_id,
        arg_max(ancestor_id, steps) as origin_post_id
    from ancestors
    group by post_id
)

select
    kinds.post_id,
    kinds.user_id,
    kinds.created_at,
    kinds.kind,
    list_contains(demand.kinds, kinds.kind) as is_attention,
    kinds.parent_post_id,
    coalesce(
        parents.user_id, kinds.given_parent_user_id, named_parents.user_id, '@' || lower(kinds.parent_username)
    ) as parent_user_id,
    coalesce(origins.origin_post_id, kinds.post_id) as origin_post_id,
    case
        when users.is_excluded then 'user is in exclude_users'
        when kinds.created_at < settings.since then 'before since'
        when kinds.created_at > settings.until then 'after until'
        when
            len(settings.languages) > 0 and not list_has_any(
                list_transform(settings.languages, lambda code: lower(code)),
                -- `en` covers `en-GB`.
                [lower(kinds.lang), regexp_extract(lower(kinds.lang), '^[a-z]+')]
            )
            then 'lang is not in languages'
    end as left_out_reason
from kinds
cross join settings
cross join demand
inner join users on kinds.user_id = users.user_id
left join posts as parents on kinds.parent_post_id = parents.post_id
left join origins on kinds.post_id = origins.post_id
left join named_parents on kinds.post_id = named_parents.post_id
