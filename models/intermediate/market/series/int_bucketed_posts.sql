-- Grain: one row per post by a member that is supply or demand, with its topic and its bucket.
with posts as (select * from {{ ref('int_member_posts') }}),

topics as (
    select * from {{ ref('int_post_topics') }}
    where not is_overlay
),

study as (select * from {{ ref('int_study') }}),

clock as (select * from {{ ref('int_clock') }}),

settings as (select * from {{ ref('settings') }}),

floored as (
    select
        posts.*,
        {{ bucket_floor('posts.local_at', 'study.bucket_seconds') }} as local_start
    from posts
    cross join study
    where posts.is_written or posts.is_demand
),

grid as (
    select distinct
        floored.local_start,
        floored.local_start + to_seconds(study.bucket_seconds) as local_end
    from floored
    cross join study
),

buckets as (
    {{ in_real_time('grid', 'clock', 'study') }}
)

select
    floored.post_id,
    floored.user_id,
    floored.created_at,
    floored.parent_post_id,
    floored.retweeted_member_id,
    topics.topic_id,
    buckets.started_at as bucket_start,
    {{ is_supply('floored', 'settings') }} as is_supply,
    floored.is_demand
from floored
inner join topics on floored.post_id = topics.post_id
inner join buckets on floored.local_start = buckets.local_start
cross join settings
