"""The pairs of accounts that write most alike."""

import numpy as np
import polars as pl
from scipy import sparse

_FEWEST_POSTS = 10
_DIMENSIONS = 4096
_NEIGHBOURS = 3
_MOST_PAIRS = 1000


def similar_pairs(totals: sparse.csr_array, posts: np.ndarray, seed: int) -> pl.DataFrame:
    """`author`, `other` and `similarity`: the cosine of how two totals differ from the usual.

    Totals are folded into a fixed width with random signs (a count sketch), which keeps cosines
    to within about 0.02.
    """
    authors = np.flatnonzero(posts >= _FEWEST_POSTS)
    schema = {"author": pl.Int32, "other": pl.Int32, "similarity": pl.Float64}
    # Two accounts alone differ from their mean in opposite ways, whatever they write.
    if len(authors) < 3:
        return pl.DataFrame(schema=schema)
    totals = totals[authors]
    # An n-gram that one account alone uses links nobody.
    is_shared = np.bincount(totals.indices, minlength=totals.shape[1]) > 1
    random = np.random.default_rng(seed)
    shared = np.flatnonzero(is_shared)
    signs = random.choice(np.array([-1, 1], np.float32), len(shared))
    places = (shared, random.integers(_DIMENSIONS, size=len(shared)))
    sketch = sparse.csr_array((signs, places), shape=(len(is_shared), _DIMENSIONS))
    vectors = _unit((totals @ sketch).toarray())
    vectors = _unit(vectors - vectors.mean(axis=0))

    pairs = []
    neighbours = min(_NEIGHBOURS, len(authors) - 1)
    for rows in np.array_split(np.arange(len(authors)), len(authors) // 1000 + 1):
        cosines = vectors[rows] @ vectors.T
        cosines[np.arange(len(rows)), rows] = -np.inf
        nearest = np.argpartition(-cosines, neighbours - 1, axis=1)[:, :neighbours]
        ends = np.sort([authors[rows].repeat(neighbours), authors[nearest.ravel()]], axis=0)
        found = np.take_along_axis(cosines, nearest, 1).ravel()
        pairs.append(pl.DataFrame([*ends, found], schema))
    return (
        pl.concat(pairs)
        .group_by("author", "other")
        .agg(pl.col("similarity").max().round(4))
        .sort(-pl.col("similarity"), "author", "other")
        .head(_MOST_PAIRS)
    )


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
