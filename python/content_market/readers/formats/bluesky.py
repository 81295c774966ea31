"""Bluesky's JSON: post views, feed items and Jetstream events."""

import re

from content_market.readers.formats.mapping import Format
from content_market.readers.names import NOTICE, PARENT_TEXT, PROBLEM, REVISION

_EDGES = ("Start", "End")
_FACETS = """[{
    "index": {"byteStart": "int", "byteEnd": "int", "byte_start": "int", "byte_end": "int"},
    "features": [{"uri": "varchar"}]
}]"""


def _author(uri: str) -> str:
    """A post's address is at://author/collection/key."""
    return f"split_part({uri}, '/', 3)"


def _spelt(path: str) -> str:
    """A field whose name the Python SDK writes in snake case."""
    snake = re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", path)
    return f"coalesce({path}, {snake.replace('.$type', '.py_type')})"


def _earlier(claimed: str, seen: str) -> str:
    """An app may claim any time, but cannot have posted after the server saw the post."""
    # Nearly all times are in UTC, and so can be compared as text, which is many times faster.
    is_later = f"""if({claimed} like '%Z' and {seen} like '%Z', {claimed} > {seen},
        try_cast({claimed} as timestamptz) > try_cast({seen} as timestamptz))"""
    return f"if({is_later}, {seen}, {claimed})"


def _text(record: str) -> str:
    """A link is shown cut short and with no scheme. Its facet has the bytes and the address."""
    start, end = (f"coalesce(facet.index.byte{x}, facet.index.byte_{x.lower()})" for x in _EDGES)
    shown = f"decode(encode({record}.text)[{start} + 1:{end}], 'replace')"
    links = f"""list_filter(
        list_transform(
            from_json({record}.facets, '{_FACETS}'),
            lambda facet: [{shown}, facet.features[1].uri]
        ),
        lambda link: link[2] like 'http%'
            and regexp_full_match(link[1], '[\\w-]+(\\.[\\w-]+)+(/\\S*)?')
    )"""
    # The first of `list_reduce`'s pairs carries the text.
    return f"""if(coalesce({record}.facets, '') not like '%#link%', {record}.text, list_reduce(
        list_prepend(list_value({record}.text), list_sort(list_distinct({links}))),
        lambda text, link: [replace(text[1], link[1], link[2])]
    )[1])"""


def _post(record: str, seen: str, *, is_detached: str = "false") -> dict[str, str]:
    embedded = f"coalesce({record}.embed.record.uri, {record}.embed.record.record.uri)"
    # A post can also embed a list or a feed, which is no quote.
    is_quote = f"""{_spelt(f"{record}.embed.$type")} like 'app.bsky.embed.record%'
        and not {is_detached} and contains({embedded}, '/app.bsky.feed.post/')"""
    quoted = f"if({is_quote}, {embedded}, null)"
    return {
        "created_at": _earlier(_spelt(f"{record}.createdAt"), seen),
        "text": _text(record),
        "quote_id": quoted,
        "quote_user_id": _author(quoted),
        "reply_id": f"{record}.reply.parent.uri",
        "reply_user_id": _author(f"{record}.reply.parent.uri"),
        "lang": f"{record}.langs[0]",
    }


def _view(view: str) -> dict[str, str]:
    # The quoted author can cut the link, and Bluesky then shows no quote.
    detached = f"coalesce({view}embed.record.detached, {view}embed.record.record.detached)"
    return {
        **_post(f"{view}record", _spelt(f"{view}indexedAt"), is_detached=f"{detached} is not null"),
        "id": f"{view}uri",
        "user_id": f"{view}author.did",
        "username": f"{view}author.handle",
        PARENT_TEXT: f"coalesce({view}embed.record.value.text, "
        f"{view}embed.record.record.value.text)",
    }


def repost_id(user: str, parent: str) -> str:
    """Feeds often give a repost no address, so its id is made the same way in every form."""
    return f"{user} || '/repost/' || {parent}"


def _repost(user: str, parent: str) -> dict[str, str]:
    return {
        "id": repost_id(user, parent),
        "user_id": user,
        "retweet_id": parent,
        "retweet_user_id": _author(parent),
    }


def _events(commit: str, user: str, seen: str) -> list[Format]:
    def is_written(collection: str) -> str:
        return (
            f"{commit}.collection = 'app.bsky.feed.{collection}' and {commit}.operation != 'delete'"
        )

    post = {
        **_post(f"{commit}.record", seen),
        "id": f"'at://' || {user} || '/app.bsky.feed.post/' || {commit}.rkey",
        "user_id": user,
        REVISION: f"""if(
            {commit}.operation = 'update', epoch_us(try_cast({seen} as timestamptz)), null
        )""",
    }
    repost = {
        **_repost(user, f"{commit}.record.subject.uri"),
        "created_at": _earlier(f"{commit}.record.createdAt", seen),
    }
    return [
        Format("jetstream", when=is_written("post"), columns=post),
        Format("jetstream", when=is_written("repost"), columns=repost),
    ]


# Jetstream began in 2024, so a smaller number is no time.
_STREAMED = """if(
    try_cast($time_us as bigint) > 1e15,
    strftime(try(make_timestamp($time_us::bigint)), '%Y-%m-%dT%H:%M:%S.%fZ'), null
)"""

FORMATS = [
    Format(
        "bluesky",
        when="$reason.by.did is not null",
        columns={
            **_repost("$reason.by.did", "$post.uri"),
            "username": "$reason.by.handle",
            "created_at": _spelt("$reason.indexedAt"),
            "text": _text("$post.record"),
            "lang": "$post.record.langs[0]",
            PARENT_TEXT: _text("$post.record"),
        },
    ),
    Format("bluesky", when="$post.author.did is not null", columns=_view("$post.")),
    Format("bluesky", when="$author.did is not null", columns=_view("$")),
    *_events("$commit", "$did", _STREAMED),
    *_events("$payload", "$payload.did", "$payload.time"),
    # Deletions, likes, follows and changes to accounts.
    Format(
        "jetstream",
        when="""($did is not null and $kind in ('commit', 'identity', 'account'))
            or $payload.did is not null""",
        columns={PROBLEM: f"'{NOTICE}'"},
    ),
]
