"""The collectors that write tables or flat JSON: how to know each, and where its fields are.

A collector lists only what the common names in `aliases.py` would get wrong or miss.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from content_market.readers.formats.bluesky import repost_id
from content_market.readers.formats.mapping import paths_in
from content_market.readers.names import (
    ADVERT,
    CARRIED,
    DELETED_ACCOUNT,
    EDIT_OF,
    NOTICE,
    PROBLEM,
    has_path,
    letters,
)


@dataclass(frozen=True)
class Collector:
    """A table that has all the `marks` takes its `columns` from SQL, where `$a` is the column a.

    The mark `a|b` is either column. An expression is used if the table has any of its columns. Of
    the columns that are left, those that match `clutter` are no covariates.
    """

    name: str
    marks: str
    columns: Mapping[str, str] = field(default_factory=dict)
    clutter: str = r"\."

    @property
    def paths(self) -> list[str]:
        return [*re.split(r"[ |]", self.marks), *paths_in(*self.columns.values())]

    def keeps(self, name: str) -> bool:
        return not re.search(self.clutter, name)


def collector_of(header: Iterable[str]) -> Collector | None:
    spellings = set(map(letters, header))
    for collector in COLLECTORS:
        marks = (map(letters, mark.split("|")) for mark in collector.marks.split())
        if not any(map(spellings.isdisjoint, marks)):
            return collector
    return None


def fields_of(collector: Collector | None, header: Iterable[str]) -> dict[str, str]:
    """The collector's expressions that a table with this header can fill."""
    spellings = set(map(letters, header))
    return {
        ours: sql
        for ours, sql in (collector.columns if collector else {}).items()
        if not paths_in(sql) or any(has_path(spellings, path) for path in paths_in(sql))
    }


def _part(text: str, pattern: str) -> str:
    return f"nullif(regexp_extract({text}, '{pattern}', 1), '')"


def _status(url: str) -> str:
    return _part(url, r"/status(?:es)?/(\d+)")


def _handle(url: str) -> str:
    return _part(url, r"(?:twitter|x)\.com/(\w+)")


def _point(cell: str) -> dict[str, str]:
    numbers = rf"regexp_extract_all({cell}, '-?[\d.]+')"
    return {"longitude": f"{numbers}[1]", "latitude": f"{numbers}[2]"}


def _instant(id_: str) -> str:
    """Since November 2010, a tweet's id starts with its time in milliseconds."""
    return f"((try_cast({id_} as bigint) >> 22) + 1288834974657)"


def _referenced(kind: str) -> str:
    """An id from the API's list of parents, as JSON or as Python prints it."""
    parents = "regexp_split_to_array($referenced_tweets, '[}>]|ReferencedTweet')"
    return _part(
        f"list_filter({parents}, lambda parent: contains(parent, '{kind}'))[1]", r"\bid\W+(\d+)"
    )


_RTWEET_IDS = {
    "id": "$status_id",
    "user_id": "$user_id",
    "retweet_id": "$retweet_status_id",
    "retweet_user_id": "$retweet_user_id",
    "quote_id": "$quoted_status_id",
    "quote_user_id": "$quoted_user_id",
    "reply_id": "$reply_to_status_id",
    "reply_user_id": "if($reply_to_status_id is not null, $reply_to_user_id, null)",
}

# twint's last versions write a retweet as a row of its own. Those that wrote `created_at` as a
# number write the parent's row, with the retweet's id and user beside it.
_IS_PARENTS_ROW = "(try_cast($created_at as double) is not null and $user_rt_id is not null)"
# It writes the wall clock of the machine. An id that differs from that by a zone gives the instant.
_CLOCK_AHEAD = f"""epoch(coalesce(
    try_cast(left($created_at, 19) as timestamp), try_cast(concat($date, ' ' || $time) as timestamp)
)) - {_instant("$id")} // 1000"""
_IS_TWINT_REPLY = "($conversation_id != $id and $user_rt_id is null)"
_ADDRESSED = r"""list_filter(
    regexp_extract_all($reply_to, 'id["'']: ?["'']?(\d+)', 1), lambda id: id != $user_id
)[1]"""

_MINET_CARRIED = f"""if(
    regexp_full_match($collected_via, '((retweet|quote|thread)\\|?)+'), '{CARRIED}', null
)"""
_IS_REPOST = "($repost_by_user_did is not null)"
_IS_COMMENT = "(coalesce($body, $link_id, $parent_id) is not null)"
_REDDIT_ID = "coalesce($id, $comment_id, $post_id)"
_SAID = "nullif(nullif(coalesce($body, $selftext, $text), '[deleted]'), '[removed]')"

COLLECTORS = [
    Collector(
        "twarc_csv",
        "referenced_tweets.retweeted.id",
        {
            "text": r"replace($text, '\n', chr(10))",
            "parent_text": r"""if(
                $referenced_tweets.retweeted.id is null, null, replace($text, '\n', chr(10))
            )""",
            EDIT_OF: _part("$edit_history_tweet_ids", r"(\d+)\D+\d"),
            **_point("$geo.coordinates.coordinates"),
        },
        clutter=r"\.|^(context_annotations|matching_rules|edit_history)",
    ),
    Collector(
        "twarc1_csv",
        "tweet_type retweet_or_quote_id",
        {
            # It calls a reply that quotes a reply, and still gives the quoted post.
            "kind": "if($tweet_type = 'reply' and $retweet_or_quote_id is not null, "
            "'quote', $tweet_type)",
            "parent_id": "$retweet_or_quote_id",
            "parent_user_id": "$retweet_or_quote_user_id",
            "parent_username": "$retweet_or_quote_screen_name",
            **_point("$coordinates"),
        },
        clutter="url|^(parsed_|coordinates|media)",
    ),
    Collector(
        "rtweet",
        "status_id is_retweet reply_to_status_id",
        {
            # Its CSV guards ids from spreadsheets with an x, and is in UTC without saying so.
            **{ours: f"ltrim(trim({id_}), 'x')" for ours, id_ in _RTWEET_IDS.items()},
            "timezone": "'UTC'",
            "parent_text": "coalesce($retweet_text, $quoted_text)",
            **_point("$coords_coords"),
        },
        clutter=r"^quoted_|^retweet_(text|created|source|\w*_count|\w*name|loc|desc|ver)"
        "|url|coords|media|^mentions",
    ),
    Collector(
        "academictwitter",
        "tweet_id user_username author_id conversation_id|sourcetweet_type",
        {
            "timezone": "'UTC'",
            "kind": "$sourcetweet_type",
            "parent_id": "$sourcetweet_id",
            "parent_user_id": "$sourcetweet_author_id",
            "parent_text": "$sourcetweet_text",
            "is_reply": "$in_reply_to_user_id is not null "
            "and $conversation_id is distinct from $tweet_id",
        },
        clutter="url|^sourcetweet",
    ),
    Collector(
        "twitter_v2",
        "referenced_tweets author_id",
        {
            "retweet_id": f"coalesce($retweet_id, {_referenced('retweeted')})",
            "quote_id": f"coalesce($quote_id, {_referenced('quoted')})",
            "reply_id": f"coalesce($reply_id, {_referenced('replied_to')})",
        },
        clutter="^referenced_tweets",
    ),
    Collector(
        "4cat",
        "thread_id unix_timestamp|author_id author body",
        {
            "created_at": "coalesce($unix_timestamp, $timestamp, $created_at)",
            "reply_username": "coalesce($replied_user, $replied_author, $replied_to_user)",
            "parent_text": "$quote_body",
            "lang": "$language_guess",
            **_point("$long_lat"),
        },
        clutter="url|timestamp|images|videos|^(link|long_lat|quote_body)$",
    ),
    Collector(
        "dmi_tcat",
        "from_user_name from_user_id created_at",
        {
            "created_at": "coalesce(try_cast($time as bigint)::varchar, $created_at)",
            "timezone": "'UTC'",
            "username": "coalesce($from_user, $from_user_name)",
            "retweet_id": "nullif($retweet_id, '0')",
            "quote_id": "nullif($quoted_status_id, '0')",
            "reply_id": "nullif($in_reply_to_status_id, '0')",
            "reply_username": "$to_user_name",
        },
        clutter="url|^(time|media|photo)",
    ),
    Collector(
        "tags",
        "id_str from_user entities_str",
        # It fills a spreadsheet, which may round the id but not the link.
        {"id": f"coalesce({_status('$status_url')}, $id_str)", "timezone": "'UTC'"},
        clutter="url|^(time|id_str|entities_str)$",
    ),
    Collector(
        "twint",
        "tweet conversation_id timezone",
        {
            "id": f"if({_IS_PARENTS_ROW}, coalesce($retweet_id, $id), $id)",
            "user_id": f"if({_IS_PARENTS_ROW}, $user_rt_id, $user_id)",
            "username": f"if({_IS_PARENTS_ROW}, $user_rt, $username)",
            "created_at": f"""case
                when {_IS_PARENTS_ROW} then {_instant("$retweet_id")}::varchar
                when abs({_CLOCK_AHEAD}) <= 14 * 3600 and ({_CLOCK_AHEAD}) % 900 = 0
                    then ({_instant("$id")} // 1000)::varchar
                when $created_at not like '%E+%' then $created_at
                else concat($date, ' ' || $time)
            end""",
            "retweet_id": f"if({_IS_PARENTS_ROW}, $id, $retweet_id)",
            "retweet_user_id": f"if({_IS_PARENTS_ROW}, $user_id, $user_rt_id)",
            "parent_text": f"if({_IS_PARENTS_ROW}, null, $user_rt)",
            "quote_id": _status("$quote_url"),
            "quote_username": _handle("$quote_url"),
            "is_reply": _IS_TWINT_REPLY,
            # A reply that addresses nobody else continues the user's own thread.
            "reply_user_id": f"""if(
                {_IS_TWINT_REPLY} and ($reply_to is not null or $tweet not like '@%'),
                coalesce({_ADDRESSED}, $user_id), null
            )""",
            "reply_username": f"if({_IS_TWINT_REPLY} and $tweet not like '@%', $username, null)",
            # From a profile, the older versions give a retweet no time of its own.
            PROBLEM: f"if({_IS_PARENTS_ROW} and $retweet_id is null, '{CARRIED}', null)",
        },
        clutter="url|^(date|time|link|photos|thumbnail|reply_to|user_rt|retweet|trans)",
    ),
    Collector(
        "snscrape",
        "user|user.id date retweetedTweet|retweetedTweet.id|renderedContent",
        {
            # A table made of the objects themselves has links in their place.
            "user_id": f"coalesce($user.id, {_handle('$user')}, $user)",
            "username": f"coalesce($user.username, {_handle('$user')})",
            "text": "coalesce($rawContent, $content, $renderedContent)",
            "retweet_id": f"coalesce($retweetedTweet.id, {_status('$retweetedTweet')})",
            "retweet_user_id": "$retweetedTweet.user.id",
            "retweet_username": "coalesce($retweetedTweet.user.username, "
            f"{_handle('$retweetedTweet')})",
            "quote_id": f"coalesce($quotedTweet.id, {_status('$quotedTweet')})",
            "quote_user_id": "$quotedTweet.user.id",
            "quote_username": f"coalesce($quotedTweet.user.username, {_handle('$quotedTweet')})",
            "reply_username": f"coalesce($inReplyToUser.username, {_handle('$inReplyToUser')})",
            "parent_text": "coalesce($retweetedTweet.rawContent, $retweetedTweet.content, "
            "$quotedTweet.rawContent, $quotedTweet.content)",
            "source": "$sourceLabel",
            "longitude": "$coordinates.longitude",
            "latitude": "$coordinates.latitude",
        },
        clutter="^(?!.*count$|hashtags|conversation)",
    ),
    Collector(
        "minet_twitter",
        "timestamp_utc user_screen_name to_tweetid",
        {
            "created_at": "$timestamp_utc",
            # It puts the quoted text in place of its link.
            "text": r"regexp_replace($text, '(?s)\s*« \w+: .* — \S+ »', '')",
            "reply_id": "$to_tweetid",
            "reply_user_id": "if($to_tweetid is not null, $to_userid, null)",
            "reply_username": "$to_username",
            "source": "$source_name",
            PROBLEM: _MINET_CARRIED,
        },
        clutter="url|time|^(media|to_|user_image)",
    ),
    Collector(
        "minet_bluesky",
        "uri user_did timestamp_utc",
        {
            # A repost is its parent's row, with the reposter beside it.
            "id": f"coalesce({repost_id('$repost_by_user_did', '$uri')}, $uri)",
            "user_id": "coalesce($repost_by_user_did, $user_did)",
            "username": f"if({_IS_REPOST}, $repost_by_user_handle, $user_handle)",
            "created_at": f"""if({_IS_REPOST}, $repost_timestamp_utc, least(
                try_cast($timestamp_utc as double),
                floor(epoch(try_cast($indexed_at_utc as timestamp)))
            )::varchar)""",
            "text": "$original_text",
            "retweet_id": f"if({_IS_REPOST}, $uri, null)",
            "retweet_user_id": f"if({_IS_REPOST}, $user_did, null)",
            "quote_id": "if($quoted_status = 'detached', null, $quoted_uri)",
            "quote_user_id": "if($quoted_status = 'detached', null, $quoted_user_did)",
            "reply_id": "$to_post_uri",
            "reply_user_id": "$to_user_did",
            "lang": "nullif(split_part($user_langs, '|', 1), '')",
            PROBLEM: _MINET_CARRIED,
        },
        clutter="^(?!.*_count$|hashtags|domains|query)",
    ),
    Collector(
        "fivethirtyeight",
        "external_author_id author content publish_date",
        {
            # Its ids of authors were rounded, so the handle is the id.
            "user_id": "$author",
            "username": "$author",
            "created_at": "coalesce(try_strptime($publish_date, '%m/%d/%Y %H:%M')::varchar, "
            "$publish_date)",
            "timezone": "'UTC'",
        },
        clutter="url|_step1$|_id$|_date$",
    ),
    Collector(
        "crowdtangle",
        "page_name|group_name|account|name user_name post_created|created url",
        {
            "id": "$url",
            "user_id": "coalesce($facebook_id, $user_name, $page_name, $group_name, $account, "
            "$name)",
            "username": "$user_name",
            "created_at": "coalesce($post_created, $created)",
            # An export of Instagram has the caption in `Description`.
            "text": "if($account is null, coalesce($message, $link_text), $description)",
            "is_reply": "false",
        },
        clutter="created|link$|^(url|photo|message|user_name|facebook_id)$",
    ),
    Collector(
        "apify",
        "createdAt author|author.userName twitterUrl|isQuote",
        {
            # Either text may be the one that is cut.
            "text": "if(length($fullText) > length(coalesce($text, '')), $fullText, $text)",
            "retweet_id": "coalesce($retweet.id, $retweeted_tweet.id, $retweetId)",
            "retweet_user_id": "coalesce($retweet.author.id, $retweeted_tweet.author.id)",
            "quote_id": "coalesce($quote.id, $quoted_tweet.id, $quoteId)",
            "quote_user_id": "coalesce($quote.author.id, $quoted_tweet.author.id)",
            "parent_text": "coalesce($retweet.text, $retweeted_tweet.text, $quote.text, "
            "$quoted_tweet.text)",
            PROBLEM: f"if($type = 'mock_tweet', '{NOTICE}', null)",
        },
        clutter="^(?!\\w*count$|search|conversation)",
    ),
    Collector(
        "reddit",
        "author created_utc subreddit|link_id|parent_id|selftext",
        {
            # Comments and submissions are numbered apart, and links to them carry the prefix.
            "id": f"if({_IS_COMMENT}, 't1_', 't3_') || regexp_replace({_REDDIT_ID}, '^t[13]_', '')",
            "user_id": "$author",
            "username": "$author",
            "created_at": "$created_utc",
            "timezone": "'UTC'",
            "text": f"concat_ws(chr(10), if({_IS_COMMENT}, null, $title), nullif({_SAID}, ''))",
            "is_reply": _IS_COMMENT,
            "reply_id": "$parent_id",
            # A crosspost has a title of its own.
            "quote_id": "$crosspost_parent",
            "quote_user_id": "$crosspost_parent_list.0.author",
            PROBLEM: f"""case
                when coalesce($author, '[deleted]') = '[deleted]' then '{DELETED_ACCOUNT}'
                when $author = 'AutoModerator' then '{NOTICE}'
                when lower($promoted) = 'true' then '{ADVERT}'
            end""",
        },
        clutter="^(?!(subreddit|score|num_comments|controversiality|over_18|domain|\\w+_flair_text)$)",
    ),
]
