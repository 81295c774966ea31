-- Grain: one row, with the kinds of post that count as attention.
-- A forum has no retweets, and a few that were typed by hand do not make it another kind of place.
with posts as (select * from {{ ref('stg_posts') }}),

settings as (select * from {{ ref('settings') }}),

counts as (
    select
        count(*) filter (kind = 'retweet') as retweets,
        count(*) filter (kind in ('reply', 'quote')) as responses
    from posts
)

select
    list_filter(
        ['retweets', 'replies', 'quotes'],
        lambda name: case
            when len(settings.demand) > 0 then list_contains(settings.demand, name)
            when name = 'retweets' then counts.retweets > 0 or counts.responses = 0
            else counts.responses > 100 * counts.retweets
        end
    ) as names,
    list_transform(names, lambda name: if(name = 'replies', 'reply', rtrim(name, 's'))) as kinds
from settings
cross join counts
