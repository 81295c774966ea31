-- Grain: one row per retweet of a member whose parent is an earlier post of the span.
-- A retweet that names no parent is taken to pass on the member's first post with its words.
with posts as (select * from {{ ref('int_ordered_posts') }}),

retweets as (
    select * from posts
    where parent_account is not null
),

named as (
    select
        retweets.position,
        parents.bucket as parent_bucket,
        retweets.local_second - parents.local_second as echo_delay
    from retweets
    inner join posts as parents
        on retweets.parent_post_id = parents.post_id and retweets.parent_account = parents.account
),

by_words as (
    select
        retweets.position,
        min(parents.bucket) as parent_bucket,
        max(retweets.local_second - parents.local_second) as echo_delay
    from retweets
    anti join named on retweets.position = named.position
    inner join posts as parents on retweets.parent_account = parents.account and retweets.text_id = parents.text_id
    where parents.is_written
    group by retweets.position
)

select * from named
where echo_delay >= 0
union all
select * from by_words
where echo_delay >= 0
