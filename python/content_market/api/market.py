"""A finished build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any, get_args

import duckdb
import polars as pl

from content_market.api.display import card
from content_market.api.lead import Lead, reach_seconds
from content_market.api.question import Question
from content_market.common.errors import UserError
from content_market.common.phrasing import count
from content_market.journal.figures import Figure, report_figures
from content_market.journal.tables import Format, verdict_rows, verdict_table
from content_market.leads import questions
from content_market.replication.package import package
from content_market.replication.stored import Kept, market_file, marts, opened, settings_of
from content_market.settings.check import check_values
from content_market.share import share


@dataclass(frozen=True, repr=False)
class Market:
    """The results in a market.duckdb.

    Each call opens the file and closes it, so a market holds no lock and sees the latest build.
    """

    path: Path

    def sql(self, query: str, *parameters: object) -> pl.DataFrame:
        """The rows of a DuckDB query on the marts. Its `?` marks stand for `parameters`."""
        with opened(market_file(self.path)) as connection:
            try:
                rows = connection.sql(query, params=parameters)
                return pl.DataFrame() if rows is None else rows.pl()
            except duckdb.Error as error:
                raise UserError(str(error)) from None

    def lead_test(
        self,
        lead: str,
        *,
        groups: Mapping[str, Any] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        topics: str | int | Sequence[str | int] | None = None,
        reach: str | timedelta | None = None,
        significance: float | None = None,
        lead_of_interest: float | None = None,
        run_controls: bool = True,
    ) -> Lead:
        """Test a lead on the build's own posts, topics and stories, and change nothing on disk.

        `lead` is a hypothesis of the build, such as "H1", or two series, as in
        "senate.supply -> house.supply". A group is a role, one of the build's, or one of `groups`,
        which is written as the setting is: `{"senate": {"chamber": "senate"}}`.
        `topics` are labels or ids. The other options are as in a build or in `cm.lead_test`.
        A pair that the build has tested, asked with no option, gives the marts' own row.
        """
        options: dict[str, Any] = {"groups": groups, "since": since, "until": until}
        options |= {"significance": significance, "lead_of_interest": lead_of_interest}
        given = {name: value for name, value in options.items() if value is not None}
        with marts(self.path) as market:
            kept, stored = Kept.beside(market, self.path), market.settings
            merged = (
                {"groups": stored["groups"] | dict(groups)} if isinstance(groups, Mapping) else {}
            )
            checked = check_values(given | merged | {"timezone": stored["timezone"]})
            settings = settings_of(stored).model_copy(update={n: vars(checked)[n] for n in given})
            question = Question.of(lead, kept.inputs, settings)
            if not given and topics is None and reach is None and question.stored_key:
                return Lead.of(kept.found, question.stored_key, kept.inputs, settings)
            members = question.members(market.connection.table("dim_users"))

        asked = questions.about_groups(kept.inputs, question.sides, members)
        if reach is not None:
            asked = questions.with_reach(asked, reach_seconds(reach))
        if is_cut := bool(checked.since or checked.until):
            first, last = (end and checked.in_utc(end) for end in (checked.since, checked.until))
            has_own_reach = reach is not None or settings.lags != "auto"
            asked = questions.within_span(asked, first, last, has_own_reach=has_own_reach)
        if topics is not None:
            wanted = [topics] if isinstance(topics, str | int) else list(topics)
            asked = questions.within_topics(asked, wanted)
        found = (asked if run_controls else questions.without_controls(asked)).find_leads(settings)
        if is_cut:
            # The textbook test takes every bucket of the build.
            found["topics"] = found["topics"].drop("textbook_p_value")
            found["controls"] = found["controls"].drop("textbook_topic_rate")
        return Lead.of(found, ("main", *question.sides), asked, settings)

    def figures(self) -> dict[str, Figure]:
        """Every figure of the report, by name."""
        with marts(self.path) as market:
            if market.has("rpt_placebo"):
                raise UserError("This build is of release 0.1.0. Build again to export figures.")
            return report_figures(market)

    def table(self, format: Format = "latex", *, every_pair: bool = False) -> str:
        """The verdicts on the hypotheses, or on `every_pair`, as latex, markdown or csv."""
        if format not in get_args(Format):
            raise UserError(f"`format` cannot be {format!r}: use latex, markdown or csv.")
        with marts(self.path) as market:
            return verdict_table(
                verdict_rows(market, has_every_pair=every_pair),
                format,
                significance=market.settings["significance"],
                is_simulated=market.run["is_demo"],
            )

    def package(self, to: str | Path, *, post_ids: bool = True) -> None:
        """Write a replication package into the folder `to`. Its post ids identify people."""
        package(self.path, Path(to).expanduser(), has_post_ids=post_ids)

    def share(self, to: str | Path, *, keep_my_labels: bool = False) -> None:
        """Write a report and tables that are safe to publish into the folder `to`."""
        share(self.path.parent, Path(to).expanduser(), keeps_own_labels=keep_my_labels)

    def _about(self) -> tuple[str, dict[str, str]]:
        answers: dict[str, str] = {}
        with marts(self.path) as market:
            run = market.run
            if market.has("rpt_hypotheses"):
                rows = verdict_rows(market, has_every_pair=False)
                answers = dict(rows["hypothesis", "answer"].rows())
        posts = count(run["posts"], "simulated post" if run["is_demo"] else "post")
        heading = f"{posts} by {count(run['members'], 'member')}"
        if run["started_at"]:
            heading += f", {run['started_at']:%Y-%m-%d} to {run['ended_at']:%Y-%m-%d}"
        return heading, answers

    def __repr__(self) -> str:
        heading, answers = self._about()
        return "\n".join([f"Market of {heading}", *map(": ".join, answers.items())])

    def _repr_html_(self) -> str:
        heading, answers = self._about()
        return card(heading, [], answers)


def load(output: str | Path = "warehouse") -> Market:
    """The results of a build, from its output folder or its market.duckdb."""
    market = Market(market_file(Path(output).expanduser().absolute()))
    with marts(market.path):
        return market
