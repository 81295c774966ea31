"""Weights under which the two series have the same interests and keep the same hours."""

from dataclasses import dataclass

import numba
import numpy as np

from content_market.leads.pair import DAY, HOUR, Pair
from content_market.leads.sums import Times, add_past

# The series are balanced in each hour of the day, each day, each five minutes of the hour (for
# scheduled posts) and each hour. A row has a period's length and that of its cycle, in seconds.
_NEVER = 2**62
_PERIODS = [(HOUR, DAY), (DAY, _NEVER), (300, HOUR), (HOUR, _NEVER)]
# Weight added to both series, so that a cell or a period with few posts keeps the usual balance.
# With less, the errors by account are too small where stories have few posts.
_PRIOR = 4.0


@dataclass(frozen=True)
class Weights:
    """Each post's weight as the earlier of two posts, and as the later one."""

    earlier: np.ndarray
    later: np.ndarray
    # The effect's share of the post's cell.
    share: np.ndarray
    # Whether more posts of its cell are just ahead than just behind.
    is_rising: np.ndarray


def weigh(pair: Pair, cells: np.ndarray, origins: Times, reach: float) -> Weights:
    """A post counts by the other series' usual share of its cell and time, less in a crowd.

    `origins` are the posts' times, with each echo at its parent's.
    """
    ones, (behind, ahead) = np.ones(len(pair)), np.zeros((2, len(pair), 2))
    for crowd, times in ((behind, origins), (ahead, origins.reversed())):
        add_past(crowd, ones, times, ones, times, cells, reach)
    damping = 1 / np.sqrt(1 + behind[:, 0] + ahead[:, 0])

    odds = np.full(len(pair), damping[pair.is_effect].sum() / damping[~pair.is_effect].sum())
    _balance(odds, cells, pair.is_effect, damping)
    earlier = _at_times(odds, pair.time, pair, damping)
    has_echo = pair.echo_delay.any()
    later = _at_times(odds, pair.origin_time, pair, damping) if has_echo else earlier
    return Weights(earlier, later, odds / (1 + odds), ahead[:, 1] > behind[:, 1])


def _at_times(odds: np.ndarray, time: np.ndarray, pair: Pair, damping: np.ndarray) -> np.ndarray:
    is_effect = pair.is_effect
    odds = odds * pair.adjustment(pair, time, odds) if pair.adjustment else odds.copy()
    time = time - time.min() // DAY * DAY
    for length, cycle in _PERIODS:
        if pair.is_volume and cycle == _NEVER:
            continue
        # NumPy divides much faster than it takes remainders.
        periods = (time - time // cycle * cycle) // length
        _balance(odds, periods.astype(np.int32), is_effect, damping)
    return np.where(is_effect, 1, odds) / (1 + odds) * damping


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _balance(
    odds: np.ndarray, groups: np.ndarray, is_effect: np.ndarray, damping: np.ndarray
) -> None:
    """One step of raking: scale each group's odds of the effect towards equal total weights."""
    totals = np.full((groups.max() + 1, 2), _PRIOR)
    for post in range(len(odds)):
        weight = (1.0 if is_effect[post] else odds[post]) / (1 + odds[post])
        totals[groups[post], int(is_effect[post])] += weight * damping[post]
    for post in range(len(odds)):
        odds[post] *= totals[groups[post], 1] / totals[groups[post], 0]
