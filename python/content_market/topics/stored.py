"""A partition as rows of `market.duckdb`, and back again for `topics_from`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from content_market.encoders import Vectors
from content_market.encoders.earlier import read_earlier
from content_market.topics.fit import TopicFit, place_texts
from content_market.topics.partition import Partition

_TOPICS = """
    select topic_id, kind, is_overlay, label as name, parent_topic_id, radius, stability
    from dim_topics
    where kind in ('topic', 'narrow', 'broad')
    order by topic_id
"""
_CENTRES = """
    select
        centre_id, parent_centre_id, topic_id, radius,
        list(centre order by dimension) as centre,
        list(middle order by dimension) as middle
    from dim_topic_centres
    group by all
    order by centre_id
"""


def centre_rows(partition: Partition) -> list[pl.DataFrame]:
    """The broad centres, if any, come first, so that a parent's place is its `centre_id`."""
    frames: list[pl.DataFrame] = []
    for level in reversed(partition.levels):
        columns = {
            "centre_id": sum(map(len, frames)) + np.arange(len(level.centres)),
            "parent_centre_id": level.parents,
            "topic_id": level.topics,
            "radius": level.radii,
            "centre": level.centres,
            "middle": level.middles,
        }
        frames.append(pl.DataFrame(columns))
    return frames


def stored_partition(path: Path) -> Partition:
    """The rule by which an earlier build placed its texts."""
    centres, is_narrow = read_earlier(path, _CENTRES), pl.col("parent_centre_id").is_not_null()
    partition = _partition(centres.filter(~is_narrow))
    if len(narrow := centres.filter(is_narrow)):
        parents = narrow["parent_centre_id"].to_numpy()
        partition = replace(_partition(narrow), broad=partition, parents=parents)
    return partition


def stored_dimensions(path: Path) -> int:
    return read_earlier(path, "select max(dimension) from dim_topic_centres").item()


def reuse_topics(path: Path, vectors: Vectors, ray_address: str | None = None) -> TopicFit:
    """Place this build's texts in the topics of an earlier one."""
    topics, partition = read_earlier(path, _TOPICS), stored_partition(path)
    tested_ids = topics.filter(~pl.col("is_overlay"))["topic_id"].to_numpy()
    placed = place_texts(
        vectors,
        {
            "main" if np.isin(level.topics, tested_ids).any() else "overlay": level
            for level in partition.levels
        },
        ray_address,
    )
    return TopicFit(topics, partition, placed.pop("main"), list(placed.values()))


def _partition(centres: pl.DataFrame) -> Partition:
    points, middles = (
        np.array(centres[name].to_list(), np.float32) for name in ("centre", "middle")
    )
    return Partition(points, centres["topic_id"].to_numpy(), middles, centres["radius"].to_numpy())
