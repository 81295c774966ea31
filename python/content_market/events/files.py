"""The files of clusters and judgements: reading them, and writing clusters in the same format."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.common.spreadsheets import FORMULA, without_formulas
from content_market.common.words import content_words
from content_market.readers import limits, values
from content_market.readers.headerless import Row, quoted_rows, read_headerless

_COLUMNS = ["cluster_id", "entities", "post_id", "timestamp_ms", "user_id", "tokens", "text"]
_FORMAT = "Each line needs cluster_id, entities, tweet_id, timestamp_ms, user_id, tokens and text."


def read_clusters(path: Path | None) -> pl.DataFrame:
    """One row per line of the file, with `created_at` for its timestamp. No file gives no rows."""
    rows = _cluster_rows(path) if path else iter(())
    batches = [_cluster_frame([])]
    while batch := list(islice(rows, limits.BATCH_ROWS)):
        batches.append(_cluster_frame(batch))
    frame = pl.concat(batches)
    milliseconds = pl.col("timestamp_ms").cast(pl.Int64, strict=False)
    ids = pl.col("cluster_id", "post_id", "user_id")
    problems = {
        f"has too few columns. {_FORMAT}": pl.col("text").is_null(),
        f"lacks an id. {_FORMAT}": pl.any_horizontal(ids == ""),
        "has an id that a spreadsheet has rounded. Import its id columns as text, and save "
        "it again.": pl.any_horizontal(values.is_rounded(ids)),
        # Seconds would read as January 1970, and microseconds as a year past 5000.
        "has a timestamp that is not whole milliseconds since 1970, such as 1349832746695.": (
            milliseconds.is_null()
            | ~milliseconds.is_between(0, 10**14)
            | (milliseconds.min() >= 10**9) & (milliseconds.max() < 10**10)
        ),
    }
    for problem, is_bad in problems.items():
        if (bad := frame.filter(is_bad)).height:
            raise UserError(f"{path}, line {bad['line'][0]}, {problem}")
    created_at = milliseconds.cast(pl.Datetime("ms")).cast(pl.Datetime("us"))
    return frame.with_columns(created_at=created_at).drop("line", "timestamp_ms")


def read_judgements(path: Path | None) -> pl.DataFrame:
    """`judged_event` and `post_id`. A post judged under several events keeps the last one.

    `judged_events` counts all the events in the file, which is what recall is a share of.
    """
    frame = pl.DataFrame(schema={"judged_event": pl.String, "post_id": pl.String})
    if path:
        frame = read_headerless(path, frame.columns).select(pl.all().str.strip_chars('"'))
        # A header has no digits, and an empty row of a spreadsheet no id.
        post_id = pl.col("post_id")
        frame = frame.filter(post_id.str.contains(r"\d").cum_max() & (post_id != ""))
        bad = frame.filter(post_id.str.contains(r"[\s,;]") | values.is_rounded(post_id))
        if frame.is_empty() or not bad.is_empty():
            found = f"{bad['post_id'][0][:80]!r} is no post's id" if bad.height else "it has none"
            raise UserError(
                f"{path} needs lines of an event's id and a post's id in full, but {found}."
            )
    frame = frame.with_columns(judged_events=pl.col("judged_event").n_unique().cast(pl.Int64))
    return frame.unique("post_id", keep="last")


def write_clusters(batches: Iterable[pl.DataFrame], path: Path) -> None:
    """Write events' posts as `read_clusters` reads them, with each event as one cluster."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for batch in batches:
            lines = batch.select(
                "event_id",
                "entities",
                "post_id",
                pl.col("created_at").dt.epoch("ms"),
                "user_id",
                pl.col("tokens").fill_null(content_words(pl.col("clean_text")).list.join(" ")),
                "text",
            )
            without_formulas(lines).write_csv(file, include_header=False)


def _cluster_rows(path: Path) -> Iterator[Row]:
    """The rows of posts, without a title or header above them."""
    rows = quoted_rows(path, _COLUMNS)
    top = list(islice(rows, limits.ROWS_ABOVE_HEADER))
    body = list(dropwhile(_is_heading, top))
    if not body:
        raise UserError(f"{path} has no line of clusters at its top. {_FORMAT}")
    return chain(body, rows)


def _is_heading(row: Row) -> bool:
    return not any(cell.strip()[:1].isdigit() for cell in row[1][2:5])


def _cluster_frame(rows: list[Row]) -> pl.DataFrame:
    cells = pl.Series([cells for _, cells in rows], dtype=pl.List(pl.String))
    columns = {name: cells.list.get(place, null_on_oob=True) for place, name in enumerate(_COLUMNS)}
    frame = pl.DataFrame(columns).select(pl.all().str.strip_chars())
    frame = frame.select(pl.all().str.replace(f"^'{FORMULA}", "$1"))
    return frame.with_columns(line=pl.Series([line for line, _ in rows], dtype=pl.Int64))
