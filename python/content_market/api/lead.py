"""The result of a test, and the test of any frame."""

from dataclasses import dataclass, fields
from datetime import timedelta
from typing import Any, Literal, Self

import numpy as np
import polars as pl

from content_market.api.display import card
from content_market.api.impulse import ImpulseResponse
from content_market.common.errors import UserError
from content_market.common.phrasing import p_in_words
from content_market.journal.figures import Figure
from content_market.journal.tables import Format, verdict_table
from content_market.leads import questions
from content_market.leads.columns import read_frame
from content_market.leads.frames import Tallies
from content_market.leads.impulse import Panel
from content_market.leads.inputs import Inputs
from content_market.leads.pair import HOUR
from content_market.leads.tables import FAMILY, KEY
from content_market.leads.wording import word_answers
from content_market.report import Chart
from content_market.settings import Settings
from content_market.settings.check import check_values
from content_market.settings.types import parse_width


@dataclass(frozen=True, repr=False, eq=False)
class Lead:
    """Whether `cause` leads `effect`. The values are those of the columns of `rpt_hypotheses`."""

    cause: str
    effect: str
    verdict: Literal["supported", "not_supported", "too_little_data"]
    pattern: Literal["ahead", "behind", "together", "routine", "unclear"]
    #: The typical delay and its interval: negative if the effect is first, None if neither is.
    lead_hours: float | None
    lead_hours_low: float | None
    lead_hours_high: float | None
    #: One-sided. None if there was too little to test.
    p_value: float | None
    #: How much more the effect posts just after the cause than just before, and its interval.
    estimate: float | None
    ci_low: float | None
    ci_high: float | None
    #: The answers for each post of the cause that would be found 80% of the time.
    smallest_lead: float | None
    cause_posts: int
    effect_posts: int
    claim: str
    answer: str
    caveat: str
    #: As `fct_lead_curves`, `fct_granger` with each topic's label, and `rpt_controls`.
    curve: pl.DataFrame
    topics: pl.DataFrame
    controls: pl.DataFrame
    _row: pl.DataFrame
    _inputs: Inputs
    _settings: Settings
    _amounts: Tallies | None

    @classmethod
    def of(
        cls,
        found: dict[str, pl.DataFrame],
        key: tuple[str, ...],
        inputs: Inputs,
        settings: Settings,
        amounts: Tallies | None = None,
    ) -> Self:
        """One pair of what `find_leads` has `found` in the `inputs`."""
        own = dict(zip(KEY, key, strict=True))
        row = word_answers(found["pairs"], found["topics"], inputs.lead_topics, settings)
        row = row.filter(**own).with_columns(pl.col("hypothesis").replace(questions.ASKED, None))
        topics, curve, controls = (
            found[name].filter(**own).drop(*KEY, *FAMILY)
            for name in ("topics", "curves", "controls")
        )
        labels = inputs.lead_topics.select("topic_id", "label")
        topics = labels.join(topics, on="topic_id").sort("p_value", "topic_id", nulls_last=True)
        values = {each.name: row[each.name].item() for each in fields(cls) if each.name in row}
        values |= {"topics": topics, "curve": curve.sort("lag_hours"), "controls": controls}
        return cls(**values, _row=row, _inputs=inputs, _settings=settings, _amounts=amounts)

    def plot(self) -> Figure:
        """The lag curve. `save` writes it as SVG or PDF."""
        if self.curve.is_empty():
            raise UserError(f"There is no curve to draw. {self.caveat}")
        hours, times = "Hours after the first series", "Times the expected"
        data = self.curve.drop_nulls("estimate").select(
            pl.col("lag_hours").alias(hours),
            (1 + pl.col("estimate")).alias(times),
            Low=1 + pl.col("ci_low"),
            High=1 + pl.col("ci_high"),
        )
        reach = self._row["reach_seconds"].item() / HOUR
        parts = (1 / 2, 1 / 8, 1 / 48)
        ticks = [0, *(float(f"{sign * part * reach:.2g}") for part in parts for sign in (-1, 1))]
        scale = {"type": "symlog", "constant": reach / 96}
        chart = Chart(
            self._heading,
            data,
            mark="line",
            x=hours,
            y=times,
            interval=("Low", "High"),
            rule=0,
            options={
                "x": {"scale": scale, "axis": {"values": sorted(ticks)}},
                "y": {"scale": {"zero": False}},
            },
            caption="How much the second series attends to what the first attended to. Shared news "
            "makes a peak with two equal sides, and a lead makes the right side higher.",
        )
        return Figure(chart, self._settings.is_demo)

    def to_latex(self) -> str:
        """The verdict as a table that needs no LaTeX package."""
        return self._table("latex")

    def to_markdown(self) -> str:
        return self._table("markdown")

    def to_csv(self) -> str:
        return self._table("csv")

    def impulse_response(self, *, lags: int | None = None, horizon: int = 15) -> ImpulseResponse:
        """The conventional analysis of the same posts: a panel VAR, by statsmodels.

        `lags` (by default the build's) and `horizon` are numbers of buckets.
        """
        pair = self._row.row(0, named=True)
        lags = pair["lags"] if lags is None else lags
        if not all(isinstance(number, int) and number >= 1 for number in (lags, horizon)):
            raise UserError("`lags` and `horizon` must be whole numbers of buckets, from 1.")
        if self.p_value is None:
            raise UserError(f"There is too little to fit a VAR to. {self.caveat}")
        if "outside" in (pair["cause_measure"], pair["effect_measure"]):
            raise UserError(
                "The VAR takes two groups' posts. For an outside series, put it in a frame beside "
                "the group's counts, and test that with `cm.lead_test`."
            )
        return ImpulseResponse.of(
            self._panel(pair),
            (self.cause, self.effect),
            self._settings,
            lags=lags,
            horizon=horizon,
            bucket_hours=pair["bucket_seconds"] / HOUR,
        )

    def _panel(self, pair: dict[str, Any]) -> Panel:
        if self._amounts:
            rows = self._amounts.rows
        else:
            asked = self._inputs.pairs.filter(**{name: pair[name] for name in KEY})
            posts = vars(self._inputs.counted.contest(asked.row(0, named=True)).pair())
            names = ("time", "is_effect", "topic", "account")
            rows = pl.DataFrame({name: posts[name] for name in names}).with_columns(amount=1.0)
        buckets = self._inputs.variant_buckets.filter(variant=pair["variant"]).sort("bucket")
        bucket = np.searchsorted(buckets["local_start"].dt.epoch("s"), rows["time"], "right") - 1
        is_observed = buckets["is_observed"].to_numpy()
        if self._is_shares:
            is_observed = is_observed & (np.bincount(bucket, minlength=len(buckets)) > 0)
        return Panel(rows.with_columns(bucket=bucket), is_observed, self._is_shares)

    def _table(self, form: Format) -> str:
        level, is_demo = self._settings.significance, self._settings.is_demo
        row = self._row.drop("cause_posts", "effect_posts") if self._is_shares else self._row
        return verdict_table(row, form, significance=level, is_simulated=is_demo)

    @property
    def _is_shares(self) -> bool:
        return bool(self._amounts and self._amounts.is_relative)

    @property
    def _heading(self) -> str:
        return f"{self.claim}? {self.verdict.replace('_', ' ').capitalize()}."

    @property
    def _sentences(self) -> list[str | None]:
        more = self._row.select("effect_in_words", "robustness").row(0)
        return [self.answer, *more, self.caveat, "Simulated data." * self._settings.is_demo]

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self._heading, *self._sentences]))

    def _repr_html_(self) -> str:
        facts: dict[str, str] = {"Pattern": self.pattern}
        if self.p_value is not None:
            facts["Evidence"] = p_in_words(self.p_value)
        if not self._is_shares:
            facts["Posts"] = f"{self.cause_posts:,} and {self.effect_posts:,}"
        for control, runs, found in self.controls["control", "runs", "found"].rows():
            if runs:
                facts[control.replace("_", " ").capitalize()] = f"a lead in {found} of {runs}"
        return card(self._heading, self._sentences, facts)


def lead_test(
    frame: Any,
    *,
    cause: str,
    effect: str,
    reach: str | timedelta | None = None,
    significance: float = 0.05,
    lead_of_interest: float = 0.2,
    seed: int = 0,
    run_controls: bool = True,
) -> Lead:
    """Test whether the group `cause` leads the group `effect`, with the code that a build runs.

    `frame` is a Polars or pandas frame with `time`, `group` and `topic`. Each row is one event,
    unless there is a `count` or a `share`. `user` and `story` make the test better.

    `reach`, such as "2d", is how far it looks back: by default two days, or eight steps of the
    data. Without `run_controls` the test is much quicker, but never says `not_supported`.
    Raises `UserError` for a frame or an option that cannot be used.
    """
    settings = check_values(
        {"significance": significance, "lead_of_interest": lead_of_interest, "seed": seed}
    )
    names = str(cause), str(effect)
    rows, labels, is_shares = read_frame(frame, *names)
    tallies = Tallies.of(rows, is_relative=is_shares)
    seconds = tallies.usual_reach if reach is None else reach_seconds(reach)
    asked = questions.about_frame(tallies, labels, names, seconds, settings.seed)
    asked = asked if run_controls else questions.without_controls(asked)
    found = asked.find_leads(settings)
    # The groups of a frame neither supply nor demand, and go by their names alone.
    found["pairs"] = found["pairs"].with_columns(cause_measure=None, effect_measure=None)
    has_amounts = is_shares or not (rows["amount"] == 1).all()
    return Lead.of(found, ("main", *names), asked, settings, tallies if has_amounts else None)


def reach_seconds(reach: str | timedelta) -> int:
    try:
        if (seconds := int(parse_width(reach).total_seconds())) < 1:
            raise ValueError("use a positive length of time")
    except ValueError as error:
        raise UserError(f"`reach` cannot be {reach!r}: {error}.") from None
    return seconds
