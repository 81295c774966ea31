-- Grain: one row per post whose words the study uses, with the text that is embedded.
-- Posts that another `since`, `until` or `languages` would use are here too, so that their vectors are kept.
with posts as (select * from {{ ref('stg_posts') }}),

linked as (
    select linked.* from {{ ref('int_linked_posts') }} as linked
    anti join {{ ref('int_users') }} as users on linked.user_id = users.user_id and users.is_excluded
),

settings as (select * from {{ ref('settings') }}),

entities as (select map(list(name), list(code_point)) as code_points from {{ ref('int_html_entities') }}),

-- A retweet's own text is often cut short, so a parent that it carries is better.
worded as (
    select
        posts.post_id,
        posts.topic,
        if(
            coalesce(posts.retweet_id, posts.retweet_user_id) is null,
            posts.text,
            coalesce(posts.parent_text, posts.text)
        ) as text
    from posts
    semi join linked on posts.post_id = linked.origin_post_id
),

decoded as (
    select
        worded.post_id,
        worded.topic,
        {{ decoded_text('worded.text', 'entities.code_points') }} as text
    from worded
    cross join entities
),

cleaned as (
    select
        post_id,
        topic,
        {{ cleaned_text('text') }} as text
    from decoded
)

select
    cleaned.post_id,
    cleaned.topic,
    -- Mentions, numbers and emoji alone say nothing about a subject.
    if(
        regexp_matches(regexp_replace(cleaned.text, '{{ markup_pattern('MENTION') }}', '', 'g'), '\pL'),
        cleaned.text,
        null
    ) as clean_text,
    -- With the user's own vectors, two posts with the same words may still differ.
    md5(if(settings.encoder = 'given', cleaned.post_id || ' ' || clean_text, clean_text)) as text_hash
from cleaned
cross join settings
