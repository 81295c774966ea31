"""Read word vectors in the formats of GloVe, word2vec (text and binary) and fastText (`.vec`)."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.encoders.interface import Matrix
from content_market.readers.opening import open_bytes, open_text, suffix

_LINES = 20_000


def read_word_vectors(path: Path) -> tuple[pl.Series, Matrix]:
    """The words, in the file's order, and a row for each."""
    parts = [_read_binary(path)] if suffix(path) == ".bin" else list(_read_text(path))
    if not parts:
        raise UserError(f"word_vectors: {path} holds no vectors.")
    return pl.concat([words for words, _ in parts]), np.concatenate([rows for _, rows in parts])


def _read_text(path: Path) -> Iterator[tuple[pl.Series, Matrix]]:
    dimensions, done = 0, 0
    with open_text(path) as stream:
        while lines := list(itertools.islice(stream, _LINES)):
            frame = pl.DataFrame({"text": lines}).with_row_index("line", offset=done + 1)
            done += len(lines)
            cells = pl.col("text").str.extract_all(r"[^ \t\r\n]+")
            frame = frame.select("line", cells=cells).filter(pl.col("cells").list.len() > 0)
            if not dimensions and frame.height:
                first = frame["cells"][0]
                # word2vec starts with the numbers of words and of dimensions; GloVe has no header.
                has_header = len(first) == 2 and first.str.contains(r"^\d+$").all()
                dimensions = int(first[1]) if has_header else max(len(first) - 1, 1)
                frame = frame[int(has_header) :]
            if frame.height:
                yield _parse(frame, dimensions, path)


def _parse(frame: pl.DataFrame, dimensions: int, path: Path) -> tuple[pl.Series, Matrix]:
    cells = frame["cells"]
    numbers = cells.list.tail(dimensions).cast(pl.List(pl.Float32), strict=False)
    is_finite = numbers.list.eval(pl.element().is_finite().fill_null(False)).list.all()
    is_bad = (cells.list.len() <= dimensions) | ~is_finite
    # A few of GloVe's words hold spaces, and match no token. If most do, line 1 misled us.
    is_long = cells.list.len() > dimensions + 1
    if is_long.sum() > len(cells) / 2:
        is_bad |= is_long
    if is_bad.any():
        raise UserError(
            f"word_vectors: {path}, line {frame['line'].filter(is_bad)[0]}, is not a word and "
            f"{dimensions} numbers with spaces between them. Mend or remove it."
        )
    return cells.filter(~is_long).list.first(), numbers.filter(~is_long).list.to_array(
        dimensions
    ).to_numpy()


def _read_binary(path: Path) -> tuple[pl.Series, Matrix]:
    with open_bytes(path) as stream:
        header, data = stream.readline(64), stream.read()
    words, rows, at = [], [], 0
    try:
        count, dimensions = map(int, header.split())
        for _ in range(count):
            space = data.index(b" ", at)
            words.append(data[at:space].strip().decode(errors="replace"))
            rows.append(np.frombuffer(data, "<f4", dimensions, space + 1))
            at = space + 1 + 4 * dimensions
        return pl.Series(words), np.stack(rows)
    except ValueError:
        raise UserError(
            f"word_vectors: {path} is not a whole word2vec binary file: word {len(rows) + 1} is "
            "cut or missing. For fastText, use the .vec file."
        ) from None
