"""The test of one lead, and the pattern that a pair shows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from content_market.leads.comparison import Comparison
from content_market.leads.lags import Curve, lag_curve, typical_delay
from content_market.leads.order import Order
from content_market.leads.pair import DAY, HOUR, Pair
from content_market.leads.routine import Gap, routine_gap

# A day that starts this much earlier may as well be one that starts the rest of a day later.
_AMBIGUOUS_GAP = 8 * HOUR
# Moving the effect back puts simultaneous posts a gap apart, so those go uncompared.
_BLIND_GAPS = 1.25
# A smaller gap is no pattern in itself: any two sets of accounts have one.
_NOTABLE_GAP = HOUR / 2


@dataclass(frozen=True)
class LeadTest:
    """Does the cause lead, both as the posts are and with the effect's later routine taken out?"""

    plain: Comparison
    gap: Gap | None
    significance: float

    @classmethod
    def of(cls, pair: Pair, reach: float, significance: float) -> "LeadTest":
        return cls(Comparison(pair, reach), routine_gap(pair, significance), significance)

    def swapped(self) -> "LeadTest":
        return LeadTest(self.plain.swapped(), self.gap and self.gap.reversed(), self.significance)

    def without_routine(self, pair: Pair) -> Comparison:
        """These posts, or others like them, with the effect moved back by its routine."""
        time = pair.time - self._routine * pair.is_effect
        blind = round(_BLIND_GAPS * self._routine)
        return Comparison(replace(pair, time=time), self.plain.reach, blind)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [self.plain, *([self.without_routine(self.plain.pair)] if self._routine else [])]

    @property
    def order(self) -> Order:
        """The evidence over all topics, from the comparison in which it is weaker."""
        return _weakest(comparison.pooled for comparison in self.comparisons)

    def by_topic(self) -> list[Order]:
        topics = zip(*(comparison.by_topic() for comparison in self.comparisons), strict=True)
        return [_weakest(orders) for orders in topics]

    @property
    def is_ahead(self) -> bool:
        return self.is_earlier and self.order.p_value < self.significance

    @property
    def is_earlier(self) -> bool:
        """Ahead, or so but for the routine."""
        return self.plain.pooled.p_value < self.significance

    @property
    def _routine(self) -> int:
        seconds = self.gap.seconds if self.gap else 0
        return round(seconds % DAY if seconds < -_AMBIGUOUS_GAP else max(seconds, 0))


def _weakest(orders: Iterable[Order]) -> Order:
    return max(orders, key=lambda order: order.p_value)


class Timing:
    """What the tests of a pair, one each way, show together."""

    def __init__(self, pair: Pair, reach: float, significance: float) -> None:
        forward = LeadTest.of(pair, reach, significance)
        self.tests = forward, forward.swapped()
        self.significance = significance

    @cached_property
    def curve(self) -> Curve:
        return lag_curve(self.tests[0].plain)

    def pattern(self, way: int = 0) -> str:
        """`way` is 0 for the pair as given, and 1 for its reverse."""
        forward, backward = self.tests[way], self.tests[1 - way]
        if forward.is_ahead or backward.is_ahead:
            return "ahead" if forward.is_ahead else "behind"
        if forward.is_earlier or backward.is_earlier:
            return "routine"
        if self.curve.together_p_value >= self.significance:
            return "unclear"
        return "routine" if forward.gap and abs(forward.gap.seconds) >= _NOTABLE_GAP else "together"

    def lead_hours(self, way: int = 0) -> tuple[float, float, float] | None:
        """By how much the effect follows, and its interval. None where neither is first."""
        if self._lead_seconds is None:
            return None
        hours, *ends = np.array(self._lead_seconds) * (-1 if way else 1) / HOUR
        return hours, min(ends), max(ends)

    @cached_property
    def _lead_seconds(self) -> tuple[float, ...] | None:
        pattern, (forward, backward) = self.pattern(), self.tests
        if pattern == "ahead":
            return typical_delay(forward.plain, self.significance)
        if pattern == "behind":
            return tuple(-value for value in typical_delay(backward.plain, self.significance))
        if pattern != "routine" or forward.gap is None:
            return None
        # A routine is known only within a day. The order on the stories says which day.
        seconds = forward.gap.seconds
        days = int(forward.is_earlier and seconds < 0) - int(backward.is_earlier and seconds > 0)
        return tuple(value + days * DAY for value in (seconds, forward.gap.low, forward.gap.high))
