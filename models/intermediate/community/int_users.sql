-- Grain: one row per user who is in the users file or wrote a post.
with listed as (select * from {{ ref('raw_users') }}),

posts as (select * from {{ ref('stg_posts') }}),

settings as (select * from {{ ref('settings') }}),

authors as (
    select
        user_id,
        arg_max(username, (created_at, post_id)) as username
    from posts
    group by user_id
),

users as (
    select
        coalesce(listed.user_id, authors.user_id) as user_id,
        coalesce(listed.username, authors.username) as username,
        listed.rank,
        listed.user_id is not null or not exists (from listed) as is_listed,
        authors.user_id is not null as is_author
    from listed
    full join authors on listed.user_id = authors.user_id
),

excluded as (
    select distinct user_id from ({{ named_users('exclude_users', 'users') }}) as names
)

select
    users.user_id,
    users.username,
    users.rank,
    excluded.user_id is not null as is_excluded,
    users.is_listed,
    users.is_author,
    users.is_listed and excluded.user_id is null as is_member
from users
left join excluded on users.user_id = excluded.user_id
