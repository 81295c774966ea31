"""Compiled sums over each post's neighbours in time. A *cell* is one story or one topic."""

from dataclasses import dataclass
from typing import Self

import numba
import numpy as np

# Each window is this many times shorter than the one before. `_sweep` squares twice to match.
STEP = 4
# With a reach of two days, the windows are 48, 12 and 3 hours, and 45 and 11 minutes.
WINDOWS = 5


@dataclass(frozen=True)
class Times:
    """Each post's time, and the posts in order of it."""

    seconds: np.ndarray
    order: np.ndarray

    @classmethod
    def of(cls, seconds: np.ndarray) -> Self:
        return cls(seconds, np.argsort(seconds, kind="stable"))

    def reversed(self) -> Self:
        return type(self)(-self.seconds, self.order[::-1].copy())

    def later(self, seconds: int) -> Self:
        return type(self)(self.seconds + seconds, self.order)


def add_past(
    sums: np.ndarray,
    factors: np.ndarray,
    at: Times,
    weights: np.ndarray,
    since: Times,
    cells: np.ndarray,
    window: float,
) -> None:
    """To each post's row of `sums`, add its factor times the weights that came before in its cell.

    A weight fades by e over `window` in the first column, and `STEP` times as fast in each next.
    Posts at the same second are in no order, and add nothing to each other.
    """
    _sweep(sums, factors, at.seconds, at.order, weights, since.seconds, since.order, cells, window)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _sweep(
    sums: np.ndarray,
    factors: np.ndarray,
    at: np.ndarray,
    at_order: np.ndarray,
    weights: np.ndarray,
    since: np.ndarray,
    since_order: np.ndarray,
    cells: np.ndarray,
    window: float,
) -> None:
    held = np.zeros((cells.max() + 1, WINDOWS))
    held_at = np.full(len(held), min(at[at_order[0]], since[since_order[0]]))
    posts, rate, added, read = len(sums), 1 / window, 0, 0
    while read < posts:
        is_adding = added < posts and since[since_order[added]] < at[at_order[read]]
        # An unsigned index needs no check for counting from the end.
        post = np.uint64(since_order[added] if is_adding else at_order[read])
        now, cell = since[post] if is_adding else at[post], np.uint64(cells[post])
        if now > held_at[cell]:
            fading = np.exp((held_at[cell] - now) * rate)
            held_at[cell] = now
            for column in range(WINDOWS):
                # Numbers near the smallest that there are take long to multiply.
                fading = max(fading, 1e-20)
                held[cell, column] *= fading
                fading *= fading
                fading *= fading
        if is_adding:
            weight = weights[post]
            for column in range(WINDOWS):
                held[cell, column] += weight
            added += 1
        else:
            factor = factors[post]
            for column in range(sums.shape[1]):
                sums[post, column] += factor * held[cell, column]
            read += 1


@numba.njit(cache=True, nogil=True)
def sum_by(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The sum of the rows of `values` in each of `count` groups."""
    sums = np.zeros((count, values.shape[1]))
    for row in range(len(groups)):
        for column in range(values.shape[1]):
            sums[groups[row], column] += values[row, column]
    return sums


@numba.njit(cache=True, nogil=True)
def sum_by_lag(
    at: np.ndarray,
    factors: np.ndarray,
    groups: np.ndarray,
    since: np.ndarray,
    running: np.ndarray,
    edges: np.ndarray,
    count: int,
) -> np.ndarray:
    """(group, lag): the posts' factors times the weights that came between two edges before.

    `at` and `since` ascend, and `running` is the running sum of the weights, from 0.
    """
    sums = np.zeros((count, len(edges) - 1))
    passed = np.zeros(len(edges), np.int64)
    for post in range(len(at)):
        for edge in range(len(edges)):
            while passed[edge] < len(since) and since[passed[edge]] < at[post] - edges[edge]:
                passed[edge] += 1
        for lag in range(len(edges) - 1):
            between = running[passed[lag]] - running[passed[lag + 1]]
            sums[groups[post], lag] += factors[post] * between
    return sums
