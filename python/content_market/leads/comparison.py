"""Compare how early two series are on the same stories and topics."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from content_market.leads.order import Order
from content_market.leads.pair import Pair
from content_market.leads.sums import STEP, WINDOWS, Times, add_past, sum_by
from content_market.leads.weights import Weights, weigh

# Within hours, a topic is too broad to show what its stories do not.
TOPIC_WINDOWS = 2
# A unit is one topic in this part of the reach. Longer ones give the same error over all topics,
# but leave a single topic too few of them.
_UNIT = 1 / 8
# In counts and shares, most noise is each series' own drift, which outlasts so short a unit.
_UNIT_OF_PERIODS = 1
# Series that answer each other equally often, post for post, give the larger one a surplus. Its
# error is at least their relative difference in size, up to this share of the total. A series
# under half the other's size cannot keep up such a rate.
_MOST_SIZE_ERROR = 0.04
# A topic is tested mostly in the views in which the other topics show a lead, by their z².
# Where they show none, the two longest windows decide, since those hold the most pairs.
_LONG_WINDOWS_FAVOUR = 2.0
_BORROWED_PART = 0.9


class Level(NamedTuple):
    """The stories or the topics."""

    cells: np.ndarray
    windows: int
    weights: Weights


class Comparison:
    """Each post's part in the surplus of pairs in which the cause is first.

    A post is early when more posts of its cell follow it than precede it. The surplus is the
    earliness of the cause's posts less that of the effect's, under weights that make the two
    series alike in all but order. It equals the Lévy area of their weighted counts.
    Posts less than `blind` seconds apart are not compared.
    """

    def __init__(self, pair: Pair, reach: float, blind: int = 0) -> None:
        self.pair, self.reach = pair, reach
        self._until = until = Times.of(pair.origin_time)
        self._since = (Times.of(pair.time) if pair.echo_delay.any() else until).later(blind)
        plans = [(pair.topic, TOPIC_WINDOWS), (pair.story, WINDOWS)]
        self.levels = [
            Level(cells, windows, weigh(pair, cells, until, reach))
            for cells, windows in (plans if pair.has_stories else [(pair.topic, WINDOWS)])
        ]
        self._windows = np.hstack([reach / STEP ** np.arange(each.windows) for each in self.levels])
        unit = (_UNIT_OF_PERIODS if pair.step else _UNIT) * reach
        block = (pair.time - pair.time.min()) // max(round(unit), 1)
        topics, blocks = int(pair.topic.max()) + 1, int(block.max()) + 1
        self.units = (pair.topic * blocks + block).astype(np.int32)
        self.unit_count = topics * blocks

        # (post, view), (topic, block, view) and (topic, view)
        self.parts = np.hstack([self._parts(level) for level in self.levels])
        self._by_unit = sum_by(self.units, self.parts, self.unit_count).reshape(topics, blocks, -1)
        after = np.hstack([sum_by(pair.topic, self._after(each), topics) for each in self.levels])
        self._totals = 2 * after - self._by_unit.sum(axis=1)
        self._account_error = self._error_by_account()

    def level_of(self, view: int) -> Level:
        return self.levels[-1 if view >= TOPIC_WINDOWS else 0]

    def swapped(self) -> Self:
        """With the effect as the cause."""
        other = copy(self)
        vars(other).pop("pooled", None)
        other.pair, other.parts, other._by_unit = self.pair.swapped(), -self.parts, -self._by_unit
        return other

    @cached_property
    def pooled(self) -> Order:
        """Over all topics, with the largest of the errors by unit, by account and by size."""
        units, total = self._by_unit.reshape(self.unit_count, -1), self._totals.sum(axis=0)
        order = Order.of(units, total, self._windows)
        causes, effects = self.pair.sizes
        difference = (causes - effects) / len(self.pair) if causes < 2 * effects else 0
        size_error = total * min(difference, _MOST_SIZE_ERROR)
        # In a topic nearly all pairs meet by chance, and not as answers.
        size_error[: TOPIC_WINDOWS if self.pair.has_stories else WINDOWS] = 0
        return replace(order, error=np.max([order.error, self._account_error, size_error], axis=0))

    def by_topic(self) -> list[Order]:
        """For each topic up to the last one with a post."""
        surpluses, squares = self._by_unit.sum(axis=1), (self._by_unit**2).sum(axis=1)
        errors = np.sqrt((squares.sum(axis=0) - squares).clip(min=1e-12))
        elsewhere = (surpluses.sum(axis=0) - surpluses) / errors
        orders = []
        for units, total, z, error in zip(
            self._by_unit, self._totals, elsewhere, errors, strict=True
        ):
            favour = z.clip(min=0) ** 2
            favour[-WINDOWS:][:2] += _LONG_WINDOWS_FAVOUR
            mix, window = (favour / error)[:, None], self._windows[favour.argmax(), None]
            borrowed = Order.of(units @ mix, total @ mix, window, _BORROWED_PART)
            own = Order.of(units, total, self._windows, 1 - _BORROWED_PART)
            orders.append(own if own.p_value < min(borrowed.p_value, 0.5) else borrowed)
        return orders

    def _parts(self, level: Level) -> np.ndarray:
        """(post, window): its earliness, with the sign of its series."""
        is_effect = self.pair.is_effect
        sign = 1.0 - 2 * is_effect
        # As a neighbour, a post weighs the same whichever series it is in.
        parts = self._earliness(level, sign, ~is_effect - sign * level.weights.share)
        if level.cells is not self.pair.topic:
            return parts
        # In a burst of one series, its early posts and its late ones cancel in the surplus, yet
        # swell the error. Earliness among signed neighbours sums to 0, and takes that out.
        bursts = self._earliness(level, sign, sign)
        own, zero_sum = (sum_by(self.units, each, self.unit_count) for each in (parts, bursts))
        slope = (own * zero_sum).sum(axis=0) / (zero_sum**2).sum(axis=0).clip(min=1e-9)
        return parts - slope.clip(-1, 1) * bursts

    def _earliness(self, level: Level, factors: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        """(post, window): the weight of its cell's posts that follow it, less those before."""
        sums, cells = np.zeros((len(self.pair), level.windows)), level.cells
        earlier, later = level.weights.earlier, level.weights.later
        since, until = self._since, self._until
        add_past(sums, -factors * later, until, neighbours * earlier, since, cells, self.reach)
        since, until = since.reversed(), until.reversed()
        add_past(sums, factors * earlier, since, neighbours * later, until, cells, self.reach)
        return sums

    def _after(self, level: Level) -> np.ndarray:
        """(post, window): the weight of the pairs in which it is an effect that follows a cause."""
        sums, is_effect = np.zeros((len(self.pair), level.windows)), self.pair.is_effect
        effects, causes = level.weights.later * is_effect, level.weights.earlier * ~is_effect
        add_past(sums, effects, self._until, causes, self._since, level.cells, self.reach)
        return sums

    def _error_by_account(self) -> np.ndarray:
        """Some accounts are always quick, so any two sets of accounts differ a little."""
        accounts = int(self.pair.account.max()) + 1
        groups = self.pair.is_effect * np.int32(accounts) + self.pair.account
        sums, squares = (
            sum_by(groups, parts, 2 * accounts).reshape(2, accounts, -1)
            for parts in (self.parts, self.parts**2)
        )
        share = squares / squares.sum(axis=1, keepdims=True).clip(min=1e-300)
        departures = sums - share * sums.sum(axis=1, keepdims=True)
        return np.sqrt((departures**2 / (1 - share).clip(min=0.1)).sum(axis=(0, 1)))
