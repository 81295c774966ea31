"""Vectors on disk, keyed by text, so that each text is embedded once and a killed build resumes.

A cache is two files: `vectors` (rows of float16) and `hashes` (each row's 16-byte text hash). A row
counts once its hash is written, which happens after the row is safely on disk.
"""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from content_market.common.errors import UserError
from content_market.common.workspace import remove
from content_market.encoders.interface import Matrix

# Rounding a unit vector to float16 moves it by less than 1e-7 in cosine, and halves the disk.
STORED = np.dtype("<f2")
HASH = np.dtype("S16")
# It moves the square of its length by at most this.
_ROUNDING = 2**-10
_ROWS_AT_ONCE = 16_384


def as_hashes(hex_digests: pl.Series) -> NDArray[np.bytes_]:
    """MD5 digests, from their hexadecimal spelling."""
    return np.frombuffer(bytes.fromhex(hex_digests.str.join().item()), dtype=HASH)


class VectorCache:
    """The vectors that one revision of one encoder has made, at one precision."""

    def __init__(self, folder: Path) -> None:
        """Open the folder, and cut its files back to the rows that are whole in both."""
        self.folder = folder
        if not all((folder / name).is_file() for name in ("vectors", "hashes", "dimensions")):
            remove(folder)
            folder.mkdir(parents=True)
            for name in ("vectors", "hashes", "dimensions"):
                (folder / name).touch()
        written = (folder / "dimensions").read_bytes()
        self.dimensions = int(written) if written.isdigit() else 0
        stored = (folder / "vectors").stat().st_size
        self._cut(min(len(self), stored // self._row_bytes) if self.dimensions else 0)

    @classmethod
    def of(cls, root: Path, revision: str, precision: str) -> Self:
        return cls(root / hashlib.sha256(f"{revision} {precision}".encode()).hexdigest()[:16])

    def __len__(self) -> int:
        return (self.folder / "hashes").stat().st_size // HASH.itemsize

    def hashes(self) -> NDArray[np.bytes_]:
        return np.fromfile(self.folder / "hashes", dtype=HASH, count=len(self))

    def find(self, hashes: NDArray[np.bytes_]) -> NDArray[np.int64]:
        """The row of each hash, or -1."""
        known = self.hashes()
        if not len(known):
            return np.full(len(hashes), -1)
        order = np.argsort(known, kind="stable")
        rows = order[np.searchsorted(known, hashes, sorter=order).clip(max=len(known) - 1)]
        return np.where(known[rows] == hashes, rows, -1)

    def append(self, hashes: NDArray[np.bytes_], vectors: Matrix) -> None:
        """Add rows that have unit length, or are zero."""
        dimensions = vectors.shape[1]
        if len(self) == 0:
            (self.folder / "dimensions").write_text(str(dimensions))
            self.dimensions = dimensions
        elif dimensions != self.dimensions:
            raise UserError(
                f"The encoder gave vectors of {self.dimensions} numbers and then of {dimensions}."
                " All must have one length."
            )
        rows = vectors.astype(STORED)
        # The sign tells a text that the encoder cannot read from a stretch that the disk has lost.
        rows[~rows.any(axis=1)] = -0.0
        for name, values in (("vectors", rows), ("hashes", hashes)):
            with (self.folder / name).open("ab") as file:
                file.write(values.tobytes())
                file.flush()
                os.fsync(file.fileno())

    def drop_damaged(self) -> None:
        """Forget the rows that `append` cannot have written."""
        is_sound = np.empty(len(self), dtype=bool)
        for places, rows in self._batches():
            wide = rows.astype(np.float32)
            with np.errstate(invalid="ignore"):
                squares = np.einsum("ij,ij->i", wide, wide)
            is_unread = (squares == 0) & np.signbit(wide).all(axis=1)
            is_sound[places] = (np.abs(squares - 1) <= 2 * _ROUNDING) | is_unread
        self.keep(is_sound)

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        """Rewrite the cache without the other rows. A kill leaves it whole, or else gone."""
        if is_kept.all():
            return
        remove(self.folder.with_suffix(".draft"))
        draft, hashes = VectorCache(self.folder.with_suffix(".draft")), self.hashes()
        for places, rows in self._batches():
            draft.append(hashes[places][is_kept[places]], rows[is_kept[places]])
        remove(self.folder)
        draft.folder.replace(self.folder)
        self._cut(len(self))

    def clear(self) -> None:
        """Forget every row."""
        self._cut(0)

    @property
    def _row_bytes(self) -> int:
        return self.dimensions * STORED.itemsize

    def _cut(self, rows: int) -> None:
        os.truncate(self.folder / "hashes", rows * HASH.itemsize)
        os.truncate(self.folder / "vectors", rows * self._row_bytes)
        self.dimensions *= rows > 0

    def _batches(self) -> Iterator[tuple[slice, np.ndarray]]:
        with (self.folder / "vectors").open("rb") as file:
            for first in range(0, len(self), _ROWS_AT_ONCE):
                rows = np.fromfile(file, STORED, _ROWS_AT_ONCE * self.dimensions)
                yield slice(first, first + _ROWS_AT_ONCE), rows.reshape(-1, self.dimensions)
