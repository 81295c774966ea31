"""Tells each JSON record's format by its fields, and maps it onto the plain one."""

import re
from collections.abc import Iterator

import polars as pl

from content_market.readers.documents import (
    RECORDS,
    query,
    without_half_characters,
    without_wrappers,
)
from content_market.readers.formats import bluesky, mastodon, telegram, twitter
from content_market.readers.formats.mapping import Format, paths_in, select, with_paths
from content_market.readers.names import FORMAT, HAS_REPLY_FIELD, NOTICE, PROBLEM, RECORD, SOURCE

_PLACE = f'"{SOURCE}", "{RECORD}"'
_SHORT_RECORD_BYTES = 2000
_HAS_NO_POST = "coalesce($id, $id_str, $text, $user_id, $created_at) is null"

# Twitter's messages on a stream, and responses that hold only errors or a count of none.
_NOTICES = Format(
    "notices",
    when=f"""{_HAS_NO_POST} and coalesce(
        $delete, $limit, $scrub_geo, $status_withheld, $user_withheld, $disconnect, $warning,
        $errors, $error, $meta.result_count, $connection_issue, $status_code, $data.delete,
        $noResults
    ) is not null""",
    columns={PROBLEM: f"'{NOTICE}'"},
)

# The keys under which APIs list the posts of a response.
_LIST = "coalesce($statuses, $feed, $posts, $orderedItems, $tweets, $results, $data)"
_LISTS = Format(
    "lists",
    when=f"{_HAS_NO_POST} and ({_LIST} like '[%' or $data.author_id is not null)",
    columns={},
    rows=f"""
        select {_PLACE}, null::varchar as "{PROBLEM}", unnest(
            from_json(if(items like '[%', items, '[' || items || ']'), '["json"]')
        )::varchar as json
        from ({select({"items": _LIST}, keep=_PLACE)})""",
)


def mapped(
    records: pl.DataFrame, *, mastodon_by_address: bool
) -> Iterator[tuple[Format | None, pl.DataFrame]]:
    """Plain text columns for the records of each format, and `RECORDS` for those of none."""
    formats = [
        twitter.V1,
        twitter.V2,
        twitter.V2_PAGES,
        twitter.ARCHIVE,
        *twitter.ZEESCHUIMER,
        twitter.INCLUDES,
        *bluesky.FORMATS,
        mastodon.NOTIFICATIONS,
        mastodon.statuses(by_address=mastodon_by_address),
        *mastodon.OUTBOX,
        telegram.MESSAGES,
        _LISTS,
        _NOTICES,
    ]
    cases = " ".join(f"when {known.when} then {place}" for place, known in enumerate(formats))
    waiting = [without_wrappers(records)]
    while waiting:
        records = waiting.pop()
        place_of = f"case when cells is null then -1 {_possible(cases, records['json'])} end"
        places = query(select({"place": place_of}, keep=_PLACE), records)["place"]
        for (place,), rows in records.group_by(places, maintain_order=True):
            rows = rows.select(RECORDS.names())
            if place == -1 and not (mended := without_half_characters(rows)).equals(rows):
                waiting.append(mended)
            elif place in (None, -1):
                yield None, rows
            elif (known := formats[place]) is _LISTS:
                waiting.append(query(known.rows, rows))
            else:
                columns = {name: f"({sql})::varchar" for name, sql in known.columns.items()}
                columns[HAS_REPLY_FIELD] = known.columns.get(HAS_REPLY_FIELD, "true")
                columns[FORMAT] = f"'{known.name}'"
                yield known, query(select(columns, keep=_PLACE, rows=known.rows), rows)


def _possible(sql: str, texts: pl.Series) -> str:
    """The SQL without the paths whose first key is in none of the texts, since each costs time."""

    def key(path: str) -> str:
        return '"' + re.split(r"[.\[]", path)[0] + '"'

    # Long records have many keys, and few rows to gain on.
    if texts.estimated_size() > _SHORT_RECORD_BYTES * len(texts):
        return sql
    rare = [
        name for name in {*map(key, paths_in(sql))} if name not in texts.head(1).str.join().item()
    ]
    absent = {*rare} - {*texts.str.extract_many(rare).explode(empty_as_null=False).unique()}
    return with_paths(sql, lambda path: "null::varchar" if key(path) in absent else f"${path}")
