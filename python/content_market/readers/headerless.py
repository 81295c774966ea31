"""Reads tables whose columns are known by their order. The last one takes the rest of the line."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.delimited import SEPARATORS
from content_market.readers.tables import read_lines

Row = tuple[int, list[str]]


def read_headerless(path: Path, columns: Sequence[str]) -> pl.DataFrame:
    """Lines of `columns`, without quoting."""
    lines = pl.Series(read_lines(path), dtype=pl.String).to_frame("line").with_row_index(offset=1)
    lines = lines.filter(pl.col("line").str.strip_chars() != "")
    separator = _separator(lines["line"], columns, f"\t{SEPARATORS} ")
    cells = lines["line"].str.splitn(separator, len(columns)).struct.rename_fields(columns)
    frame = cells.struct.unnest().select(pl.all().str.strip_chars())
    if (short := lines.filter(frame[columns[-1]].is_null())).height:
        raise UserError(
            f"{path}, line {short['index'][0]}, has too few columns. "
            f"Each line needs {', '.join(columns)}, with tabs between them."
        )
    return frame


def quoted_rows(path: Path, columns: Sequence[str]) -> Iterator[Row]:
    """The line and the cells of each row of CSV that is not empty. A row may be too short."""
    lines, last = read_lines(path), len(columns) - 1
    top = pl.Series(lines[: 2 * limits.ROWS_ABOVE_HEADER], dtype=pl.String)
    separator = _separator(top, columns, f"\t{SEPARATORS}")
    texts = (f"{line}\n" for line in lines)
    is_spaced = any(line.partition(separator)[2].startswith(" ") for line in lines[:1])
    reader = csv.reader(texts, delimiter=separator, strict=True, skipinitialspace=is_spaced)
    line = 1
    try:
        for cells in reader:
            while len(cells) > len(columns) and not cells[-1]:
                cells.pop()
            if len(cells) > len(columns):
                cells[last:] = [separator.join(cells[last:])]
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line}, is not CSV ({error}). Put a text that has quotes inside quotes, "
            "and double its own."
        ) from None


def _separator(lines: pl.Series, columns: Sequence[str], marks: str) -> str:
    """The mark that fills the most cells. Of equals, it is the first."""

    def filled(mark: str) -> int:
        return int(lines.str.count_matches(mark, literal=True).clip(0, len(columns) - 1).sum())

    return max(marks, key=filled)
