"""Reads CSV and TSV as batches of text columns."""

import csv
import io
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

import polars as pl

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.names import CUT_LINE, Layout
from content_market.readers.opening import open_pieces, open_text, open_utf8
from content_market.readers.sheets import (
    Row,
    find_header,
    fit,
    refuse_late_header,
    row_batches,
    under_header,
)

SEPARATORS = ",;\t|"


def csv_batches(
    path: Path, layout: Layout, encoding: str | None = None, size: int | None = None
) -> Iterator[pl.DataFrame]:
    """The rows under the header. The separator is the one that shows the most wanted columns."""
    # A stray file in another encoding should be known for a stray.
    with open_text(path, encoding, errors="replace") as stream:
        lines = _lines(stream, path)
        top = list(itertools.islice(lines, limits.ROWS_ABOVE_HEADER + 1))
        headers = {}
        for mark in SEPARATORS:
            headers[mark] = find_header(_rows(top, mark, is_spaced=True), layout)
            if len(layout.required) > 1 and not layout.missing(headers[mark][1]):
                break
        separator = max(headers, key=lambda mark: fit(headers[mark][1], layout))
        line, header = headers[separator]
        if layout.missing(header):
            below = list(itertools.islice(lines, limits.ROWS_SEARCHED))
            for mark in SEPARATORS:
                rows = _rows(below, mark, is_spaced=True, line=len(top) + 1)
                refuse_late_header(rows, layout, path)
    layout.check(header, path)
    is_spaced = f"{separator} " in top[line - 1]
    line += sum(name.count("\n") for name in header) + 1

    with open_utf8(path, encoding) as stream:
        stream.read(len("".join(top[: line - 1]).encode())).decode()
        block = _block(stream, size)
        while block and not is_spaced and (regular := _regular(block, separator, len(header))):
            yield _regular_frame(regular, separator, header, line, path)
            line += block.count(b"\n")
            block = _block(stream, size)
        rest = io.TextIOWrapper(
            open_pieces(itertools.chain([block], iter(stream.read1, b""))), "utf-8", newline=""
        )
        rows = _rows(
            _lines(rest, path), separator, is_spaced=is_spaced, line=line, width=len(header)
        )
        yield from row_batches(rows, header, path)


def _block(stream: io.BufferedReader, size: int | None) -> bytes:
    """The next whole lines, up to the end of any quoted cell that is open."""
    pieces = [stream.read(size or limits.BATCH_BYTES), stream.readline(limits.RECORD_BYTES)]
    quotes = sum(piece.count(b'"') for piece in pieces)
    while quotes % 2 and len(pieces) < 1000 and (line := stream.readline(limits.CELL_CHARACTERS)):
        pieces.append(line)
        quotes += line.count(b'"')
    return b"".join(pieces)


def _regular(block: bytes, separator: str, width: int) -> bytes | None:
    """The block as RFC 4180, if it is that or Spark's kind, whose quotes a backslash escapes."""
    if _is_regular(block, separator, width):
        return block
    doubled = block.replace(b'\\"', b'""')
    return doubled if doubled != block and _is_regular(doubled, separator, width) else None


def _is_regular(block: bytes, separator: str, width: int) -> bool:
    """Whether the block follows RFC 4180, with rows that are empty or as wide as the header.

    Polars reads such text many times faster than `csv` does, but guesses at any other.
    """
    mark = pl.escape_regex(separator)
    # Quotes around a tab may be two stray ones, in a file without quoting.
    quoted = '[^"\t]' if separator == "\t" else '[^"]'
    cell = f'(?:"(?:{quoted}|"")*"|[^"{mark}\r\n]*)'
    row = f"(?:{cell}(?:{mark}{cell}){{{width - 1}}})?"
    if width > 200:  # The pattern would be too large.
        return False
    pattern = rf"\A(?:{row}\r?\n)*{row}\z"
    try:
        return pl.Series([block]).cast(pl.String).str.contains(pattern).item()
    except pl.exceptions.ComputeError:
        return False  # It is not UTF-8, which decoding it will report.


def _regular_frame(
    block: bytes, separator: str, header: list[str], line: int, path: Path
) -> pl.DataFrame:
    # Polars takes the width from the first line, so give it a full one, with a spare cell.
    first = separator.join(map(str, range(len(header) + 1))).encode()
    frame = pl.read_csv(first + b"\n" + block, separator=separator, infer_schema=False)
    longest = frame.select(pl.max_horizontal(pl.all().str.len_chars().max())).item()
    if (longest or 0) > limits.CELL_CHARACTERS:
        raise _too_long(path)
    height = pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True)).cast(pl.Int64) + 1
    lines = frame.select(height.cum_sum() - height + line).to_series()
    return under_header(frame.get_columns(), lines, header, path)


def _rows(
    lines: Iterable[str], separator: str, *, is_spaced: bool, line: int = 1, width: int = 0
) -> Iterator[Row]:
    """Each row with the number of its first line, from text with any quoting or none."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    unread, again, taken = iter(lines), deque[str](), list[str]()
    cut_row, has_short_rows = [*[""] * width, CUT_LINE], False

    def feed() -> Iterator[str]:
        while text := again.popleft() if again else next(unread, None):
            taken.append(text)
            yield text

    def is_unfinished() -> bool:
        return width > 0 and not taken[-1].endswith(("\n", "\r"))

    while True:
        reader = csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=is_spaced)
        try:
            for cells in reader:
                if len(taken) > 1 and width > 3 and all(t.count("\t") == width - 1 for t in taken):
                    raise csv.Error("two stray quotes have joined whole rows")
                # Some programs leave out the empty cells at the end of every row.
                if len(cells) < width and not has_short_rows and "".join(cells).strip():
                    cells, has_short_rows = cut_row if is_unfinished() else cells, True
                yield line, cells
                line += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            # Files without quoting hold texts that open a quote and never close it. Such a line
            # stands alone, and must not swallow the posts below it.
            cells = [
                re.sub(r'^"([^"]*)"\s*$', r"\1", cell)
                for cell in taken[0].rstrip("\r\n").split(separator)
            ]
            is_cut = "end of data" in str(error) and is_unfinished() and len(taken) == 1
            yield line, cut_row if is_cut and separator != "\t" else cells
            line += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _lines(stream: TextIO, path: Path) -> Iterator[str]:
    while line := stream.readline(limits.CELL_CHARACTERS):
        if len(line) == limits.CELL_CHARACTERS:
            raise _too_long(path)
        yield line


def _too_long(path: Path) -> UserError:
    return UserError(
        f"{path} has a row past the limit of {limits.CELL_CHARACTERS:,} characters. "
        "Check that the file is a table with one row a line."
    )
