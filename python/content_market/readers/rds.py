"""Reads a data frame that R saved with `saveRDS`, as text columns."""

import io
import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.names import PROBLEM, RECORD, Layout
from content_market.readers.opening import open_bytes
from content_market.readers.sheets import column_names

Cells = list[str | None]
_VECTORS = ("STR", "VEC", "LGL", "INT", "REAL")
_LATIN_1 = 1 << 2  # One of the flags that R keeps with each string.


def rds_batches(path: Path, layout: Layout) -> Iterator[pl.DataFrame]:
    """The rows of a frame, or of a list of frames, numbered from 1."""
    saved = _parsed(path)
    is_list = saved.info.type.name == "VEC" and not _is_frame(saved)
    tables = list(filter(_is_frame, saved.value if is_list else [saved]))
    if not tables:
        raise UserError(f"{path} holds no data frame. Save the table of posts with saveRDS.")
    done = 0
    for table in tables:
        frame = _as_frame(table, layout, path)
        yield frame.with_columns(
            (pl.int_range(pl.len()) + done + 1).alias(RECORD),
            pl.lit(None, pl.String).alias(PROBLEM),
        )
        done += frame.height


def _as_frame(table: Any, layout: Layout, path: Path) -> pl.DataFrame:
    """The columns of a frame inside it are `outer.inner`."""
    columns = _columns(table)
    # From version 1.0, rtweet keeps the authors in a frame of their own, row by row.
    if _is_frame(users := _attributes(table).get("users")):
        columns |= _columns(users, "user.")
    if len(set(map(len, columns.values()))) > 1:
        raise UserError(
            f"{path} has more or fewer authors than posts, as after rtweet's rows are filtered. "
            "Save the table as rtweet returned it."
        )
    names = column_names(list(columns), path)
    layout.check(names, path)
    return pl.DataFrame(list(columns.values()), dict.fromkeys(names, pl.String), orient="col")


def _parsed(path: Path) -> Any:
    from rdata.parser import parse_file

    with open_bytes(path) as stream:
        content = stream.read(limits.RDS_BYTES + 1)
    if len(content) > limits.RDS_BYTES:
        raise UserError(
            f"{path} is past the limit of {limits.RDS_BYTES:,} unpacked bytes. Save the table as "
            "CSV, as rtweet's write_as_csv does, or with arrow's write_parquet."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse_file(io.BytesIO(content), extension=".rds").object
    # The parser meets damage with whatever error comes first.
    except Exception:
        raise UserError(f"{path} is not a readable RDS file. Save it again with saveRDS.") from None


def _attributes(value: Any) -> dict[str, Any]:
    found, pair = {}, value.attributes
    while pair is not None and pair.tag is not None:
        symbol = pair.tag.referenced_object or pair.tag
        found[symbol.value.value.decode()], pair = pair.value
    return found


def _words(value: Any, attribute: str) -> Cells:
    found = _attributes(value).get(attribute)
    return _cells(found) if found else []


def _is_frame(value: Any) -> bool:
    return value is not None and "data.frame" in _words(value, "class")


def _columns(frame: Any, prefix: str = "") -> dict[str, Cells]:
    columns: dict[str, Cells] = {}
    for name, values in zip(_words(frame, "names"), frame.value, strict=False):
        if _is_frame(values):
            columns |= _columns(values, f"{prefix}{name}.")
        elif "dim" not in _attributes(values) and values.info.type.name in _VECTORS:
            columns[f"{prefix}{name}"] = _cells(values)
    return columns


def _cells(values: Any) -> Cells:
    match values.info.type.name:
        case "STR":
            return [
                text.value.decode(_encoding(text), "replace") if text.value else None
                for text in values.value
            ]
        case "VEC":
            return list(map(_list_cell, values.value))
        case "LGL" | "INT" | "REAL":
            return _numbers(values)
    return []


def _encoding(text: Any) -> str:
    return "latin-1" if text.info.gp & _LATIN_1 else "utf-8"


def _numbers(values: Any) -> Cells:
    classes, array = _words(values, "class"), values.value
    if "integer64" in classes:
        array = np.ma.masked_equal(np.asarray(array, np.float64).view(np.int64), -(2**63))
    numbers = pl.Series(np.ma.masked_invalid(array).tolist())
    if "factor" in classes:
        levels = _words(values, "levels")
        return [None if code is None else levels[code - 1] for code in numbers]
    if "Date" in classes:
        numbers = numbers.cast(pl.Int32).cast(pl.Date)
    elif "POSIXct" in classes:
        numbers = (numbers.cast(pl.Float64) * 1e6).cast(pl.Datetime("us", "UTC"))
    return numbers.cast(pl.String).str.strip_suffix(".0").to_list()


def _list_cell(value: Any) -> str | None:
    """A vector as words, as rtweet's own CSV has it, and a frame as JSON."""
    if not _is_frame(value):
        return " ".join(filter(None, _cells(value))) or None
    columns = _columns(value)
    rows = [
        {name: cell for name, cell in zip(columns, row, strict=True) if cell}
        for row in zip(*columns.values(), strict=False)
    ]
    return json.dumps(rows if len(rows) > 1 else rows[0], ensure_ascii=False) if any(rows) else None
