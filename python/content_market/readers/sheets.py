"""Turns rows of cells, from CSV or a spreadsheet, into batches of text columns."""

import io
import itertools
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.names import CUT_LINE, PROBLEM, RECORD, Layout, normal_name, unused
from content_market.readers.opening import open_bytes

Row = tuple[int, list[str]]  # The number of its first line, and its cells.


def workbook_batches(path: Path, layout: Layout) -> Iterator[pl.DataFrame]:
    """The rows of every sheet that has the required columns."""
    sheets = [(rows, find_header(rows, layout)) for rows in _workbook_sheets(path)]
    headers = [header for _, (_, header) in sheets]
    best = max(headers, key=lambda header: fit(header, layout), default=[])
    for rows, _ in sheets if layout.missing(best) else []:
        refuse_late_header(rows[: limits.ROWS_SEARCHED], layout, path)
    layout.check(best, path)
    for rows, (line, header) in sheets:
        try:
            layout.check(header, f"A sheet of {path}")
        except UserError as error:
            if len({*layout.match(header).values()} & {*layout.required}) > 2:
                raise error from None
            continue
        yield from row_batches(iter(rows[line:]), header, path)


def fit(cells: Sequence[str], layout: Layout) -> tuple[int, ...]:
    """How much a row looks like the header: wanted columns first, then filled cells."""
    # R and pandas leave the name of their first column empty.
    filled = any(cells) + sum(map(bool, cells[1:]))
    return -len(layout.missing(cells)), len(layout.match(cells)), filled


def find_header(rows: Iterable[Row], layout: Layout) -> Row:
    """The first row with the required columns, or else the nearest thing to one."""
    top = []
    for row in itertools.islice(rows, limits.ROWS_ABOVE_HEADER + 1):
        if layout.required and not layout.missing(row[1]):
            return row
        top.append(row)
    return max(top, key=lambda row: fit(row[1], layout), default=(1, []))


def refuse_late_header(rows: Iterable[Row], layout: Layout, path: Path) -> None:
    """Raise if the header is among these rows, which lie too far down."""
    for line, cells in rows:
        if len(cells) > 1 and not layout.missing(cells):
            raise UserError(
                f"{path} has its header on line {line}, past the limit of "
                f"{limits.ROWS_ABOVE_HEADER} rows above it. Remove the {line - 1} lines before it."
            )


def row_batches(rows: Iterator[Row], header: list[str], path: Path) -> Iterator[pl.DataFrame]:
    """The rows as frames. There is always one, so that a table with no rows keeps its columns."""
    width, size = len(header), limits.BATCH_CELLS // max(len(header), 10)
    while True:
        batch = list(itertools.islice(rows, size))
        cells = pl.Series(pa.array([cells for _, cells in batch], pa.list_(pa.large_string())))
        columns = [cells.list.get(place, null_on_oob=True) for place in range(width)]
        columns.append(cells.list.slice(width).list.join(""))
        lines = pl.Series([line for line, _ in batch], dtype=pl.Int64)
        yield under_header(columns, lines, header, path)
        if len(batch) < size:
            return


def under_header(
    columns: Sequence[pl.Series], lines: pl.Series, header: list[str], path: Path
) -> pl.DataFrame:
    """Name the columns, and drop empty rows.

    The last column holds any cells past the header, or `CUT_LINE` for a row that was cut short.
    """
    names = column_names(header, path)
    frame = pl.DataFrame(dict(zip([*names, PROBLEM, RECORD], [*columns, lines], strict=True)))
    cells = [pl.nth(place).fill_null("") for place in range(len(columns))]
    is_filled = [cell.str.strip_chars_start() != "" for cell in cells]
    # Files joined end to end repeat their header.
    is_header = pl.all_horizontal(cell == name for cell, name in zip(cells, header, strict=False))
    # Most tables have neither, which one column shows.
    if frame.select((~is_filled[0] | (cells[0] == "".join(header[:1]))).any()).item():
        frame = frame.filter(pl.any_horizontal(is_filled), ~is_header)
    return frame.with_columns(
        pl.when(cells[-1] == CUT_LINE)
        .then(PROBLEM)
        .when(is_filled[-1])
        .then(pl.lit("more cells than columns"))
        .alias(PROBLEM)
    )


def column_names(header: Sequence[str], path: Path | str) -> list[str]:
    """Normal names. One that is empty or repeated gains its place."""
    if len(header) > limits.COLUMNS:
        raise UserError(f"{path} is past the limit of {limits.COLUMNS:,} columns. Remove some.")
    names: list[str] = []
    for place, name in enumerate(map(normal_name, header), 1):
        placed = unused(f"{name or 'column'}_{place}", names)
        names.append(placed if not name or name in names else name)
    return names


def _workbook_sheets(path: Path) -> list[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read(limits.WORKBOOK_BYTES))
    try:
        if zipfile.is_zipfile(content):
            _check_size(zipfile.ZipFile(content), path)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
        tables = [sheet.to_python(skip_empty_area=False) for sheet in sheets]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise UserError(f"{path} is not a readable workbook ({error}). Save it again.") from None
    return [list(enumerate((list(map(_cell, row)) for row in rows), 1)) for rows in tables]


def _check_size(book: zipfile.ZipFile, path: Path) -> None:
    """A sheet is held whole, empty cells too, so one far-off cell could fill the memory."""
    cells = 0
    for name in book.namelist():
        with book.open(name) as part:
            corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', part.read(4096))
        if corner:
            width = sum((code - 64) * 26**power for power, code in enumerate(corner[1][::-1]))
            cells += width * int(corner[2])
    size = sum(part.file_size for part in book.infolist())
    if cells > limits.WORKBOOK_CELLS or size > limits.WORKBOOK_BYTES:
        raise UserError(
            f"{path} is past the limit of {limits.WORKBOOK_CELLS:,} cells or "
            f"{limits.WORKBOOK_BYTES:,} unpacked bytes. Save the table as CSV."
        )


def _cell(value: Any) -> str:
    if type(value) is str:
        return value
    # Spreadsheets keep 15 digits. A longer number shows its exponent, and so its rounding.
    if isinstance(value, float | int) and not isinstance(value, bool) and value % 1 == 0:
        return str(int(value)) if abs(value) < 1e15 else f"{value:.14E}"
    return str(value).lower() if isinstance(value, bool) else str(value)
