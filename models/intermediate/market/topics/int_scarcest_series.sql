-- Grain: one row per sampled post of the sparser of H1's two series, which limits `topics: auto`.
-- With either series empty there is nothing to test, and no row.
{% set most_posts = 5000 %}

with posts as (select * from {{ ref('int_posts') }}),

members as (select * from {{ ref('int_members') }}),

settings as (select * from {{ ref('settings') }}),

flagged as (
    select
        posts.post_id,
        posts.text_id,
        members.is_core,
        members.is_consumer,
        {{ is_written('posts') }} as is_written,
        {{ is_demand('posts') }} as is_demand
    from posts
    inner join members on posts.user_id = members.user_id
    where posts.text_id is not null
),

series as (
    select
        flagged.is_core,
        count(*) as posts,
        min_by(flagged.text_id, {{ random_order('flagged.post_id') }}, {{ most_posts }}) as text_ids
    from flagged
    cross join settings
    where if(flagged.is_core, {{ is_supply('flagged', 'settings') }}, flagged.is_consumer and flagged.is_demand)
    group by flagged.is_core
    qualify count(*) over () = 2 and row_number() over (order by posts, flagged.is_core) = 1
)

select
    unnest(text_ids) as text_id,
    posts / len(text_ids) as weight
from series
