-- Grain: one row per post in the study.
with linked as (
    select * from {{ ref('int_linked_posts') }}
    where left_out_reason is null
),

posts as (select * from {{ ref('stg_posts') }}),

clean_texts as (select * from {{ ref('int_clean_texts') }}),

texts as (select * from {{ ref('int_texts') }}),

members as (select * from {{ ref('int_members') }}),

excluded as (
    select user_id from {{ ref('int_users') }}
    where is_excluded
),

excluded_words as (
    select post_id from {{ ref('int_linked_posts') }}
    where if(kind = 'retweet', parent_user_id, user_id) in (from excluded)
),

-- A retweet of an excluded user is demand on its topic, but its words are theirs, and are never shown.
withheld as (
    select post_id from linked
    where post_id in (from excluded_words) or origin_post_id in (from excluded_words)
)

select
    linked.post_id,
    linked.user_id,
    linked.created_at,
    linked.kind,
    linked.is_attention,
    if(withheld.post_id is null, posts.text, null) as text,
    linked.parent_post_id,
    linked.parent_user_id,
    linked.origin_post_id,
    members.user_id is not null as is_member,
    parent_members.user_id is not null as is_parent_member,
    posts.lang,
    posts.app,
    posts.latitude,
    posts.longitude,
    coalesce(clean_texts.topic, posts.topic) as given_topic,
    posts.covariates,
    if(withheld.post_id is null, clean_texts.clean_text, null) as clean_text,
    texts.text_id
from linked
inner join posts on linked.post_id = posts.post_id
inner join clean_texts on linked.origin_post_id = clean_texts.post_id
left join withheld on linked.post_id = withheld.post_id
left join texts on clean_texts.text_hash = texts.text_hash
left join members on linked.user_id = members.user_id
left join members as parent_members on linked.parent_user_id = parent_members.user_id
