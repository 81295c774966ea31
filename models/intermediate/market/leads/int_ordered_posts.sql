-- Grain: one row per post of the span that is supply or demand, numbered in order of time.
with posts as (select * from {{ ref('int_member_posts') }}),

members as (
    select
        user_id,
        stratum::integer as stratum,
        (row_number() over (order by user_id) - 1)::integer as account
    from {{ ref('int_strata') }}
)

select
    (row_number() over (order by posts.local_at, posts.post_id) - 1)::integer as position,
    posts.post_id,
    epoch(posts.local_at)::bigint as local_second,
    buckets.bucket,
    posts.is_written,
    posts.is_demand,
    members.account,
    members.stratum,
    parent_members.account as parent_account,
    parent_members.stratum as parent_stratum,
    posts.parent_post_id,
    posts.text_id
from posts
cross join {{ ref('int_study') }} as study
inner join {{ ref('int_buckets') }} as buckets
    on {{ bucket_floor('posts.local_at', 'study.bucket_seconds') }} = buckets.local_start
inner join members on posts.user_id = members.user_id
left join members as parent_members on posts.retweeted_member_id = parent_members.user_id
where posts.is_written or posts.is_demand
