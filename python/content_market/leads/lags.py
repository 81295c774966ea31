"""Pairs of posts by the time between them: the lag curve, and the typical delay."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammainc, ndtr, ndtri

from content_market.leads.comparison import Comparison
from content_market.leads.pair import Pair
from content_market.leads.sums import sum_by_lag

# The curve's lags, as parts of the reach. Of two days, they are 15 minutes to 48 hours.
CURVE_EDGES = np.array([0, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 48]) / 48
# Series are together when they meet on the same stories within this part of the reach.
_TOGETHER = 1 / 6
_FINE_EDGES = np.append(0, np.geomspace(1 / 512, 2, 41))
# Delays are matched to gamma distributions of these means, from exponential to all but fixed.
_MEANS = np.geomspace(1 / 512, 1.5, 80)
_SHAPES = np.array([1, 4, 40])[:, None, None]
_TEMPLATES = np.vstack(
    np.diff(gammainc(_SHAPES, _SHAPES * _FINE_EDGES / _MEANS[:, None])) / np.diff(_FINE_EDGES)
)
_MOST_PERIOD_LAGS = 48
_DRAWS = 200
# Cells are laid end to end in time, this many seconds apart.
_APART = 2**40


@dataclass(frozen=True)
class Curve:
    """Pairs of posts on one story, by (unit, phase, lag), from the most negative lag.

    A pair is in phase 0 when its later post comes while the story rises, and otherwise in 1.
    `expected` is what each series' hours, and its overall interest in the story, would give.
    """

    observed: np.ndarray
    expected: np.ndarray

    def swapped(self) -> "Curve":
        return Curve(self.observed[..., ::-1], self.expected[..., ::-1])

    def excess(self, phases: list[int], significance: float) -> np.ndarray:
        """(3, lag): observed over expected, less 1, and its interval. NaN where none is due."""
        observed, expected = (
            sums[:, phases].sum(axis=1) for sums in (self.observed, self.expected)
        )
        due = np.where(expected.any(axis=0), expected.sum(axis=0), np.nan)
        ratio = observed.sum(axis=0) / due
        # A lag with no pair is not known exactly: it could as well have had one.
        one_pair = observed[observed > 0].min(initial=1)
        error = np.hypot(np.linalg.norm(observed - ratio * expected, axis=0), one_pair) / due
        reach = -ndtri(significance / 2) * error
        return np.stack([ratio, (ratio - reach).clip(min=0), ratio + reach]) - 1

    @property
    def together_p_value(self) -> float:
        is_near = np.append(CURVE_EDGES[:0:-1], CURVE_EDGES[1:]) <= _TOGETHER
        excess = (self.observed - self.expected)[..., is_near].sum(axis=(1, 2))
        return float(ndtr(-excess.sum() / max(np.linalg.norm(excess), 1e-9)))


def lag_curve(comparison: Comparison) -> Curve:
    pair, units = comparison.pair, comparison.unit_count
    groups = 2 * comparison.units + ~comparison.levels[-1].weights.is_rising
    edges = CURVE_EDGES * comparison.reach
    # Each story counts by its posts, and not by their square.
    weights = 1 / np.bincount(pair.story)[pair.story]
    ones, nowhere = np.ones(len(pair)), np.zeros_like(pair.story)
    observed: list[np.ndarray] = []
    expected: list[np.ndarray] = []
    for is_later in (~pair.is_effect, pair.is_effect):
        interest = np.bincount(pair.story, ~is_later)[pair.story] / np.count_nonzero(~is_later)
        for sums, cells, factors in (
            (observed, pair.story, weights),
            (expected, nowhere, weights * interest),
        ):
            sums.append(_by_lag(pair, cells, is_later, ones, factors, groups, edges, 2 * units))
    both_ways = (np.hstack([before[:, ::-1], after]) for before, after in (observed, expected))
    return Curve(*(sums.reshape(units, 2, -1) for sums in both_ways))


def typical_delay(comparison: Comparison, significance: float) -> tuple[float, float, float]:
    """Seconds by which the effect follows, and their interval, where the cause is ahead.

    It is the mean of the distribution of delays that best matches the surplus at each lag. For
    counts and shares, whose own persistence would draw that out, it is the lag of most surplus.
    """
    pair = comparison.pair
    cells, _, weights = comparison.level_of(comparison.pooled.view)
    edges, units = _FINE_EDGES * comparison.reach, comparison.unit_count
    if pair.step:
        width = pair.step * np.ceil(comparison.reach / _MOST_PERIOD_LAGS / pair.step)
        edges = np.arange(0, comparison.reach + width, width)
    before, after = (
        _by_lag(pair, cells, later, weights.earlier, weights.later, comparison.units, edges, units)
        for later in (~pair.is_effect, pair.is_effect)
    )
    draws = np.vstack([np.ones(units), np.random.default_rng(0).exponential(size=(_DRAWS, units))])
    ends = [significance / 2, 1 - significance / 2]
    if pair.step:
        peaks = edges[1:][(draws @ (after - before)).argmax(axis=1)]
        # A delay of a part of a period shows in the periods on both sides of it.
        low, high = np.quantile(peaks[1:], ends)
        return peaks[0], min(low, peaks[0]) - width, max(high, peaks[0]) + width
    # A template is a density, so a lag's surplus is that times its width, and its noise grows
    # with all the pairs that it holds.
    noise = (before + after).sum(axis=0) + 1e-9
    signals = _TEMPLATES * np.diff(edges)
    filters = signals / noise / np.sqrt((signals**2 / noise).sum(axis=1, keepdims=True))
    best = (draws @ (after - before) @ filters.T).argmax(axis=1)
    delays = _MEANS[best % len(_MEANS)] * comparison.reach
    low, high = np.quantile(delays[1:], ends)
    step = np.sqrt(_MEANS[1] / _MEANS[0])
    return delays[0], min(low, delays[0]) / step, max(high, delays[0]) * step


def _by_lag(
    pair: Pair,
    cells: np.ndarray,
    is_later: np.ndarray,
    earlier_weights: np.ndarray,
    later_weights: np.ndarray,
    groups: np.ndarray,
    edges: np.ndarray,
    count: int,
) -> np.ndarray:
    """(group of the later post, lag): the weight of the pairs in which `is_later` posts follow."""
    start = cells.astype(np.int64) * _APART
    at, since = start + pair.origin_time, start + pair.time
    later, earlier = np.flatnonzero(is_later), np.flatnonzero(~is_later)
    later = later[np.argsort(at[later], kind="stable")]
    earlier = earlier[np.argsort(since[earlier], kind="stable")]
    running = np.append(0, earlier_weights[earlier].cumsum())
    return sum_by_lag(
        at[later],
        later_weights[later],
        groups[later],
        since[earlier],
        running,
        edges.astype(np.int64),
        count,
    )
