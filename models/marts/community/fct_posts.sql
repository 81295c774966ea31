-- Grain: one row per post in the study, by a member or not.
with posts as (select * from {{ ref('int_placed_posts') }}),

stories as (
    {% if runs('market') %}
        select * from {{ ref('int_text_stories') }}
    {% else %}
        select
            null::bigint as text_id,
            null::integer as story_id
    {% endif %}
)

select
    posts.post_id,
    posts.user_id,
    posts.created_at,
    posts.kind,
    posts.text,
    posts.parent_post_id,
    posts.parent_user_id,
    posts.topic_id,
    posts.is_member,
    posts.is_parent_member,
    posts.lang,
    posts.app,
    posts.latitude,
    posts.longitude,
    posts.covariates,
    stories.story_id
from posts
left join stories on posts.text_id = stories.text_id
order by posts.created_at, posts.post_id
