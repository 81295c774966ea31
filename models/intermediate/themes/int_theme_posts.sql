-- Grain: one row per post with words, with the post that counts its text and its covariates.
-- A retweet adds no text: it points to the post that it repeats. When that post is not in the
-- data, the first retweet stands for it.
with posts as (
    select * from {{ ref('int_posts') }}
    where clean_text is not null
),

settings as (select * from {{ ref('settings') }}),

written as (
    select * from posts
    where kind != 'retweet'
),

first_uses as (
    select
        text_id,
        arg_min(post_id, (kind = 'retweet', created_at, post_id)) as post_id
    from posts
    group by text_id
),

-- A retweet that names only the author may be cut short, so it is matched by how it begins.
cut_retweets as (
    select
        posts.post_id,
        min(written.post_id) as parent_post_id
    from posts
    inner join written
        on
            posts.parent_user_id = written.user_id
            and left(posts.clean_text, 40) = left(written.clean_text, 40)
    where posts.kind = 'retweet' and regexp_matches(posts.clean_text, '(…|\.\.\.)$')
    group by posts.post_id
)

select
    posts.post_id,
    posts.text_id,
    case
        when posts.kind != 'retweet' then posts.post_id
        else coalesce(parents.post_id, cut_retweets.parent_post_id, first_uses.post_id)
    end as counted_post_id,
    posts.user_id,
    posts.kind,
    posts.lang,
    posts.app as source,
    posts.given_topic as topic,
    posts.latitude,
    posts.longitude,
    {{ local_time('posts.created_at') }} as created_at,
    posts.covariates
from posts
cross join settings
inner join first_uses on posts.text_id = first_uses.text_id
left join written as parents on posts.parent_post_id = parents.post_id
left join cut_retweets on posts.post_id = cut_retweets.post_id
