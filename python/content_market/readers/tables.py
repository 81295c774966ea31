"""Reads the small tables and text files that settings name, as people save them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.readers.delimited import csv_batches
from content_market.readers.documents import (
    flat_columns,
    json_records,
    without_half_characters,
    without_wrappers,
)
from content_market.readers.names import DETAIL, PROBLEM, RECORD, SOURCE, Layout, with_absent
from content_market.readers.opening import container, open_text
from content_market.readers.parquet import parquet_batches
from content_market.readers.rds import rds_batches
from content_market.readers.sheets import workbook_batches


def read_table(
    path: Path,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] | None = None,
    line: str | None = None,
) -> pl.DataFrame:
    """A CSV, TSV, xlsx, Parquet or JSON table, with lower-case names and trimmed text columns.

    Empty cells and absent `optional` columns are null, and other columns are kept. `aliases` lists
    other names for a column. `line` names a column to add, with each row's place in the file.
    """
    layout = Layout(required, optional, aliases or {})
    frame = whole_table(table_batches(Path(path), layout), layout, path)
    return frame.rename({RECORD: line}) if line else frame.drop(RECORD)


def read_lines(path: Path) -> list[str]:
    """Every line of a text file, empty ones too, so that line numbers hold."""
    with open_text(Path(path)) as stream:
        return [line.rstrip("\r\n") for line in stream]


def table_batches(
    path: Path, layout: Layout, encoding: str | None = None, size: int | None = None
) -> Iterator[pl.DataFrame]:
    """Text columns under the file's own names, with `RECORD` and `PROBLEM`.

    `size` is the bytes of text in a batch, where fewer than usual are wanted.
    """
    match container(path):
        case "xlsx":
            return workbook_batches(path, layout)
        case "parquet":
            return parquet_batches(path, layout)
        case "rds":
            return rds_batches(path, layout)
        case "json":
            return json_batches(json_records(path, str(path), size))
        case _:
            return csv_batches(path, layout, encoding, size)


def json_batches(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """One source's JSON records as a table."""
    for records in batches:
        if records.height:
            yield flat_columns(without_wrappers(without_half_characters(records))).drop(
                SOURCE, DETAIL
            )


def whole_table(batches: Iterable[pl.DataFrame], layout: Layout, source: object) -> pl.DataFrame:
    """A table in which any bad row is an error: trimmed, under our names, and with `RECORD`."""
    empty = pl.DataFrame(
        schema={**dict.fromkeys([*layout.required, PROBLEM], pl.String), RECORD: pl.Int64}
    )
    frame = pl.concat(list(batches) or [empty], how="diagonal")
    if (bad := frame.filter(pl.col(PROBLEM).is_not_null())).height:
        raise UserError(f"{source}, line {bad[RECORD][0]}: {bad[PROBLEM][0]}. Mend or remove it.")
    layout.check(frame.drop(RECORD, PROBLEM).columns, source)
    frame = with_absent(layout.rename(frame.drop(PROBLEM)), layout.optional)
    return frame.with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
