"""The diagram of who leads whom: a box for each series, and an arrow for each lead."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from content_market.common.phrasing import duration
from content_market.report.blocks import Block

# The corners of a hexagon, so that no arrow between two boxes crosses a third.
_PLACES = {
    "consumer_demand": (65, 135),
    "consumer_supply": (65, 245),
    "core_demand": (230, 62),
    "core_supply": (230, 318),
    "producer_demand": (395, 135),
    "producer_supply": (395, 245),
}
SERIES = list(_PLACES)
# Half of a box's width and height, with a margin.
_REACH = (47, 22)
# Arrows keep to their right by this much, so that opposite ones do not overlap.
_LANE = 7


class Arrow(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    label_at: tuple[float, float]
    label: str
    evidence: str


@dataclass
class Diagram(Block):
    """`data` has `cause`, `effect`, `hypothesis`, `lead_hours` and `evidence`, for every pair.

    `evidence` is `firm` or `none`. A pair with none is drawn only if it is a hypothesis.
    """

    title: str
    data: pl.DataFrame
    caption: str

    def boxes(self) -> dict[str, tuple[int, int]]:
        """The middle of the box of each series that was tested."""
        series = {*self.data["cause"], *self.data["effect"]}
        return {name: place for name, place in _PLACES.items() if name in series}

    def arrows(self) -> list[Arrow]:
        drawn = self.data.filter(
            (pl.col("evidence") != "none") | pl.col("hypothesis").is_not_null(),
            pl.col("cause").is_in(SERIES) & pl.col("effect").is_in(SERIES),
        )
        return [
            _arrow(
                _PLACES[row["cause"]],
                _PLACES[row["effect"]],
                f"{row['hypothesis'] or ''} "
                + (duration(row["lead_hours"]) if _has_delay(row) else ""),
                row["evidence"],
            )
            for row in drawn.iter_rows(named=True)
        ]


def _has_delay(row: dict[str, Any]) -> bool:
    return row["evidence"] == "firm" and row["lead_hours"] is not None


def _arrow(start: tuple[int, int], end: tuple[int, int], label: str, evidence: str) -> Arrow:
    length = math.dist(start, end)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    inset = min(
        reach / abs(step) for reach, step in zip(_REACH, (across, down), strict=True) if step
    )

    def point(along: float) -> tuple[float, float]:
        return (
            round(start[0] + across * along - down * _LANE, 1),
            round(start[1] + down * along + across * _LANE, 1),
        )

    # Labels sit before the middle, where the long arrows cross each other.
    label_at = point(inset + 0.3 * (length - 2 * inset))
    return Arrow(point(inset), point(length - inset - 9), label_at, label.strip(), evidence)
