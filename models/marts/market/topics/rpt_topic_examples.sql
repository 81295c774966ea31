-- Grain: one row per topic, kind of example and rank.
{% set random_posts = 20 %}

with bridge as (select * from {{ ref('bridge_post_topics') }}),

posts as (select * from {{ ref('int_posts') }}),

settings as (select * from {{ ref('settings') }}),

typical as (select * from {{ part(ref('int_topics'), 'typical') }}),

drawn as (
    select
        bridge.topic_id,
        min_by(bridge.post_id, {{ random_order('bridge.post_id') }}, {{ random_posts }}) as post_ids
    from bridge
    semi join posts on bridge.post_id = posts.post_id and posts.text is not null
    cross join settings
    group by bridge.topic_id
),

examples as (
    select
        topic_id,
        'typical' as example,
        rank,
        post_id
    from typical
    union all
    select
        topic_id,
        'random' as example,
        generate_subscripts(post_ids, 1) as rank,
        unnest(post_ids) as post_id
    from drawn
)

select
    examples.topic_id,
    examples.example,
    examples.rank::integer as rank,
    examples.post_id,
    coalesce(posts.clean_text, posts.text) as text
from examples
inner join posts on examples.post_id = posts.post_id
order by examples.topic_id asc, examples.example desc, examples.rank asc
