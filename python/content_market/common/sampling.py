"""Random choices that depend on the seed alone. In SQL, the macro `random_order` makes them."""

import numpy as np
import polars as pl
from numpy.typing import NDArray


def shuffled(key: pl.Expr, seed: int) -> pl.Expr:
    """A sort key that depends on the values and the seed alone."""
    return key.hash(seed)


def sampled_rows(rows: int, most: int, chance: np.random.Generator) -> NDArray[np.int64]:
    """At most so many of the numbers below `rows`, in their order."""
    return np.sort(chance.permutation(rows)[:most])
