-- Grain: one row per cause, effect and episode.
with episodes as (select * from {{ ref('int_lead_episodes') }}),

shown as (
    select
        lead_posts.position,
        lead_posts.story,
        lead_posts.main_topic,
        posts.post_id,
        posts.user_id,
        posts.created_at,
        posts.text
    from {{ ref('int_lead_posts') }} as lead_posts
    inner join {{ ref('int_posts') }} as posts on lead_posts.post_id = posts.post_id
    where lead_posts.position in (select unnest([episodes.cause_position, episodes.effect_position]) from episodes)
)

select
    episodes.cause,
    episodes.effect,
    episodes.hypothesis,
    episodes.family = 'comparison' as is_comparison,
    episodes.is_for,
    episodes.rank,
    causes.story as story_id,
    topics.topic_id,
    coalesce(stories.label, topics.label) as label,
    episodes.weight,
    episodes.cause_posts,
    episodes.effect_posts,
    epoch(effects.created_at - causes.created_at) / 3600 as delay_hours,
    causes.post_id as cause_post_id,
    causes.user_id as cause_user_id,
    causes.created_at as cause_at,
    causes.text as cause_text,
    effects.post_id as effect_post_id,
    effects.user_id as effect_user_id,
    effects.created_at as effect_at,
    effects.text as effect_text
from episodes
inner join shown as causes on episodes.cause_position = causes.position
inner join shown as effects on episodes.effect_position = effects.position
inner join {{ ref('dim_topics') }} as topics on causes.main_topic = topics.topic_id
left join {{ ref('dim_stories') }} as stories on causes.story = stories.story_id
order by is_comparison, episodes.hypothesis, episodes.cause, episodes.effect, not episodes.is_for, episodes.rank
