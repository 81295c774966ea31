"""An outside series, such as news attention, and its pair with a group's posts."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import spsolve

from content_market.leads.frames import Tallies
from content_market.leads.pair import DAY, Pair

# Changes that are slower than a cycle of this many reaches are a trend, and show no order.
_TREND = 8


@dataclass(frozen=True)
class Outside:
    """`values` is (topic, period), with NaN for a gap. A series for all topics has one row."""

    start: int
    step: int
    values: np.ndarray
    is_by_topic: bool

    @classmethod
    def of(cls, rows: pl.DataFrame) -> Self:
        """From one series of `int_outside_series`."""
        time, step = rows["local_start"].dt.epoch("s").to_numpy(), rows["step_seconds"][0]
        topic, period = rows["topic_id"].fill_null(0).to_numpy(), (time - time.min()) // step
        values = np.full((topic.max() + 1, period.max() + 1), np.nan)
        values[topic, period] = rows["value"].to_numpy()
        return cls(int(time.min()), step, values, rows["topic_id"].count() > 0)

    @property
    def topics(self) -> np.ndarray:
        return np.flatnonzero(np.isfinite(self.values).any(axis=1))

    def period(self, time: np.ndarray) -> np.ndarray:
        return (time - self.start) // self.step

    def floor(self, time: np.ndarray) -> np.ndarray:
        return self.start + self.period(time) * self.step

    def has_topic(self, topic: np.ndarray) -> np.ndarray:
        return np.isin(topic, self.topics) | (not self.is_by_topic)

    def covers(self, topic: np.ndarray, time: np.ndarray) -> np.ndarray:
        period = self.period(time)
        covered = self.has_topic(topic) & (period >= 0) & (period < self.values.shape[1])
        row = topic[covered] * self.is_by_topic
        covered[covered] = np.isfinite(self.values[row, period[covered]])
        return covered

    def against(self, posts: Pair, is_seen: np.ndarray, reach: float, seed: int) -> Pair:
        """This series as the cause, and `posts` that it covers as the effect.

        `is_seen` says of each period whether posts were collected. With one topic or none, the
        pair compares volumes, and otherwise each topic's share.
        """
        topics = self.topics
        counts = np.zeros(self.values.shape)
        np.add.at(counts, (posts.topic * self.is_by_topic, self.period(posts.time)), 1)
        time = self.start + self.step * np.arange(len(is_seen))
        rows = [
            pl.DataFrame({"time": time, "amount": amount, "topic": topic, "is_effect": is_effect})
            for topic in topics
            for is_effect, amount in enumerate(
                _made_alike(
                    np.where(is_seen, self.values[topic], np.nan), counts[topic], time, reach
                )
            )
        ]
        tallies = Tallies.of(pl.concat(rows).cast({"is_effect": pl.Boolean}))
        return replace(tallies.pair(seed), step=self.step, is_volume=len(topics) == 1)


def by_name(rows: pl.DataFrame) -> dict[str, Outside]:
    """Every series of `int_outside_series`."""
    return {series["name"][0]: Outside.of(series) for series in rows.partition_by("name")}


def _made_alike(
    values: np.ndarray, counts: np.ndarray, time: np.ndarray, reach: float
) -> tuple[np.ndarray, np.ndarray]:
    """The values with the total, the weekly rhythm and the trend of the counts, and those counts.

    The trend of their ratio is Whittaker's smoother, which takes out steady growth to both ends.
    """
    is_known = np.isfinite(values)
    values, counts = np.nan_to_num(values), counts * is_known
    if not (values.any() and counts.any()) or is_known.sum() < 3:
        return np.zeros(len(values)), counts
    values = values * counts.sum() / values.sum()
    bends = sparse.diags_array([1.0, -2, 1], offsets=[0, 1, 2], shape=(len(time) - 2, len(time)))
    stiffness = (_TREND * reach / (time[1] - time[0]) / (2 * np.pi)) ** 4
    smoother = (sparse.diags_array(is_known * 1.0) + stiffness * bends.T @ bends).tocsc()
    floor = 0.1 * counts[is_known].mean() + 0.5
    for _ in range(3):
        for cycle in (time % DAY // 3_600, time // DAY % 7):
            totals = (np.bincount(cycle, each) + 1 for each in (counts, values))
            values = values * np.divide(*totals)[cycle]
        ratio = np.log((counts + floor) / (values + floor))
        values = values * np.exp(spsolve(smoother, ratio * is_known).clip(-5, 5))
    return values * counts.sum() / values.sum(), counts
