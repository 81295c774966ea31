"""Fit topics on a sample, then stream every text past them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from content_market.common.batches import map_batches
from content_market.common.progress import progress_bar
from content_market.encoders import Vectors
from content_market.encoders.interface import Matrix
from content_market.settings import Settings
from content_market.topics.clusterings import cluster, tested_level
from content_market.topics.count import choose_count
from content_market.topics.geometry import Ids
from content_market.topics.level import Level
from content_market.topics.partition import Partition
from content_market.topics.sample import Sample
from content_market.topics.stability import stabilities


@dataclass(frozen=True)
class TopicFit:
    """Topics, the rule that places texts in them, and where it placed each text."""

    topics: pl.DataFrame
    partition: Partition
    texts: pl.DataFrame
    overlay_texts: list[pl.DataFrame]


def fit_topics(
    vectors: Vectors, settings: Settings, *, posts: Ids, scarcest: pl.DataFrame | None = None
) -> TopicFit | None:
    """Topics numbered from the one with most `posts`, or None if there is no text to fit.

    `scarcest` samples the sparsest series to be tested, as `text_id` and `weight`.
    """
    sample = Sample.of(vectors)
    if not len(sample):
        return None
    count = settings.topics
    if count == "auto":
        scarce_vectors = vectors.take([] if scarcest is None else scarcest["text_id"].sort())
        weight = 0 if scarcest is None else max(scarcest["weight"], default=0)
        count = choose_count(sample.tree(settings.seed), scarce_vectors, weight)
    partition = cluster(sample, count, settings)
    tested = tested_level(partition, settings)
    rules = {"main" if level is tested else "overlay": level for level in partition.levels}
    stability = dict(zip(rules, stabilities(sample, partition, count, settings), strict=True))
    others = _other_sets(sample, len(np.unique(tested.topics)), settings)
    placed = place_texts(vectors, rules | others, settings.ray_address)

    def numbered(name: str, first_id: int) -> Level:
        return Level.numbered(
            rules[name], placed[name], posts=posts, stability=stability[name], first_id=first_id
        )

    main = numbered("main", 0)
    texts = main.texts.with_columns(**{name: placed[name]["topic_id"] for name in others})
    if "overlay" not in rules:
        topics = main.topics.with_columns(kind=pl.lit("topic"), is_overlay=False)
        return TopicFit(topics, main.partition, texts, [])
    overlay = numbered("overlay", len(main.topics))
    narrow, broad = (main, overlay) if tested is partition else (overlay, main)
    is_overlay = pl.col("topic_id") >= len(main.topics)
    topics = _nested_topics(narrow, broad).with_columns(is_overlay=is_overlay)
    return TopicFit(
        topics, replace(narrow.partition, broad=broad.partition), texts, [overlay.texts]
    )


def place_texts(
    vectors: Vectors, rules: Mapping[str, Partition], ray_address: str | None
) -> dict[str, pl.DataFrame]:
    """Under each rule, every text's topic and distance, in one pass over the vectors."""
    topics = {name: np.empty(len(vectors), dtype=np.int32) for name in rules}
    distances = {name: np.empty(len(vectors), dtype=np.float32) for name in rules}
    place = partial(_place_batch, rules)
    with progress_bar("Assigning topics", total=len(vectors), unit="texts") as progress:
        for rows, placed in map_batches(place, vectors.batches(), ray_address=ray_address):
            for name in rules:
                topics[name][rows], distances[name][rows] = placed[name]
            progress.update(rows.stop - rows.start)
    text_ids = pl.int_range(len(vectors), eager=True)
    return {
        name: pl.DataFrame(
            {"text_id": text_ids, "topic_id": topics[name], "distance": distances[name]}
        )
        for name in rules
    }


def _place_batch(
    rules: Mapping[str, Partition], batch: tuple[int, Matrix]
) -> tuple[slice, dict[str, tuple[Ids, Matrix]]]:
    first, vectors = batch
    # Cuts of one tree share their centres, and so the search among them.
    searched: dict[int, Ids] = {}
    placed = {}
    for name, rule in rules.items():
        if id(rule.centres) not in searched:
            searched[id(rule.centres)] = rule.nearest_centres(vectors)
        placed[name] = rule.place(vectors, searched[id(rule.centres)])
    return slice(first, first + len(vectors)), placed


def _other_sets(sample: Sample, count: int, settings: Settings) -> dict[str, Partition]:
    """Other ways to divide the same texts, on which the verdicts are checked."""
    settings = settings.model_copy(update={"grid_side": "auto"})
    plans = {"half": (count // 2, settings), "double": (count * 2, settings)}
    if settings.clustering != "pca_grid":
        plans["other_seed"] = (count, settings.model_copy(update={"seed": settings.seed + 1}))
    return {
        name: tested_level(cluster(sample, topics, plan), settings)
        for name, (topics, plan) in plans.items()
        if topics > 0
    }


def _nested_topics(narrow: Level, broad: Level) -> pl.DataFrame:
    parent_ids = broad.partition.topics[narrow.partition.parents]
    parents = dict(zip(narrow.partition.topics.tolist(), parent_ids.tolist(), strict=True))
    narrow_topics = narrow.topics.with_columns(
        kind=pl.lit("narrow"), parent_topic_id=pl.col("topic_id").replace_strict(parents)
    )
    return pl.concat(
        [narrow_topics, broad.topics.with_columns(kind=pl.lit("broad"))], how="diagonal"
    )
