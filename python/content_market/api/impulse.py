"""The result of the conventional analysis."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from content_market.api.display import card
from content_market.common.phrasing import count, duration, p_in_words, percent
from content_market.journal.figures import Figure
from content_market.leads.impulse import Panel, PanelVar
from content_market.leads.inquiry import SPLITS
from content_market.report import Chart
from content_market.settings import Settings

_LABEL = "The conventional analysis: a panel VAR"


@dataclass(frozen=True, repr=False, eq=False)
class ImpulseResponse:
    """A panel VAR of the two series. It is the conventional analysis, and gives no verdict."""

    #: A row for each `shocked` series and number of `hours` since: the other's summed response.
    responses: pl.DataFrame
    #: Granger's F-test that the cause's past predicts the effect, and the same the other way.
    p_value: float
    reverse_p_value: float
    #: How many random splits of the same posts were fitted, and in how many that test fired.
    splits: int
    splits_fired: int
    lags: int
    bucket_hours: float
    _settings: Settings

    @classmethod
    def of(
        cls,
        panel: Panel,
        names: tuple[str, str],
        settings: Settings,
        *,
        lags: int,
        horizon: int,
        bucket_hours: float,
    ) -> Self:
        level, rng = settings.significance, np.random.default_rng(settings.seed)
        model = PanelVar(panel.values(), lags)
        ends, columns = model.responses(horizon, level, rng), ("estimate", "ci_low", "ci_high")
        responses = pl.concat(
            pl.DataFrame(
                {"shocked": names[side], "responding": names[1 - side]}
                | {"hours": np.arange(horizon + 1) * bucket_hours}
                | dict(zip(columns, ends[..., 1 - side, side], strict=True))
            )
            for side in (0, 1)
        )
        splits = panel.random_splits(SPLITS, rng)
        fired = [PanelVar(split.values(), lags).p_value() < level for split in splits]
        tests = model.p_value(0), model.p_value(1), len(fired), sum(fired)
        return cls(responses, *tests, lags, bucket_hours, settings)

    @property
    def caveat(self) -> str:
        """How far it can be trusted on these data."""
        why = "A VAR also fires when two groups only follow the same news."
        if not self.splits:
            return f"{why} Shares cannot be split at random, so how often is not known here."
        return (
            f"{why} It fired in {self.splits_fired} of {self.splits} random splits of these same "
            "posts, in which nobody leads; a sound test would in "
            f"{percent(self._settings.significance)}."
        )

    def plot(self) -> Figure:
        """Both responses, with their intervals."""
        hours, response = "Hours after the shock", "Summed response, log-odds"
        data = self.responses.select(
            pl.format("{} → {}", "shocked", "responding").alias("Shock → response"),
            pl.col("hours").alias(hours),
            pl.col("estimate").alias(response),
            Low="ci_low",
            High="ci_high",
        )
        chart = Chart(
            _LABEL,
            data,
            mark="line",
            x=hours,
            y=response,
            color="Shock → response",
            interval=("Low", "High"),
            caption=f"{self._method} {self.caveat}",
            options={"color": {"legend": {"direction": "vertical", "labelLimit": 500}}},
        )
        return Figure(chart, self._settings.is_demo)

    @property
    def _method(self) -> str:
        return (
            "Responses to a one-off rise of 1 in the log-odds of a topic's share, with "
            f"{100 * (1 - self._settings.significance):g}% intervals, from "
            f"{count(self.lags, 'lag')} of {duration(self.bucket_hours)} and an effect for each "
            "topic."
        )

    @property
    def _facts(self) -> dict[str, str]:
        last = self.responses.filter(pl.col("hours") == pl.col("hours").max()).rows()
        return {
            f"{shocked} → {responding}": f"{estimate:.2f} ({low:.2f} to {high:.2f}) in "
            f"{duration(hours)}; {p_in_words(p_value)}"
            for (shocked, responding, hours, estimate, low, high), p_value in zip(
                last, (self.p_value, self.reverse_p_value), strict=True
            )
        }

    def __repr__(self) -> str:
        facts = (f"  {name}: {value}" for name, value in self._facts.items())
        return "\n".join([f"{_LABEL}. {self._method}", *facts, self.caveat])

    def _repr_html_(self) -> str:
        return card(_LABEL, [self._method, self.caveat], self._facts)
