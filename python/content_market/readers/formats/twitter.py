"""Twitter's JSON: API v1.1 and v2, a personal archive, and Zeeschuimer's captures."""

from content_market.common.markup import RETWEETED_NAME
from content_market.readers.formats.mapping import Format, without_tags
from content_market.readers.names import (
    ADVERT,
    CARRIED,
    EDIT_OF,
    HAS_REPLY_FIELD,
    PARENT_TEXT,
    PROBLEM,
    PROFILE,
    RECORD,
    SOURCE,
)

# A record in the plain format may have other fields that look like Twitter's.
_HAS_NO_PLAIN_LINK = "coalesce($retweet_id, $retweet_user_id, $quote_id, $reply_id) is null"


def _id(path: str) -> str:
    """Prefer the id as text: the number beside it may have been rounded."""
    return f"coalesce({path}_str, {path})"


def _v1_text(tweet: str) -> str:
    return f"coalesce({tweet}extended_tweet.full_text, {tweet}full_text, {tweet}text)"


def _v1_columns(tweet: str) -> dict[str, str]:
    """What v1.1 shares with the formats that grew from it."""
    reply_id = _id(f"{tweet}in_reply_to_status_id")
    return {
        "id": _id(f"{tweet}id"),
        "created_at": f"{tweet}created_at",
        "text": _v1_text(tweet),
        "quote_id": _id(f"{tweet}quoted_status_id"),
        "reply_id": reply_id,
        # Twitter also names a user here when a post merely starts with their name.
        "reply_user_id": f"if({reply_id} is null, null, {_id(f'{tweet}in_reply_to_user_id')})",
        "lang": f"{tweet}lang",
        "source": without_tags(f"{tweet}source"),
        "longitude": f"{tweet}coordinates.coordinates[0]",
        "latitude": f"{tweet}coordinates.coordinates[1]",
    }


V1 = Format(
    "twitter_v1",
    when=f"{_id('$user.id')} is not null and $created_at is not null and {_HAS_NO_PLAIN_LINK}",
    columns={
        **_v1_columns("$"),
        "user_id": _id("$user.id"),
        "username": "$user.screen_name",
        "retweet_id": _id("$retweeted_status.id"),
        "retweet_user_id": _id("$retweeted_status.user.id"),
        "quote_id": f"coalesce({_id('$quoted_status.id')}, {_id('$quoted_status_id')})",
        "quote_user_id": _id("$quoted_status.user.id"),
        "topic": "$topic",
        EDIT_OF: "if($edit_history.edit_tweet_ids[1] is null, null, "
        "$edit_history.initial_tweet_id)",
        PARENT_TEXT: f"coalesce({_v1_text('$retweeted_status.')}, {_v1_text('$quoted_status.')})",
        HAS_REPLY_FIELD: """contains(json, '"in_reply_to_')""",
    },
)

_RETWEETED = f"regexp_extract($tweet.full_text, '{RETWEETED_NAME}', 1)"
_MENTION = "$tweet.entities.user_mentions[0]"

# The archive names no author, and marks a retweet only by its text. A deleted account's id is -1.
ARCHIVE = Format(
    "x_archive",
    when="$tweet.full_text is not null",
    columns={
        **_v1_columns("$tweet."),
        "retweet_user_id": f"""if(
            lower({_MENTION}.screen_name) = lower({_RETWEETED}),
            nullif({_MENTION}.id_str, '-1'), null
        )""",
        "retweet_username": f"nullif({_RETWEETED}, '')",
        EDIT_OF: "$tweet.edit_info.edit.initialTweetId",
    },
)


def _captured(result: str, *paths: str) -> str:
    """A field of a tweet from the website, which wraps one whose replies are limited."""
    options = (f"{result}.{wrapper}{path}" for path in paths for wrapper in ("", "tweet."))
    return f"coalesce({', '.join(options)})"


_TEXT = ("note_tweet.note_tweet_results.result.text", "legacy.full_text")
_USER = "core.user_results.result"
_AUTHOR = ("legacy.user_id_str", f"{_USER}.rest_id")
_NAME = (f"{_USER}.core.screen_name", f"{_USER}.legacy.screen_name", "user.screen_name")


def _zeeschuimer(tweet: str) -> Format:
    def own(paths: tuple[str, ...]) -> str:
        return f"coalesce({', '.join(f'{tweet}.{path}' for path in paths)})"

    shared = f"{tweet}.legacy.retweeted_status_result.result"
    quoted = f"{tweet}.quoted_status_result.result"
    return Format(
        "zeeschuimer",
        when=f"{tweet}.legacy.created_at is not null",
        columns={
            **_v1_columns(f"{tweet}.legacy."),
            "id": own(("rest_id", "legacy.id_str")),
            "user_id": own(_AUTHOR),
            "username": own(_NAME),
            "text": own(_TEXT),
            "retweet_id": f"coalesce({_captured(shared, 'rest_id')}, "
            f"{tweet}.legacy.retweeted_status_id_str)",
            "retweet_user_id": _captured(shared, *_AUTHOR),
            "quote_user_id": _captured(quoted, *_AUTHOR),
            "source": without_tags(own(("source", "legacy.source"))),
            PARENT_TEXT: f"coalesce({_captured(shared, *_TEXT)}, {_captured(quoted, *_TEXT)})",
            EDIT_OF: f"{tweet}.edit_control.initial_tweet_id",
            PROBLEM: f"if($data.promoted = 'true', '{ADVERT}', null)",
        },
    )


ZEESCHUIMER = [_zeeschuimer("$data"), _zeeschuimer("$data.tweet")]


def _referenced(kind: str, *paths: str) -> str:
    """A field of the referenced tweet of one kind. There are at most three, in any order."""
    tweets = (f"$referenced_tweets[{place}]" for place in range(3))
    cases = (
        f"when {tweet}.type then coalesce({', '.join(f'{tweet}.{path}' for path in paths)})"
        for tweet in tweets
    )
    return f"case '{kind}' {' '.join(cases)} end"


_V2_TEXT = ("note_tweet.text", "text")

V2 = Format(
    "twitter_v2",
    when=f"""coalesce($author_id, $author.id) is not null
        and $user_id is null and {_HAS_NO_PLAIN_LINK}
        and coalesce(
            $referenced_tweets[0].id, $author.username, $edit_history_tweet_ids[0],
            $public_metrics.like_count, $__twarc.url, $note_tweet.text
        ) is not null""",
    columns={
        "id": "$id",
        "user_id": "coalesce($author_id, $author.id)",
        "username": "coalesce($author.username, $author_user.username)",
        "created_at": "$created_at",
        "text": "coalesce($note_tweet.text, $text)",
        "retweet_id": _referenced("retweeted", "id"),
        # A retweet first mentions its parent's author, even when the parent is gone.
        "retweet_user_id": f"""if({_referenced("retweeted", "id")} is null, null, coalesce(
            {_referenced("retweeted", "author_id")},
            if($entities.mentions[0].start = '3', $entities.mentions[0].id, null)
        ))""",
        "quote_id": _referenced("quoted", "id"),
        "quote_user_id": _referenced("quoted", "author_id"),
        "reply_id": _referenced("replied_to", "id"),
        "reply_user_id": f"if({_referenced('replied_to', 'id')} is null, null, "
        "$in_reply_to_user_id)",
        "lang": "$lang",
        "source": "$source",
        "topic": "$topic",
        EDIT_OF: "if($edit_history_tweet_ids[1] is null, null, $edit_history_tweet_ids[0])",
        "longitude": "$geo.coordinates.coordinates[0]",
        "latitude": "$geo.coordinates.coordinates[1]",
        PARENT_TEXT: f"coalesce({_referenced('retweeted', *_V2_TEXT)}, "
        f"{_referenced('quoted', *_V2_TEXT)})",
    },
)

_PARENT = (
    '"id": "varchar", "author_id": "varchar", "text": "varchar", "note_tweet": {"text": "varchar"}'
)
_TWEET = f"""{{{_PARENT}, "created_at": "varchar", "lang": "varchar", "source": "varchar",
    "topic": "varchar", "in_reply_to_user_id": "varchar", "geo": "json",
    "edit_history_tweet_ids": ["varchar"],
    "entities": {{"mentions": [{{"start": "varchar", "id": "varchar"}}]}},
    "referenced_tweets": [{{"type": "varchar", "id": "varchar"}}]}}"""
_INCLUDES = f'{{"tweets": [{{{_PARENT}}}], "users": [{{"id": "varchar", "username": "varchar"}}]}}'

# Joins a response's tweets to the users and parents that it includes, giving the form that `V2`
# reads. A search gives a list of tweets and a stream gives one, which reads as a list of none.
_FLATTEN_PAGES = f"""
with pages as materialized (
    select
        row_number() over () as page,
        "{SOURCE}",
        "{RECORD}",
        unnest(from_json(json, '{{"data": [{_TWEET}], "includes": {_INCLUDES}}}')),
        json
    from records
),
tweets as materialized (
    select row_number() over () as place, *
    from (
        select page, "{SOURCE}", "{RECORD}", unnest(
            case when len(data) > 0 then data
            else [from_json(json, '{{"data": {_TWEET}}}').data] end
        ) as tweet
        from pages
    )
),
users as (
    select distinct on (page, author.id) page, author
    from (select page, unnest(includes.users) as author from pages)
),
included as (
    select distinct on (page, parent.id) page, parent
    from (select page, unnest(includes.tweets) as parent from pages)
),
parents as (
    select place, list({{
        type: link.type, id: link.id, author_id: parent.author_id,
        text: coalesce(parent.note_tweet.text, parent.text)
    }}) as referenced_tweets
    from (select place, page, unnest(tweet.referenced_tweets) as link from tweets) as links
    left join included on links.page = included.page and link.id = parent.id
    group by place
)
select "{SOURCE}", "{RECORD}", to_json(struct_insert(
    struct_update(tweet, referenced_tweets := parents.referenced_tweets),
    author := users.author
))::varchar as json
from tweets
left join users on tweets.page = users.page and tweet.author_id = author.id
left join parents using (place)
"""

V2_PAGES = Format(
    V2.name,
    when="coalesce($includes.users[0].id, $includes.tweets[0].id) is not null",
    columns=V2.columns,
    rows=_FLATTEN_PAGES,
)

# academictwitteR saves a response's tweets in data_1.json, and what it includes in users_1.json.
INCLUDES = Format(
    "academictwitter",
    when=f"""$users[0].id is not null and regexp_matches("{SOURCE}", '(^|/)users_\\d*\\.json')""",
    columns={
        "id": "if($author_id is null, null, $id)",
        "user_id": "coalesce($author_id, $id)",
        "username": "$username",
        "text": "coalesce($note_tweet.text, $text)",
        PROBLEM: f"if($username is null, '{CARRIED}', '{PROFILE}')",
    },
    rows=f"""
        select "{SOURCE}", "{RECORD}", unnest(
            json_extract(json, '/users')::json[]
            || coalesce(json_extract(json, '/tweets')::json[], [])
        )::varchar as json
        from records""",
)
