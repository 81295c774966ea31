-- Grain: one row per post of the span that is supply or demand, in order of time, as the tests read it.
with posts as (
    select
        member_posts.*,
        all_posts.text_id,
        buckets.bucket,
        epoch(member_posts.local_at)::bigint as local_second
    from {{ ref('int_member_posts') }} as member_posts
    inner join {{ ref('int_posts') }} as all_posts on member_posts.post_id = all_posts.post_id
    cross join {{ ref('int_study') }} as study
    inner join {{ ref('int_buckets') }} as buckets
        on {{ bucket_floor('member_posts.local_at', 'study.bucket_seconds') }} = buckets.local_start
    where member_posts.is_written or member_posts.is_demand
),

members as (
    select
        user_id,
        stratum::integer as stratum,
        (row_number() over (order by user_id) - 1)::integer as account
    from {{ ref('int_strata') }}
),

topics as (
    select
        {% for topic_set in ['main', 'half', 'double', 'other_seed'] %}
            max(topic_id) filter (topic_set = '{{ topic_set }}' and topic_id != -1) as {{ topic_set }}_topic,
        {% endfor %}
        post_id
    from {{ ref('int_post_topic_sets') }}
    group by post_id
),

-- A retweet that names no parent is taken to pass on the member's first post with its words.
first_uses as (
    select
        user_id,
        text_id,
        min(local_second) as local_second,
        min(bucket) as bucket
    from posts
    where is_written
    group by user_id, text_id
)

select
    (row_number() over (order by posts.local_second, posts.post_id) - 1)::integer as position,
    posts.post_id,
    posts.local_second,
    posts.bucket,
    posts.is_written,
    posts.is_demand,
    members.account,
    members.stratum,
    parent_members.account as parent_account,
    parent_members.stratum as parent_stratum,
    coalesce(parents.bucket, first_uses.bucket) as parent_bucket,
    nullif(greatest(posts.local_second - coalesce(parents.local_second, first_uses.local_second), -1), -1)
        as echo_delay,
    stories.story_id as story,
    topics.main_topic,
    topics.half_topic,
    topics.double_topic,
    topics.other_seed_topic
from posts
inner join members on posts.user_id = members.user_id
inner join topics on posts.post_id = topics.post_id
left join {{ ref('int_text_stories') }} as stories on posts.text_id = stories.text_id
left join members as parent_members on posts.retweeted_member_id = parent_members.user_id
left join posts as parents on posts.parent_post_id = parents.post_id and posts.retweeted_member_id = parents.user_id
left join first_uses on posts.retweeted_member_id = first_uses.user_id and posts.text_id = first_uses.text_id
order by position
