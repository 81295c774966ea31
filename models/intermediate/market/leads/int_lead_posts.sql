-- Grain: one row per post of the span that is supply or demand, in order of time, as the tests read it.
-- Ten million posts fit in memory only with the larger joins made in the models before this one.
with posts as (select * from {{ ref('int_ordered_posts') }}),

topics as (
    select * from {{ ref('int_post_topics') }}
    where not is_overlay
)

select
    posts.position,
    posts.post_id,
    posts.local_second,
    posts.bucket,
    posts.is_written,
    posts.is_demand,
    posts.account,
    posts.stratum,
    posts.parent_account,
    posts.parent_stratum,
    echoes.parent_bucket,
    echoes.echo_delay,
    stories.story_id as story,
    nullif(topics.topic_id, -1) as main_topic,
    nullif(texts.half, -1) as half_topic,
    nullif(texts.double, -1) as double_topic,
    nullif(texts.other_seed, -1) as other_seed_topic
from posts
inner join topics on posts.post_id = topics.post_id
left join {{ ref('int_text_topics') }} as texts on posts.text_id = texts.text_id
left join {{ ref('int_text_stories') }} as stories on posts.text_id = stories.text_id
left join {{ ref('int_echo_delays') }} as echoes on posts.position = echoes.position
order by posts.position
