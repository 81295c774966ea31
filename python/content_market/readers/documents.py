"""Splits JSON, in lines, arrays or scripts, into records, and flat records into columns."""

import codecs
import functools
import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.names import (
    CUT_LINE,
    DETAIL,
    PROBLEM,
    RECORD,
    SOURCE,
    UNREADABLE_JSON,
    normal_name,
)
from content_market.readers.opening import open_utf8
from content_market.readers.sheets import column_names

RECORDS = pl.Schema({SOURCE: pl.String, RECORD: pl.Int64, "json": pl.String, PROBLEM: pl.String})

_WHOLE_LINE = re.compile(rb"^\{.+\}[ \t\r,]*\n", re.M)
# An X archive is a script that assigns an array.
_SCRIPT = re.compile(r"\s*window\.YTD\.[\w.]+\s*=")
# A Mastodon outbox and a Telegram export are one object of any size, with lists of records in it.
# A message is known by its chat, so `head` is kept with each.
_LIST = re.compile(
    r'"orderedItems"\s*:\s*\[|(?P<head>"type"\s*:\s*"\w+"\s*,\s*"id"\s*:\s*-?\d+)\s*,\s*"messages"\s*:\s*\['
)
_HAS_LISTS = re.compile(
    rf'\s*\{{[\s\S]{{0,5000}}?(?:{_LIST.pattern}|"(personal_information|chats)"\s*:\s*\{{)'
)
_IN_LIST = re.compile(r"[\s,]*+")
_HALF_CHARACTER = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.I)
# What lies between records. A third bracket in a row is left to the check of nesting.
_BETWEEN = re.compile(r"(?:[\s,;\]}]+|\[(?!\s*\[\s*\[))*+")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_WRAPPED = r'\{\s*"\$(?:%s)"\s*:\s*("[^"]*"|-?\d+)\s*\}'


def json_records(path: Path, source: str, size: int | None = None) -> Iterator[pl.DataFrame]:
    """Batches of `RECORDS`: the text of each JSON value, with the line on which it starts."""
    # A byte that is not Unicode becomes an escape that JSON forbids, so only its record is lost.
    with open_utf8(path, errors="backslashreplace", may_be_cut=True) as stream:
        blocks = iter(lambda: stream.read(size or limits.BATCH_BYTES), b"")
        first = next(blocks, b"")
        has_lists = _HAS_LISTS.match(first[:10_000].decode(errors="replace"))
        is_lines = not re.match(rb"\s*(\[|window)", first) and _WHOLE_LINE.search(first)
        # Records on lines may start as an export does, but an export is the whole file.
        if has_lists and not (is_lines and first[is_lines.end() :].strip()):
            split = functools.partial(_values, has_lists=True)
        else:
            split = functools.partial(_lines if is_lines else _values)
        for frame in split(itertools.chain([first], blocks), path):
            check_limits(frame, path)
            yield frame.select(pl.lit(source).alias(SOURCE), RECORD, "json", PROBLEM)


def check_limits(records: pl.DataFrame, source: object) -> None:
    text = pl.col("json")
    opened = text.str.count_matches("{", literal=True) + text.str.count_matches("[", literal=True)
    if (long := records.filter(text.str.len_bytes() > limits.RECORD_BYTES)).height:
        raise _too_long(source, long[RECORD][0])
    unescaped = text.str.replace_all(r'\\[\\"]', "").cast(pl.Binary)
    for line, record in (
        records.filter(opened > limits.NESTING_LEVELS).select(RECORD, unescaped).rows()
    ):
        if _depth(record) > limits.NESTING_LEVELS:
            raise _too_deep(source, line)


def without_wrappers(records: pl.DataFrame) -> pl.DataFrame:
    """Turn MongoDB's `{"$numberLong": "1"}`, `{"$date": ...}` and the like into plain values."""
    if not records["json"].str.contains('"$', literal=True).any():
        return records
    return records.with_columns(
        pl.col("json")
        .str.replace_all(_WRAPPED % "number(?:Long|Int|Double|Decimal)|oid", "$1")
        .str.replace_all(_WRAPPED % "date", "$1")
    )


def without_half_characters(records: pl.DataFrame) -> pl.DataFrame:
    """A text that was cut inside an emoji has half of an escape, which DuckDB refuses."""
    texts = records["json"]
    doubtful = texts.filter(texts.str.contains(r"(?i)\\ud[89a-f]"))
    whole = {text: _HALF_CHARACTER.sub(lambda found: found[1] or "", text) for text in doubtful}
    return records.with_columns(texts.replace(whole)) if whole else records


def query(sql: str, records: pl.DataFrame, *parameters: object) -> pl.DataFrame:
    """Run DuckDB on the table `records`, keeping its order. Any thread may call this."""
    table = records.to_arrow(compat_level=pl.CompatLevel.newest())
    # DuckDB parses a whole batch at once, and small ones stay in the processor's cache.
    batches = table.to_batches(max(1, len(table) // 24))
    with _database().cursor() as session:
        session.register("records", pa.Table.from_batches(batches, table.schema))
        return session.sql(sql, params=parameters or None).pl()


def keys(objects: pl.Series) -> list[str]:
    """Every key that any of these JSON objects has."""
    sql = "select distinct unnest(try(json_keys(json))) from records"
    return sorted(query(sql, objects.to_frame("json")).to_series())


def fields(objects: pl.Series, names: Sequence[str]) -> pl.Series:
    """For each JSON value, the list of its texts under these keys, or null if it is unreadable."""
    pointers = ["/" + name.replace("~", "~0").replace("/", "~1") for name in names]
    sql = "select try(json_extract_string(json, ?::varchar[])) from records"
    return query(sql, objects.to_frame("json"), pointers or ["/"]).to_series()


def flat_columns(
    records: pl.DataFrame, choose: Callable[[Sequence[str]], Sequence[str]] = list
) -> pl.DataFrame:
    """A text column for each key that any of one source's records has, and that is chosen."""
    found = keys(records["json"])
    column_names(found, records[SOURCE][0])
    names = set(choose(list(map(normal_name, found))))
    found = [key for key in found if normal_name(key) in names]
    cells = fields(records["json"], found)
    columns: dict[str, pl.Series] = {}
    for place, key in enumerate(found):
        name, values = normal_name(key), cells.list.get(place)
        columns[name] = columns[name].fill_null(values) if name in columns else values
    problem = pl.when(cells.is_null()).then(pl.coalesce(PROBLEM, pl.lit(UNREADABLE_JSON)))
    own = records.select(
        SOURCE,
        RECORD,
        problem.alias(PROBLEM),
        pl.when(cells.is_null()).then(pl.col("json").str.head(100).str.strip_chars()).alias(DETAIL),
    )
    return pl.DataFrame(columns | own.to_dict())


@functools.cache
def _database() -> duckdb.DuckDBPyConnection:
    return duckdb.connect()


def _lines(blocks: Iterator[bytes], path: Path) -> Iterator[pl.DataFrame]:
    line, rest = 1, b""
    for block in blocks:
        # The lines are views of the block, since copying them would cost as much as parsing them.
        ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1
        if len(ends):
            buffers = [None, pa.py_buffer(ends), pa.py_buffer(block)]
            whole = pa.Array.from_buffers(pa.large_binary(), len(ends) - 1, buffers)
            first = pa.array([rest + block[: ends[0]]], whole.type)
            yield _numbered(pa.chunked_array([first, whole]), line)
        line += len(ends)
        rest = block[ends[-1] :] if len(ends) else rest + block
        if len(rest) > limits.RECORD_BYTES:
            raise _too_long(path, line)
    yield _numbered(pa.array([rest], pa.large_binary()), line)


def _numbered(lines: pa.Array | pa.ChunkedArray, first: int) -> pl.DataFrame:
    try:
        texts = pl.Series(lines.cast(pa.large_string()))
    except pa.ArrowInvalid:
        texts = pl.Series([line.decode(errors="backslashreplace") for line in lines.to_pylist()])
    text = pl.col("json")
    if not (texts.str.starts_with("{") & texts.str.ends_with("}\n")).all():
        texts = texts.str.strip_chars(" \t\r\n,\ufeff")
    frame = texts.to_frame("json")
    return frame.with_columns(
        (pl.int_range(pl.len()) + first).alias(RECORD),
        # Only a record that turns out to be unreadable keeps this reason.
        pl.when(text.str.starts_with("{"), ~text.str.ends_with("}"), ~text.str.ends_with("}\n"))
        .then(pl.lit(CUT_LINE))
        .alias(PROBLEM),
    ).filter(text != "")


def _values(
    encoded: Iterator[bytes], path: Path, *, has_lists: bool = False
) -> Iterator[pl.DataFrame]:
    """Every value, or with `has_lists` those in the lists that `_LIST` opens."""
    decode = json.JSONDecoder(parse_int=str).raw_decode
    blocks = codecs.iterdecode(encoded, "utf-8", "backslashreplace")
    text = next(blocks, "")
    done = script.end() if (script := _SCRIPT.match(text)) else 0
    line = 1 + text.count("\n", 0, done)
    between, opening = _IN_LIST if has_lists else _BETWEEN, None
    for block in itertools.chain([""], blocks):
        text, done, rows = text[done:] + block, 0, []
        while (start := between.match(text, done).end()) < len(text):  # type: ignore[union-attr]
            if has_lists and (not opening or text[start] == "]"):
                opening = _LIST.search(text, start)
                # An opening may lie across two blocks.
                start = opening.end() if opening else max(start, len(text) - 200)
                line, done = line + text.count("\n", done, start), start
                if opening:
                    continue
                break
            line += text.count("\n", done, start)
            done = start
            try:
                done = decode(text, start)[1]
            except RecursionError:
                raise _too_deep(path, line) from None
            except json.JSONDecodeError as error:
                if error.msg.startswith("Unterminated") or len(text[error.pos :].strip()) < 10:
                    break
                line += text.count("\n", start, error.pos)
                raise UserError(f"{path}, line {line}, is not JSON: {error.msg}.") from None
            record = text[start:done]
            if opening and opening["head"]:
                record = f'{{"chat": {{{opening["head"]}}}, "message": {record}}}'
            rows.append((line, record, None))
            line += text.count("\n", start, done)
        if len(text) - done > limits.RECORD_BYTES:
            raise _too_long(path, line)
        yield pl.DataFrame(rows, schema=list(RECORDS.items())[1:], orient="row")
    if opening or (start < len(text) and not has_lists):
        yield pl.DataFrame({RECORD: [line], "json": [text[start:]], PROBLEM: [CUT_LINE]})


def _depth(unescaped: bytes) -> int:
    marks = unescaped.translate(None, _NOT_STRUCTURE)
    brackets = np.frombuffer(b"".join(marks.replace(b'""', b"").split(b'"')[::2]), np.uint8)
    # In ASCII, the bit of value 2 is set in `[` and `{`, and clear in `]` and `}`.
    return int(np.cumsum((brackets & 2).view(np.int8) - 1, dtype=np.int32).max(initial=0))


def _too_long(source: object, line: int) -> UserError:
    return UserError(
        f"{source}, line {line}, is past the limit of {limits.RECORD_BYTES:,} bytes in "
        "one record. Write the posts one to a line, or as one array."
    )


def _too_deep(source: object, line: int) -> UserError:
    return UserError(
        f"{source}, line {line}, is past the limit of {limits.NESTING_LEVELS} levels of nesting. "
        "Remove that record."
    )
