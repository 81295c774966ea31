"""What an X archive keeps in the files beside its posts: their author, and their long texts."""

import re
from pathlib import Path

import polars as pl

from content_market.common.markup import ENTITY, LINK, MENTION
from content_market.readers.dates import read_times
from content_market.readers.documents import json_records, query
from content_market.readers.formats.mapping import select
from content_market.readers.names import RECORD
from content_market.readers.opening import open_text
from content_market.readers.sources import Source

_NOTE = {"created_at": "$noteTweet.createdAt", "long_text": "$noteTweet.core.text"}


def completed_from_archive(posts: pl.DataFrame, source: Source) -> pl.DataFrame:
    folder = Path(source.place).parent
    posts = posts.with_columns(**_owner(folder, source.name))
    notes = [
        query(select(_NOTE, keep=f'"{RECORD}"'), records).drop(RECORD).drop_nulls()
        for path in sorted(folder.glob("note-tweet*.js*"))
        for records in json_records(path, path.name)
    ]
    return _with_long_texts(posts, pl.concat(notes)) if notes else posts


def _owner(folder: Path, name: str) -> dict[str, pl.Expr]:
    """An archive names its owner only in account.js. Without it, the file's name stands in."""
    for path in folder.glob("account.js*"):
        with open_text(path) as stream:
            found = dict(re.findall(r'"(accountId|username)"\s*:\s*"(\w+)"', stream.read(100_000)))
        if len(found) == 2:
            return {"user_id": pl.lit(found["accountId"]), "username": pl.lit(found["username"])}
    return {"user_id": pl.lit("archive:" + re.sub(r"(-part\d+)?\.js[.\w]*$", "", name))}


def _with_long_texts(posts: pl.DataFrame, notes: pl.DataFrame) -> pl.DataFrame:
    """A long text has an id of its own. It belongs to the post of its time that starts like it."""

    def keyed(frame: pl.DataFrame, text: str) -> pl.DataFrame:
        times = read_times(frame["created_at"], timezone="UTC", order="auto")["created_at"]
        words = pl.col(text).str.replace_all(rf"{MENTION}|{LINK}|{ENTITY}|\W", "")
        return frame.with_columns(time=times, start=words.str.head(12)).sort("time")

    joined = keyed(posts, "text").join_asof(
        keyed(notes, "long_text").drop("created_at").drop_nulls(),
        on="time",
        by="start",
        strategy="nearest",
        tolerance="5s",
        check_sortedness=False,
    )
    return joined.with_columns(text=pl.coalesce("long_text", "text")).select(posts.columns)
