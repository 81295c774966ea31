"""The evidence that one series comes first, and the price of having looked in several views."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, owens_t

SMALLEST_P = 1e-300


@dataclass(frozen=True)
class Order:
    """Arrays with a value for each *view*: one window of time, on the stories or on the topics."""

    # The weight of the pairs of posts in which the cause is first, less that of the others.
    surplus: np.ndarray
    error: np.ndarray
    # The weight of all pairs, in either order.
    total: np.ndarray
    window: np.ndarray
    # Between each view and the next.
    correlation: np.ndarray
    # The part of the significance level that this evidence may use.
    part_of_level: float = 1.0

    @classmethod
    def of(
        cls, units: np.ndarray, total: np.ndarray, window: np.ndarray, part_of_level: float = 1.0
    ) -> Self:
        """From the surplus by (unit, view). Without an order, each unit's sign is a coin's toss."""
        error = np.sqrt((units**2).sum(axis=0))
        products = (units[:, 1:] * units[:, :-1]).sum(axis=0)
        correlation = products / (error[1:] * error[:-1]).clip(min=1e-300)
        return cls(units.sum(axis=0), error, total, window, correlation, part_of_level)

    @cached_property
    def z(self) -> np.ndarray:
        # The floor keeps rounding from passing for evidence.
        return self.surplus / self.error.clip(min=1e-6)

    @property
    def view(self) -> int:
        """The view with the clearest order, whichever series is first in it."""
        return int(np.abs(self.z).argmax())

    @cached_property
    def p_value(self) -> float:
        """One-sided, for the cause being first."""
        z = self.z[self.view]
        tail = min(self._tail(abs(z)), 0.5)
        return max(tail if z > 0 else 1 - tail, SMALLEST_P)

    def critical_z(self, significance: float) -> float:
        return float(brentq(lambda z: self._tail(z) - significance, -1, 10, xtol=1e-6))

    def interval(self, significance: float) -> tuple[float, float, float]:
        """How much more the effect follows than precedes, and the ends of its interval."""
        view = self.view
        margin = self.critical_z(significance / 2) * self.error[view]
        ends = self.surplus[view] + np.array([0, -margin, margin])
        lean = (ends / max(self.total[view], 1e-6)).clip(-1, 0.99)
        estimate, low, high = 2 * lean / (1 - lean)
        return estimate, low, high

    def _tail(self, z: float) -> float:
        """The chance that any view exceeds z, by the bound of Hunter (1976) and Worsley (1982)."""
        correlation = self.correlation.clip(-0.999, 1)
        further = 2 * owens_t(z, np.sqrt((1 - correlation) / (1 + correlation)))
        return float(ndtr(-z) + further.sum()) / self.part_of_level
