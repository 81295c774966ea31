"""Topics as the cubes of a grid over the first principal components."""

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.settings.topics import MOST_TOPICS
from content_market.topics.geometry import principal_axes
from content_market.topics.partition import Partition
from content_market.topics.sample import Sample

_SIDES = np.geomspace(2, 0.02, 120)


def pca_grid(sample: Sample, topics: int, *, components: int, side: float | None) -> Partition:
    """Each cube that holds a text is a topic. Without a `side`, about `topics` of them do.

    A point is nearer to its own cube's centre than to any other's, so the centres are the rule.
    """
    mean, axes = principal_axes(sample.vectors, components)
    if side is None:
        points = (sample.vectors - mean) @ axes
        side = float(min(_SIDES, key=lambda side: abs(len(_cubes(points, side)) - topics)))
    cubes = pl.concat(_cubes((batch - mean) @ axes, side) for batch in sample.population())
    cubes = cubes.unique().sort(pl.all())
    if len(cubes) > 3 * MOST_TOPICS:
        raise UserError(
            f"A grid of side {side:.2g} in {components} components has {len(cubes):,} non-empty "
            "cubes, too many to be topics. Raise `grid_side` or lower `grid_components`."
        )
    return Partition.around((mean + (cubes.to_numpy() + 0.5) * side @ axes.T).astype(np.float32))


def _cubes(points: np.ndarray, side: float) -> pl.DataFrame:
    return pl.from_numpy(np.floor(points / side).astype(np.int32), orient="row").unique()
