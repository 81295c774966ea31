"""Stories: the narrow subjects into which each topic is cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from content_market.common.progress import progress_bar
from content_market.encoders import Vectors
from content_market.encoders.interface import Matrix, unit_length
from content_market.topics.geometry import Ids, group_sums, nearest, renumbered

# On real posts, narrower stories show close answers better, and loose ones about as well.
TEXTS_IN_A_STORY = 5
# Past this many, a topic's stories grow instead, so that time grows no faster than the texts.
MOST_STORIES_IN_A_TOPIC = 1_500
_BATCH = 16_384


@dataclass(frozen=True)
class Stories:
    """The stories of one topic, as directions from its middle."""

    middle: Matrix
    centres: Matrix

    @classmethod
    def of(cls, vectors: Vectors, text_ids: Ids, seed: int) -> Self:
        """One round of spherical k-means: with clusters this small, more rounds change little.

        Text ids follow a hash, so the lowest are a random sample.
        """
        sample = vectors.take(np.sort(text_ids)[: TEXTS_IN_A_STORY * MOST_STORIES_IN_A_TOPIC])
        middle = sample.mean(axis=0)
        sample = unit_length(sample - middle)
        count = -(-len(sample) // TEXTS_IN_A_STORY)
        seeds = sample[np.random.default_rng(seed).choice(len(sample), count, replace=False)]
        return cls(middle, unit_length(group_sums(sample, renumbered(nearest(sample, seeds)))))

    def place(self, vectors: Matrix) -> Ids:
        return nearest(unit_length(vectors - self.middle), self.centres)


def find_stories(texts: pl.DataFrame, vectors: Vectors | None, seed: int) -> pl.DataFrame:
    """Each `text_id` with its `story_id`, from rows of `text_id`, `topic_id` and `posts`.

    Stories are numbered from the one with most posts. Without vectors there are none.
    """
    placed = [texts.clear().with_columns(story=pl.lit(0, pl.Int64))]
    if vectors is not None:
        placed += _placed(texts, vectors, seed)
    stories, story = pl.concat(placed), ("topic_id", "story")
    ids = (
        stories.group_by(story)
        .agg(pl.col("posts").sum())
        .sort("posts", *story, descending=[True, False, False])
        .select(*story, story_id=pl.int_range(pl.len(), dtype=pl.Int32))
    )
    return stories.join(ids, on=story).select("text_id", "topic_id", "story_id")


def _placed(texts: pl.DataFrame, vectors: Vectors, seed: int) -> Iterator[pl.DataFrame]:
    with progress_bar("Finding stories", total=len(texts), unit="texts") as progress:
        for topic in texts.sort("text_id").partition_by("topic_id"):
            stories = Stories.of(vectors, topic["text_id"].to_numpy(), seed)
            for batch in topic.iter_slices(_BATCH):
                yield batch.with_columns(story=stories.place(vectors.take(batch["text_id"])))
                progress.update(len(batch))
