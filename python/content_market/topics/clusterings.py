"""Every clustering, behind one signature."""

import pkgutil
from collections.abc import Callable
from math import ceil

import numpy as np

from content_market.common.errors import UserError
from content_market.encoders.interface import unit_length
from content_market.settings import Settings
from content_market.topics import kmeans
from content_market.topics.geometry import group_means, group_sums, renumbered
from content_market.topics.grid import pca_grid
from content_market.topics.partition import NO_TOPIC, Partition
from content_market.topics.sample import Sample

Clustering = Callable[[Sample, int, Settings], Partition]


def cluster(sample: Sample, topics: int, settings: Settings) -> Partition:
    """Fit the clustering that the settings name."""
    return _CLUSTERINGS.get(settings.clustering, _users_own)(sample, topics, settings)


def tested_level(partition: Partition, settings: Settings) -> Partition:
    return partition.broad if partition.broad and settings.topic_level == "broad" else partition


def _neighbours(sample: Sample, topics: int, settings: Settings) -> Partition:
    return sample.tree(settings.seed, topics).cut(topics)


def _kmeans(sample: Sample, topics: int, settings: Settings) -> Partition:
    return kmeans.kmeans(sample.vectors, topics, settings.seed)


def _fixed_radius(sample: Sample, topics: int, settings: Settings) -> Partition:
    return kmeans.fixed_radius(sample.vectors, topics, settings.seed)


def _recursive(sample: Sample, topics: int, settings: Settings) -> Partition:
    if settings.topic_level == "broad":
        return kmeans.recursive(sample.vectors, topics, topics * settings.subtopics, settings.seed)
    broad_topics = ceil(topics / settings.subtopics)
    return kmeans.recursive(sample.vectors, broad_topics, topics, settings.seed)


def _pca_grid(sample: Sample, topics: int, settings: Settings) -> Partition:
    side = None if settings.grid_side == "auto" else settings.grid_side
    return pca_grid(sample, topics, components=settings.grid_components, side=side)


def _users_own(sample: Sample, topics: int, settings: Settings) -> Partition:
    """The user's function labels the sample, and centres carry those labels to every other text."""
    function = pkgutil.resolve_name(settings.clustering)
    labels = np.asarray(function(sample.vectors, topics, settings.seed))
    if labels.shape != (len(sample),) or labels.dtype.kind not in "iu":
        raise UserError(
            f"The clustering {settings.clustering} must return one whole number for each of the "
            f"{len(sample):,} vectors, but returned {labels.dtype} in the shape {labels.shape}."
        )
    groups = renumbered(labels)
    cells, firsts, members = np.unique(
        groups * len(sample) + sample.tree(settings.seed).leaves,
        return_index=True,
        return_inverse=True,
    )
    return Partition(
        centres=unit_length(group_sums(sample.vectors, members)),
        topics=np.where(labels < 0, NO_TOPIC, groups)[firsts],
        middles=group_means(sample.vectors, groups)[groups[firsts]],
        radii=np.full(len(cells), np.inf, dtype=np.float32),
    )


_CLUSTERINGS: dict[str, Clustering] = {
    "neighbours": _neighbours,
    "kmeans": _kmeans,
    "fixed_radius": _fixed_radius,
    "recursive": _recursive,
    "pca_grid": _pca_grid,
}
