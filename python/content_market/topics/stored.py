"""A partition as rows of `market.duckdb`, and back again for `topics_from`."""

import json
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import polars as pl

from content_market.encoders import Vectors
from content_market.errors import UserError
from content_market.settings import Settings
from content_market.topics.fit import Fit, place_texts
from content_market.topics.partition import Partition

_FITTED_BY = ("clustering", "topics", "subtopics", "topic_level", "grid_components", "grid_side")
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


def earlier_encoder(path: Path) -> tuple[str, str]:
    """The name and revision of the encoder with which an earlier build made its topics."""
    if _read(path, "from dim_topic_centres limit 1").is_empty():
        raise UserError(
            f"`topics_from` names {path}, whose topics were given or empty, so it holds no rule "
            "for placing new posts. Name a build that found its topics by clustering."
        )
    return _read(path, "select encoder, encoder_revision from run_info").row(0)


def require_same_encoder(path: Path, name: str, revision: str) -> None:
    earlier_name, earlier_revision = earlier_encoder(path)
    if revision != earlier_revision:
        raise UserError(
            f"The topics in {path} were made with the encoder {earlier_name} (revision "
            f"{earlier_revision}), and this build uses {name} (revision {revision}). Their "
            "vectors cannot be compared. Set `encoder` to the earlier one."
        )


def require_same_clustering(path: Path, settings: Settings) -> None:
    """Nothing is fitted again, so a setting of the clustering can only repeat the earlier one."""
    earlier = json.loads(_read(path, "select settings from run_info").item())
    for name in settings.changed(_FITTED_BY):
        if getattr(settings, name) != earlier[name]:
            raise UserError(
                f"The setting `{name}` would do nothing: `topics_from` keeps the topics of {path}, "
                f"which were made with `{name}: {earlier[name]}`. Take one of the two out."
            )


def stored_partition(path: Path) -> Partition:
    """The rule by which an earlier build placed its texts."""
    centres, is_narrow = _read(path, _CENTRES), pl.col("parent_centre_id").is_not_null()
    partition = _partition(centres.filter(~is_narrow))
    if len(narrow := centres.filter(is_narrow)):
        parents = narrow["parent_centre_id"].to_numpy()
        partition = replace(_partition(narrow), broad=partition, parents=parents)
    return partition


def reuse_topics(path: Path, vectors: Vectors, ray_address: str | None = None) -> Fit:
    """Place this build's texts in the topics of an earlier one."""
    topics, partition = _read(path, _TOPICS), stored_partition(path)
    tested_ids = topics.filter(~pl.col("is_overlay"))["topic_id"].to_numpy()
    placed = place_texts(
        vectors,
        {
            "main" if np.isin(level.topics, tested_ids).any() else "overlay": level
            for level in partition.levels
        },
        ray_address,
    )
    return Fit(topics, partition, placed.pop("main"), list(placed.values()))


def _read(path: Path, query: str) -> pl.DataFrame:
    file = path / "market.duckdb" if path.is_dir() else path
    try:
        with duckdb.connect(file, read_only=True, config={"enable_external_access": False}) as db:
            return db.sql(query).pl()
    except duckdb.Error as error:
        raise UserError(
            f"`topics_from` cannot read topics from {file}: {str(error).splitlines()[0]} "
            "Name the market.duckdb of a build that ran the `market` analysis."
        ) from error


def _partition(centres: pl.DataFrame) -> Partition:
    points, middles = (
        np.array(centres[name].to_list(), np.float32) for name in ("centre", "middle")
    )
    return Partition(points, centres["topic_id"].to_numpy(), middles, centres["radius"].to_numpy())
