-- Grain: one row per story.
with posts as (select * from {{ ref('int_posts') }}),

stories as (select * from {{ ref('int_text_stories') }}),

labels as (select * from {{ ref('int_story_labels') }})

select
    stories.story_id,
    stories.topic_id,
    coalesce(labels.label, 'Story ' || stories.story_id) as label,
    count(*) as posts,
    count(distinct posts.user_id) as users,
    min(posts.created_at) as first_at,
    quantile_disc(posts.created_at, 0.5) as middle_at,
    max(posts.created_at) as last_at,
    min_by(posts.post_id, (posts.kind = 'retweet', posts.created_at, posts.post_id)) as first_post_id
from posts
inner join stories on posts.text_id = stories.text_id
left join labels on stories.story_id = labels.story_id
group by stories.story_id, stories.topic_id, labels.label
order by stories.story_id
