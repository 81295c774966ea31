"""Embed a community's distinct texts, each once, into the cache of the output folder."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from duckdb import DuckDBPyRelation
from numpy.typing import NDArray

from content_market.common.batches import map_batches
from content_market.common.progress import progress_bar
from content_market.common.workspace import VECTORS
from content_market.encoders.cache import HASH, VectorCache, as_hashes
from content_market.encoders.catalogue import Recipe
from content_market.encoders.choice import choose_recipe
from content_market.encoders.earlier import require_same_clustering, require_same_encoder
from content_market.encoders.given import store_given
from content_market.encoders.interface import Encoder, unit_length
from content_market.encoders.vectors import write_index
from content_market.settings import Settings

_SUMMARY = {
    "path": pl.String,
    "encoder": pl.String,
    "revision": pl.String,
    "precision": pl.String,
    "dimensions": pl.Int32,
    "texts": pl.Int64,
    "embedded": pl.Int64,
    "note": pl.String,
}
_READ_ROWS = 65_536


def embed_community(
    texts: DuckDBPyRelation, posts: DuckDBPyRelation, settings: Settings
) -> pl.DataFrame:
    """Give every text a vector, and say in one row where they are and what made them."""
    if settings.clustering == "given" or len(texts) == 0:
        return _summary(texts=0, embedded=0)
    if settings.topics_from:
        require_same_clustering(settings.topics_from, settings)
    root = settings.work_folder / VECTORS
    if settings.encoder == "given":
        return _store_given(texts, posts, root, settings)
    recipe, note = choose_recipe(texts, settings)
    encoder = recipe.open()
    if settings.topics_from:
        require_same_encoder(settings.topics_from, encoder.name, encoder.revision)
    cache = VectorCache.of(root, encoder.revision, encoder.precision)
    cache.drop_damaged()
    hashes = np.empty(len(texts), dtype=HASH)
    for batch in _stream(texts.select("text_id, text_hash")):
        hashes[batch["text_id"].to_numpy()] = as_hashes(batch["text_hash"])
    is_new = cache.find(hashes) < 0
    if is_new.any():
        _embed_new(texts, is_new, encoder, cache, settings.ray_address)
    write_index(cache, cache.find(hashes), recipe)
    return _summary(
        path=str(cache.folder),
        encoder=encoder.name,
        revision=encoder.revision,
        precision=encoder.precision,
        dimensions=cache.dimensions,
        texts=len(hashes),
        embedded=int(is_new.sum()),
        note=note,
    )


def _store_given(
    texts: DuckDBPyRelation, posts: DuckDBPyRelation, root: Path, settings: Settings
) -> pl.DataFrame:
    cache, count = VectorCache.of(root, "given", "float32"), len(texts)
    rows, missing = store_given(
        posts, cache, texts=count, column=settings.vector_column, file=settings.vectors
    )
    write_index(cache, rows, Recipe("given"))
    revision = f"{cache.dimensions} dimensions"
    if settings.topics_from:
        require_same_encoder(settings.topics_from, "given", revision)
    note = f"{missing:,} of {count:,} texts have no given vector, so their posts have no topic."
    return _summary(
        path=str(cache.folder),
        encoder="given",
        revision=revision,
        precision="float32",
        dimensions=cache.dimensions,
        texts=count,
        embedded=0,
        note=note if missing else None,
    )


def _embed_new(
    texts: DuckDBPyRelation,
    is_new: NDArray[np.bool_],
    encoder: Encoder,
    cache: VectorCache,
    ray_address: str | None,
) -> None:
    awaited: deque[NDArray[np.bytes_]] = deque()

    def chunks() -> Iterator[list[str]]:
        for chunk in _new_chunks(texts, is_new, encoder.chunk):
            awaited.append(as_hashes(chunk["text_hash"]))
            yield chunk["text"].to_list()

    with progress_bar("Embedding", total=int(is_new.sum()), unit="texts") as progress:
        for vectors in map_batches(
            encoder.load(), chunks(), ray_address=ray_address, needs_gpu=encoder.needs_gpu
        ):
            hashes = awaited.popleft()
            cache.append(hashes, unit_length(vectors))
            progress.update(len(hashes))


def _new_chunks(
    texts: DuckDBPyRelation, is_new: NDArray[np.bool_], size: int
) -> Iterator[pl.DataFrame]:
    waiting = pl.DataFrame()
    for batch in _stream(texts.select("text_id, text_hash, text")):
        waiting = waiting.vstack(batch.filter(is_new[batch["text_id"].to_numpy()]))
        while len(waiting) >= size:
            yield waiting[:size]
            waiting = waiting[size:]
    if len(waiting):
        yield waiting


def _stream(relation: DuckDBPyRelation) -> Iterator[pl.DataFrame]:
    return map(pl.DataFrame, relation.to_arrow_reader(_READ_ROWS))


def _summary(**values: str | int | None) -> pl.DataFrame:
    return pl.DataFrame([{name: values.get(name) for name in _SUMMARY}], schema=_SUMMARY)
