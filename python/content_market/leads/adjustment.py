"""Hold outside series constant: weigh away whatever their recent past says about who posts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from content_market.leads.outside import Outside
from content_market.leads.pair import Pair

# A series is read over up to this many stretches before a post, out to twice the reach, and this
# many after it, since the news may be recorded later than a group hears it.
_STRETCHES_BEFORE, _STRETCHES_AFTER = 32, 5
# A group may answer in proportion to the news or to its logarithm. These offsets, in units of the
# topic's mean, give a curve of each kind.
_OFFSETS = (0.25, 4.0)
# Ridge penalties: slight on what all topics share, and firm on how one topic differs.
_SHARED_PENALTY, _OWN_PENALTY = 1.0, 100.0
_ROUNDS = 4


@dataclass(frozen=True)
class Adjustment:
    """A logistic regression of which series a post is in, on the outside series around its time."""

    series: list[Outside]
    reach: float

    @property
    def coarsest(self) -> Outside:
        return max(self.series, key=lambda each: each.step)

    def covered(self, pair: Pair) -> Pair:
        """The posts in a topic that some series has, and in no gap of one that has it."""
        has = np.array([each.has_topic(pair.topic) for each in self.series])
        covers = np.array([each.covers(pair.topic, pair.time) for each in self.series])
        return pair.take(has.any(axis=0) & (covers == has).all(axis=0))

    def applied(self, pair: Pair) -> Pair:
        """What is finer than the series cannot be held constant, so stories and minutes go."""
        time, origin = (self.coarsest.floor(each) for each in (pair.time, pair.origin_time))
        return replace(
            pair,
            time=time,
            echo_delay=time - origin,
            story=pair.topic,
            step=self.coarsest.step,
            adjustment=self.odds_ratios,
        )

    def odds_ratios(self, pair: Pair, time: np.ndarray, odds: np.ndarray) -> np.ndarray:
        """By how much the series multiply each post's usual `odds` of being the effect's."""
        period = self.coarsest.period(time)
        keys = pair.topic.astype(np.int64) * (np.ptp(period) + 1) + period - period.min()
        _, firsts, cells = np.unique(keys, return_index=True, return_inverse=True)
        topic = pair.topic[firsts]
        posts, effects = np.bincount(cells), np.bincount(cells, pair.is_effect)
        features = self._features(topic, time[firsts])
        # Less each topic's mean, since `odds` already hold its usual balance.
        topics = np.split(np.arange(len(topic)), np.flatnonzero(np.diff(topic)) + 1)
        for own in topics:
            features[own] -= np.average(features[own], axis=0, weights=posts[own])
        usual = np.log(odds[firsts])
        fitted = _fitted(features, usual, posts, effects, _SHARED_PENALTY)
        for own in topics:
            fitted[own] = _fitted(
                features[own], fitted[own], posts[own], effects[own], _OWN_PENALTY
            )
        return np.exp((fitted - usual).clip(-5, 5))[cells]

    @cached_property
    def _running(self) -> list[np.ndarray]:
        """For each series, (topic, period, curve): running sums, with a gap at the topic's mean."""
        sums = []
        for each in self.series:
            is_known = np.isfinite(each.values)
            known = np.nan_to_num(each.values)
            mean = known.sum(axis=1, keepdims=True) / is_known.sum(axis=1, keepdims=True).clip(1)
            relative = np.where(is_known, known / mean.clip(min=1e-300), 1)[..., None]
            offsets = np.array(_OFFSETS)
            curves = np.log((relative + offsets) / (1 + offsets)) * np.sqrt(1 + offsets)
            sums.append(np.pad(curves.cumsum(axis=1), ((0, 1), (1, 0), (0, 0))))
        return sums

    def _features(self, topic: np.ndarray, time: np.ndarray) -> np.ndarray:
        columns = []
        for each, running in zip(self.series, self._running, strict=True):
            steps = self.reach / each.step
            before = np.geomspace(1, 2 * steps + 1, _STRETCHES_BEFORE).round()
            after = np.geomspace(1, steps / 2 + 1, _STRETCHES_AFTER).round()
            edges = np.unique([*-before, 0, *after]).astype(np.int64)
            ends = (each.period(time)[:, None] + edges).clip(0, running.shape[1] - 1)
            row = (topic * each.is_by_topic).clip(max=len(running) - 1)[:, None]
            means = np.diff(running[row, ends], axis=1) / np.diff(edges)[:, None]
            columns.append(means.reshape(len(time), -1).astype(np.float32))
        return np.hstack(columns)


def _fitted(
    features: np.ndarray, start: np.ndarray, posts: np.ndarray, effects: np.ndarray, penalty: float
) -> np.ndarray:
    """Log odds, by Newton's method from `start`, in steps small enough not to overshoot."""
    slopes, fitted = np.zeros(features.shape[1]), start
    chance = expit(start)
    scaled = features * np.sqrt(posts * chance * (1 - chance), dtype=np.float32)[:, None]
    # The curvature changes little, so one inverse serves every round.
    inverse = np.linalg.inv(scaled.T @ scaled + penalty * np.eye(len(slopes)))
    for _ in range(_ROUNDS):
        misses = (effects - posts * expit(fitted)).astype(np.float32)
        change = inverse @ (misses @ features - penalty * slopes)
        moves = features @ change.astype(np.float32)
        size = min(1, 1 / max(np.sqrt(np.average(moves**2, weights=posts)), 1e-9))
        slopes, fitted = slopes + size * change, fitted + size * moves
    return fitted
