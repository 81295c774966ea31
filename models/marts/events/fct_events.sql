-- Grain: one row per event, best first.
with events as (select * from {{ part(ref('int_events'), 'events') }} as found),

posts as (select * from {{ ref('fct_event_posts') }}),

peaks as (select * from {{ ref('int_event_peaks') }}),

topics as (
    {% if runs('market') %}
        select * from {{ ref('dim_topics') }}
    {% else %}
        select
            null::integer as topic_id,
            null::varchar as label
    {% endif %}
),

totals as (
    select
        event_id,
        min(created_at) as started_at,
        max(created_at) as ended_at,
        count(*) as posts,
        count(distinct user_id) as users,
        count(distinct user_id) filter (role = 'core') as core_users,
        min(created_at) filter (role = 'core') as core_joined_at,
        arg_min((post_id, user_id, role), (created_at, is_retweet, post_id)) as first_post
    from posts
    group by event_id
),

topic_posts as (
    select
        posts.event_id,
        topics.topic_id,
        topics.label,
        count(*) as posts
    from posts
    inner join topics on posts.topic_id = topics.topic_id and topics.topic_id >= 0
    group by all
),

touched as (
    select
        topic_posts.event_id,
        first(topic_posts.topic_id order by topic_posts.posts desc, topic_posts.topic_id asc) as topic_id,
        string_agg(topic_posts.label, '; ' order by topic_posts.posts desc, topic_posts.topic_id asc)
        filter (10 * topic_posts.posts >= totals.posts) as topics
    from topic_posts
    inner join totals on topic_posts.event_id = totals.event_id
    group by topic_posts.event_id
)

select
    events.event_id::integer as event_id,
    events.label,
    events.entities,
    totals.started_at,
    peaks.peak_at,
    totals.ended_at,
    totals.posts,
    totals.users,
    events.score,
    events.cohesion,
    events.lift,
    totals.first_post[1] as first_post_id,
    totals.first_post[2] as first_user_id,
    totals.first_post[3] as first_user_role,
    totals.core_users,
    totals.core_joined_at,
    epoch(totals.core_joined_at - totals.started_at) / 60 as core_delay_minutes,
    touched.topic_id,
    touched.topics
from events
inner join totals on events.event_id = totals.event_id
inner join peaks on events.event_id = peaks.event_id
left join touched on events.event_id = touched.event_id
order by events.event_id
