"""Remove from the output folder's caches what came from texts that are gone."""

import numpy as np
import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.workspace import VECTORS, remove
from content_market.encoders.cache import HASH, VectorCache, as_hashes
from content_market.settings import Settings


def forget_other_texts(texts: DuckDBPyRelation, settings: Settings) -> pl.DataFrame:
    """Keep only the vectors of these `text_hash`es, for every encoder. Says how many went."""
    root, forgotten = settings.work_folder / VECTORS, 0
    if root.is_file():
        remove(root)
    if entries := sorted(root.glob("*")):
        batches = texts.filter("text_hash is not null").select("text_hash").to_arrow_reader(65_536)
        parts = [as_hashes(pl.DataFrame(batch)["text_hash"]) for batch in batches]
        wanted = np.concatenate([np.empty(0, HASH), *parts])
    trains = "market" in settings.analyses and settings.encoder == "tweet2vec"
    for path in entries:
        if path.is_dir() and not path.suffix:
            cache = VectorCache(path)
            is_kept = np.isin(cache.hashes(), wanted)
            forgotten += int((~is_kept).sum())
            if is_kept.any():
                cache.keep(is_kept)
                continue
        if not (trains and path.suffix == ".tweet2vec"):
            remove(path)
    return pl.DataFrame({"forgotten": [forgotten]})
