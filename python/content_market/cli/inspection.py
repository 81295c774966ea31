"""Shows how an input would be read, from its start and without dbt."""

import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from content_market.building.summary import wrapped
from content_market.common import phrasing
from content_market.readers.aliases import ALIASES, HINTS
from content_market.readers.ingest import read_start, staged
from content_market.readers.names import KIND, PARENT_TEXT
from content_market.readers.sources import Source
from content_market.settings import Settings
from content_market.settings.check import check_early, check_values

_MOST_LAYOUTS, _TEXT_WIDTH = 12, 88
_OUR_NAMES = {name: name for name in (*ALIASES, *HINTS, "source", "topic")}
_OUR_NAMES |= {KIND: "kind", PARENT_TEXT: "parent_text"}
_PLURALS = {"original": "originals", "retweet": "retweets", "quote": "quotes", "reply": "replies"}


def inspect(given: dict[str, Any]) -> str:
    check_early(given)
    with tempfile.TemporaryDirectory() as scratch, duckdb.connect() as session:
        settings = check_values(given | {"output": Path(scratch)})
        sources = read_start(settings)
        records, users = (staged(session, settings, name).pl() for name in ("posts", "users"))
    good = records.filter(pl.col("problem").is_null())
    # Of a post's copies, the last edit, at the first time.
    posts = (
        good.with_columns(pl.min("created_at").over("post_id"))
        .sort(-pl.col("revision").fill_null(0), "is_kind_guessed", "source", "record")
        .unique("post_id", keep="first")
    )
    posts = posts.with_columns(
        pl.col("created_at").dt.replace_time_zone("UTC").dt.convert_time_zone(settings.timezone)
    ).sort("created_at", "post_id")
    paragraphs = [
        *_layouts(sources, good),
        list(_others(sources, users)),
        list(_counts(sources, records, posts, settings)),
        list(_examples(posts)),
    ]
    return "\n\n".join("\n".join(map(wrapped, lines)) for lines in paragraphs if lines)


def _layouts(sources: Sequence[Source], posts: pl.DataFrame) -> Iterator[list[str]]:
    """One paragraph for all the sources that are read alike."""
    alike: dict[tuple, list[Source]] = {}
    for source in sources:
        if source.content == "posts" and source.origins:
            alike.setdefault((source.format, *source.header), []).append(source)
    for first, *others in list(alike.values())[:_MOST_LAYOUTS]:
        own = posts.filter(pl.col("source").is_in([source.name for source in (first, *others)]))
        lines = [f"{_first_of([first, *others])}: posts, read as {first.format}"]
        origins = {
            ours: names for source in (*others, first) for ours, names in source.origins.items()
        }
        for key, ours in _OUR_NAMES.items():
            column = {"id": "post_id", "source": "app"}.get(ours, ours)
            # A JSON format knows paths that these records may not have.
            is_empty = not first.header and column in own and not own[column].count()
            if (names := origins.get(key)) and not is_empty:
                lines.append(
                    f"  {ours:<17} <- {textwrap.shorten(', '.join(names), 76, placeholder=' ...')}"
                )
        if own.height and "id" not in origins:
            lines.append(f"  {'id':<17} is made from the user, time and text")
        for kind, count in own.filter("is_kind_guessed")["kind"].value_counts().sort("kind").rows():
            start = "RT @name" if kind == "retweet" else "@name"
            lines.append(f"  {count:,} {_PLURALS[kind]} are known only by starting with {start}.")
        notes = dict.fromkeys(source.note for source in (first, *others) if source.note)
        yield [*lines, *(f"  Check: {note}" for note in notes)]


def _others(sources: Sequence[Source], users: pl.DataFrame) -> Iterator[str]:
    groups: dict[str, list[Source]] = {}
    for source in sources:
        if source.content not in ("posts", "unseen"):
            what = f"skipped, {source.note}" if source.content == "skipped" else source.content
            groups.setdefault(what, []).append(source)
    for what, group in list(groups.items())[:_MOST_LAYOUTS]:
        yield f"{_first_of(group)}: {what}"
    if users.height:
        yield f"Members listed: {users.height:,}."


def _counts(
    sources: Sequence[Source], records: pl.DataFrame, posts: pl.DataFrame, settings: Settings
) -> Iterator[str]:
    if not all(source.is_whole for source in sources):
        unseen = sum(source.content == "unseen" for source in sources)
        files = f", and {unseen:,} files were not opened" if unseen else ""
        yield f"The input is large, so these figures are of its start{files}."
    kinds = Counter(posts["kind"])
    counted = ", ".join(
        phrasing.count(kinds[kind], kind, plural) for kind, plural in _PLURALS.items()
    )
    yield f"Posts: {posts.height:,}, of which {counted}. Users: {posts['user_id'].n_unique():,}."
    first, last = (f"{time:%Y-%m-%d %H:%M}" for time in posts["created_at"].gather([0, -1]))
    yield f"From {first} to {last}, {settings.timezone}."
    problems = Counter(records["problem"].drop_nulls())
    if copies := records.height - problems.total() - posts.height:
        yield f"  {copies:,} duplicate"
    yield from (f"  {count:,} rejected: {problem}" for problem, count in problems.most_common())


def _examples(posts: pl.DataFrame) -> Iterator[str]:
    """The first post of each kind, and more where there are few kinds."""
    each = 1 if posts["kind"].n_unique() > 2 else 2
    for kind in _PLURALS:
        for post in posts.filter(kind=kind).head(each).iter_rows(named=True):
            name = (
                f" ({post['username']})" if post["username"] not in (None, post["user_id"]) else ""
            )
            parent = post.get(f"{kind}_user_id") or post["parent_username"]
            whose = f", parent by {parent}" if parent else ""
            text = " ".join(post["text"].split())
            yield f"{post['created_at']:%Y-%m-%d %H:%M:%S} {post['user_id']}{name}, {kind}{whose}"
            yield f"  {text[:_TEXT_WIDTH]}{'...' * (len(text) > _TEXT_WIDTH)}"


def _first_of(sources: Sequence[Source]) -> str:
    return sources[0].name + (f" and {len(sources) - 1:,} more" if len(sources) > 1 else "")
