-- Grain: one row per part of a community that is really several. None where it is one.
with parts as (select * from {{ ref('int_subcommunities') }}),

members as (select * from {{ ref('int_members') }}),

retweets as (
    select
        parts.subcommunity,
        count(*) as retweets,
        count(*) filter (parts.subcommunity = authors.subcommunity) / count(*) as inside_share
    from {{ ref('int_member_retweets') }} as retweets
    inner join parts on retweets.retweeter = parts.user_id
    left join parts as authors on retweets.author = authors.user_id
    group by parts.subcommunity
)

select
    parts.subcommunity,
    count(*) as members,
    count(*) filter (members.is_core) as core_members,
    coalesce(retweets.retweets, 0) as retweets,
    retweets.inside_share,
    array_to_string(
        min_by(coalesce(members.username, members.user_id), (-members.sustained_attention, members.user_id), 3), ', '
    ) as best_known
from parts
inner join members on parts.user_id = members.user_id
left join retweets on parts.subcommunity = retweets.subcommunity
group by parts.subcommunity, retweets.retweets, retweets.inside_share
order by parts.subcommunity
