-- Grain: one row per post in which events are sought, with the reason why it is noise, if it is.
-- Texts and accounts are hashed, so that ten million rows stay small.
{% set signs = 'aries|taurus|gemini|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces|cancer' %}

with texts as (select * from {{ ref('int_event_texts') }}),

apps as (select distinct lower(trim(app)) as app from {{ ref('automated_apps') }}),

worded as (
    select
        texts.*,
        lower(texts.clean_text) as lowered,
        trim(regexp_replace(lowered, '(?:{{ markup_pattern('MENTION') }}|[^\pL\pM\pN@])+', ' ', 'g')) as words
    from texts
),

narrow as materialized (
    select
        worded.post_id,
        worded.created_at,
        worded.is_retweet,
        hash(worded.user_id) as poster,
        hash(if(worded.is_retweet, coalesce(worded.parent_user_id, worded.words), worded.user_id)) as author,
        hash(worded.text) as spelling,
        hash(worded.words) as wording,
        hash(regexp_extract(worded.words, '^\S+( \S+)?')) as opening,
        hour(worded.created_at) * 12 + minute(worded.created_at) // 5 as time_of_day,
        apps.app is not null as is_automated,
        regexp_matches(
            worded.lowered, '\bhor[oó]scop|more for ({{ signs }})\s*$|^[^\pL]*({{ signs }})\s*:'
        ) as is_horoscope
    from worded
    left join apps on lower(trim(worded.app)) = apps.app
),

-- Words that go out with more than ten different links or mentions are a campaign.
campaigns as (
    select wording from narrow
    where not is_retweet
    group by wording
    having count(distinct spelling) > 10
),

-- An account that opens with the same two words in the same five minutes on four days is on a timer.
-- Times that are whole hours or days cannot show that.
precision_of_times as (select bool_or(minute(created_at) > 0) as has_minutes from narrow),

timers as (
    select
        poster,
        opening,
        time_of_day
    from narrow
    cross join precision_of_times
    where has_minutes and not is_retweet
    group by poster, opening, time_of_day
    having count(distinct created_at::date) >= 4
),

judged as (
    select
        narrow.*,
        -- Equal times are ordered by a hash, since ids may follow the account.
        row_number() over (order by narrow.created_at, hash(narrow.post_id), narrow.post_id) - 1 as position,
        row_number() over (
            partition by narrow.poster, narrow.wording
            order by narrow.is_retweet, narrow.created_at, narrow.post_id
        ) > 1 as is_repeat,
        case
            when narrow.is_automated then 'automated_app'
            when narrow.is_horoscope then 'scheduled'
            when narrow.is_retweet then null
            when timers.poster is not null then 'scheduled'
            when is_repeat or campaigns.wording is not null then 'near_duplicate'
        end as noise
    from narrow
    left join campaigns on narrow.wording = campaigns.wording
    left join timers
        on
            narrow.poster = timers.poster
            and narrow.opening = timers.opening
            and narrow.time_of_day = timers.time_of_day
),

-- A retweet relays the first post with its words. Without one, the first retweet stands in.
origins as (
    select
        wording,
        coalesce(min(position) filter (not is_retweet), min(position)) as position
    from judged
    group by wording
)

select
    judged.position,
    judged.post_id,
    judged.created_at,
    judged.poster,
    judged.author,
    judged.wording,
    if(judged.is_retweet, origins.position, judged.position) as origin,
    origin != judged.position as is_relay,
    judged.noise,
    judged.noise is not null as is_noise
from judged
inner join origins on judged.wording = origins.wording
