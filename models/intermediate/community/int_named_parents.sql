-- Grain: one row per post that knows its parent's author only by a name that some account has had.
-- Names change hands, so it is the account that was seen with the name nearest in time.
with posts as (select * from {{ ref('stg_posts') }}),

users as (select * from {{ ref('int_users') }}),

linked as (
    select
        posts.post_id,
        posts.created_at,
        lower(posts.parent_username) as name,
        posts.kind = 'retweet' and parents.kind is distinct from 'retweet' as is_authors_name,
        coalesce(parents.user_id, {{ of_parent('posts', 'user_id') }}) as parent_user_id
    from posts
    left join posts as parents on {{ of_parent('posts', 'id') }} = parents.post_id
    where posts.parent_username is not null
),

sightings as (
    select
        lower(ltrim(username, '@')) as name,
        user_id,
        created_at as seen_at
    from posts
    -- A retweet keeps the name that the author had then, though the author's own posts may not.
    union all
    select
        name,
        parent_user_id,
        created_at
    from linked
    semi join users on linked.parent_user_id = users.user_id
    where is_authors_name
    -- The users file has no times, and an id may itself be a handle.
    union all
    select
        unnest([lower(ltrim(username, '@')), lower(ltrim(user_id, '@'))]) as name,
        user_id,
        null as seen_at
    from users
),

holders as (
    select
        name,
        user_id,
        min(seen_at) as first_at,
        max(seen_at) as last_at
    from sightings
    where name is not null
    group by all
),

candidates as (
    select
        linked.post_id,
        holders.user_id,
        rank() over (
            partition by linked.post_id
            order by
                holders.first_at is null asc,
                greatest(holders.first_at - linked.created_at, linked.created_at - holders.last_at, interval 0 day) asc
        ) as nearness_rank
    from linked
    inner join holders on linked.name = holders.name
    where linked.parent_user_id is null
)

-- Two accounts with one name at one time, as on Telegram, leave the author unknown.
select
    post_id,
    min(user_id) as user_id
from candidates
where nearness_rank = 1
group by post_id
having count(*) = 1
