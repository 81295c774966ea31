"""From a frame of events, counts or shares to the pair of series that the test compares.

The test takes posts, so an amount becomes that many posts at one instant. Its errors are by units
of topic and time, and so do not shrink when every amount is multiplied.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl

from content_market.leads.pair import DAY, HOUR, MOST_POSTS, Pair

_USUAL_REACH = 2 * DAY
# As in a build, whose usual reach is eight buckets.
_STEPS_IN_REACH = 8
# Months, and days on which the clocks change, are steps of about one length.
_STEP_TOLERANCE = 0.15
# A few events can fall on a grid by chance.
_FEWEST_STEPS = 5


@dataclass(frozen=True)
class Tallies:
    """Two series' rows over the span that both cover, dated no more finely than the coarser one.

    `rows` has `time` in seconds from a midnight, `is_effect`, `amount`, and the `topic`, `story`
    and `account` numbered from 0. Without stories, `story` is the topic again; without users,
    every `account` is 0, which turns off the errors by account and the random splits.
    """

    rows: pl.DataFrame
    # The seconds between two times that can be told apart.
    step: int
    # Whether only the proportions within each series mean anything, as with shares or an index.
    is_relative: bool

    @classmethod
    def of(cls, rows: pl.DataFrame, *, is_relative: bool = False) -> Self:
        """From `time`, `is_effect` and `topic`, and any of the other columns of `rows`.

        A row that stands for a period is dated by its start.
        """
        defaults = {"amount": pl.lit(1.0), "account": pl.lit(0), "story": pl.col("topic")}
        rows = rows.with_columns(**{name: v for name, v in defaults.items() if name not in rows})
        rows, step = _on_one_clock(rows)
        rows = rows.filter(pl.col("amount") > 0).with_columns(
            pl.col("time").cast(pl.Int64),
            pl.col("topic", "story", "account").cast(pl.Int32),
            pl.col("amount").cast(pl.Float64),
        )
        return cls(
            rows.sort("time", "is_effect", *sorted(set(rows.columns) - {"time", "is_effect"})),
            step,
            is_relative,
        )

    @property
    def span(self) -> int:
        return int(np.ptp(self.rows["time"].to_numpy())) + self.step if len(self.rows) else 0

    @property
    def usual_reach(self) -> int:
        """Seconds: two days or eight steps, but at most a third of the span."""
        reach = min(max(_USUAL_REACH, _STEPS_IN_REACH * self.step), self.span // 3)
        # An even number of steps, since the control moves the effect by half of it.
        return max(reach // (2 * self.step), 1) * 2 * self.step

    def pair(self, seed: int) -> Pair:
        """`position` is the number of each post's row. Events are all kept, however many."""
        position = np.repeat(np.arange(len(self.rows)), self._copies(np.random.default_rng(seed)))
        names = ("time", "is_effect", "topic", "story", "account")
        columns: dict[str, Any] = {name: self.rows[name].to_numpy()[position] for name in names}
        is_events = self.step < HOUR and (self.rows["amount"] == 1).all() and not self.is_relative
        return Pair(
            **columns,
            echo_delay=np.zeros(len(position), np.int64),
            position=position,
            step=0 if is_events else self.step,
        )

    def _copies(self, rng: np.random.Generator) -> np.ndarray:
        amount, is_effect = (self.rows[name].to_numpy() for name in ("amount", "is_effect"))
        if self.is_relative:
            amount = amount * MOST_POSTS / 2 / np.bincount(is_effect, amount)[is_effect * 1]
        elif amount.sum() > max(MOST_POSTS, len(amount)):
            amount = amount * MOST_POSTS / amount.sum()
        # Rounding a running total from a random start is right on average for every row, where
        # rounding each would lose a thin series altogether.
        order = np.lexsort((self.rows["story"].to_numpy(), is_effect))
        copies = np.empty(len(amount), np.int64)
        copies[order] = np.diff(np.floor(amount[order].cumsum() + rng.random()), prepend=0)
        return copies


def _on_one_clock(rows: pl.DataFrame) -> tuple[pl.DataFrame, int]:
    """A series dated by the day would otherwise come before one that is dated by the second."""
    time, is_effect = rows["time"].to_numpy(), rows["is_effect"].to_numpy()
    own = [np.unique(time[side]) for side in (~is_effect, is_effect)]
    if not all(map(len, own)):
        return rows, 1
    starts = max(own, key=_step)
    step = _step(starts)
    if step == 1:
        firsts, lasts = (np.sort([times[end] for times in own]) for end in (0, -1))
        # One series may start a little after the other by chance, or because it follows.
        slack = min(_USUAL_REACH, (lasts[1] - firsts[0]) / 10)
        first = firsts[int(firsts[1] - firsts[0] > slack)]
        last = lasts[int(lasts[1] - lasts[0] <= slack)]
        return rows.filter((time >= first) & (time <= last)), 1
    numbers = np.append(0, np.round(np.diff(starts) / step).cumsum()).astype(np.int64)
    before = (np.searchsorted(starts, time, side="right") - 1).clip(min=0)
    further = (time - starts[before]) // step
    # The end of a long month lies over a step past its start.
    room = np.append(np.diff(numbers) - 1, np.iinfo(np.int64).max)[before]
    number = numbers[before] + np.minimum(further, room)
    first = max(number[side].min() for side in (~is_effect, is_effect))
    last = min(number[side].max() for side in (~is_effect, is_effect))
    dated = rows.with_columns(time=starts[0] + number * step)
    return dated.filter((number >= first) & (number <= last)), step


def _step(times: np.ndarray) -> int:
    """The length of the periods that these distinct times start, or 1 if they are instants."""
    gaps = np.diff(times)
    if len(gaps) < _FEWEST_STEPS:
        return 1
    usual = int(np.quantile(gaps[gaps < 1.5 * gaps.min()], 0.5, method="lower"))
    is_regular = np.abs(gaps / usual - np.round(gaps / usual)).max() < _STEP_TOLERANCE
    return usual if is_regular else int(np.gcd.reduce(gaps))
