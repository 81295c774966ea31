"""From a community's posts to the pair of series that one test compares."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from content_market.leads.pair import Pair


class Series(NamedTuple):
    """One group's `supply` or `demand`. With the measure `outside` it holds no posts."""

    group: str
    measure: str

    @property
    def holds(self) -> pl.Expr:
        is_measure = pl.lit(False) if self.measure == "outside" else pl.col(f"is_{self.measure}")
        return pl.col("group").eq_missing(self.group) & is_measure

    @property
    def is_retweeted(self) -> pl.Expr:
        """Whether a post passes on one of this series."""
        return pl.col("parent_group").eq_missing(self.group) & pl.lit(self.measure == "supply")


@dataclass(frozen=True)
class Contest:
    """Two series among some posts.

    `posts` has the columns of a `Pair` but for `is_effect`, those that `Series` reads, and
    `is_observed`. `echo_delay` is null unless a post retweets an observed post of a member.
    """

    posts: pl.LazyFrame
    cause: Series
    effect: Series
    keeps_echo: bool = False

    def pair(self) -> Pair:
        """An echo that is not kept, or whose parent is not known, is left out."""
        cause, effect = self.cause, self.effect
        # A post that is both the supply and the demand of its group counts as demand.
        is_effect = effect.holds if effect.measure == "demand" else effect.holds & ~cause.holds
        is_echo = pl.when(is_effect).then(cause.is_retweeted).otherwise(effect.is_retweeted)
        delay = pl.col("echo_delay") if self.keeps_echo else pl.lit(None, pl.Int64)
        columns = (
            self.posts.filter(cause.holds | effect.holds, "is_observed")
            .select(
                *("time", "account", "topic", "story", "position"),
                is_effect=is_effect,
                echo_delay=pl.when(is_echo).then(delay).otherwise(0),
            )
            .drop_nulls()
            .collect()
        )
        arrays: dict[str, Any] = {each.name: each.to_numpy(writable=True) for each in columns}
        return Pair(**arrays)

    def counts(self, topics: int, buckets: int) -> np.ndarray:
        """(series, topic, bucket): the two series as they are published, by the posts' `bucket`."""
        cells = (
            self.posts.drop_nulls("topic")
            .group_by("topic", "bucket")
            .agg(cause=self.cause.holds.sum(), effect=self.effect.holds.sum())
            .collect()
        )
        counts = np.zeros((2, topics, buckets))
        counts[:, cells["topic"], cells["bucket"]] = cells.select("cause", "effect").to_numpy().T
        return counts
