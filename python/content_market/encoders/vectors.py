"""The vectors of one build's texts, read from disk a little at a time."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from content_market.encoders.cache import STORED, VectorCache
from content_market.encoders.catalogue import MULTILINGUAL, Recipe
from content_market.encoders.interface import Matrix, unit_length

# The file is mapped this many rows at a time, since mapped pages count as the process's memory.
_WINDOW = 65_536


class Vectors:
    """Unit vectors by `text_id`. A text that the encoder could not read has a row of zeros."""

    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "build.json").read_bytes())
        self.dimensions: int = about["dimensions"]
        self._recipe = Recipe(**about["recipe"])
        self._file = folder / "vectors"
        self._rows = np.load(folder / "rows.npy")

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def is_multilingual(self) -> bool:
        """Whether they are of the model that `auto` chooses for posts in other languages."""
        recipe = self._recipe
        return (recipe.base if recipe.encoder == "auto" else recipe.encoder) == MULTILINGUAL

    def take(self, text_ids: ArrayLike) -> Matrix:
        """The vectors of these texts, in this order."""
        rows = self._rows[np.asarray(text_ids, dtype=np.int64)]
        vectors = np.empty((len(rows), self.dimensions), dtype=np.float32)
        order = np.argsort(rows, kind="stable")
        windows, starts = np.unique(rows[order] // _WINDOW, return_index=True)
        for window, places in zip(windows, np.split(order, starts)[1:], strict=True):
            vectors[places] = unit_length(self._read(int(window) * _WINDOW, rows[places]))
        return vectors

    def batches(self, size: int = 16_384) -> Iterator[tuple[int, Matrix]]:
        """Every vector in order, as the first `text_id` of a batch and the batch."""
        for first in range(0, len(self), size):
            yield first, self.take(np.arange(first, min(first + size, len(self))))

    def embed(self, texts: Sequence[str]) -> Matrix:
        """Vectors for other texts, such as a topic's phrase, from the same encoder."""
        return self._recipe.embed(texts)

    def _read(self, first: int, ascending_rows: NDArray[np.int64]) -> np.ndarray:
        offset = first * self.dimensions * STORED.itemsize
        shape = (int(ascending_rows[-1]) + 1 - first, self.dimensions)
        return np.memmap(self._file, STORED, "r", offset, shape)[ascending_rows - first]


def open_vectors(path: str | Path) -> Vectors:
    """The vectors at the `path` that `int_vectors` gives."""
    return Vectors(Path(path))


def write_index(cache: VectorCache, rows: NDArray[np.int64], recipe: Recipe) -> None:
    """Record which row of the cache belongs to each `text_id` of this build."""
    np.save(cache.folder / "rows.npy", rows)
    about = {"dimensions": cache.dimensions, "recipe": asdict(recipe)}
    (cache.folder / "build.json").write_text(json.dumps(about))
