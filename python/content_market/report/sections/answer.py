"""The verdicts on H1 and H2, and any other lead that holds, in sentences."""

from collections.abc import Iterator
from typing import Any

from content_market.common.phrasing import duration, listed
from content_market.report import Block, Card, Market, Text, section
from content_market.report.announcements import other_leads
from content_market.report.explanations import explain


@section("The answer", place=10, needs=["rpt_hypotheses"])
def answer(market: Market) -> Iterator[Block]:
    demand = f"its {listed(market.run['demand_kinds'].split(', '), 3)}"
    supply = "what a group writes" + f", with {demand}" * market.run["retweets_are_supply"]
    yield Text(f"Supply is {supply}, and demand is {demand}. {explain(market).lead}")
    verdicts = market.query("from rpt_hypotheses where hypothesis is not null order by hypothesis")
    for row in verdicts.iter_rows(named=True):
        sentences = [row[name] for name in ("answer", "effect_in_words", "robustness", "caveat")]
        yield Card(
            f"{row['hypothesis']}: Does {row['cause']} lead {row['effect']}?".replace("_", " "),
            [sentence for sentence in sentences if sentence],
            badge=row["verdict"].replace("_", " "),
            is_positive=row["verdict"] == "supported",
            figures=_figures(row) if row["p_value"] is not None else (),
        )
    if market.is_shared:
        if len(verdicts) < 2:
            yield Text("A verdict is withheld, because it rests on too few accounts.")
    elif others := other_leads(market.connection):
        yield Card("Other leads, which survive the correction for the pairs tried", others)


def _figures(row: dict[str, Any]) -> list[tuple[str, str]]:
    hours = row["lead_hours"]
    figures = {
        "Pattern": row["pattern"],
        "Later by" if hours and hours < 0 else "Earlier by": hours and duration(abs(hours)),
        "p": "< 0.001" if row["p_value"] < 0.001 else f"{row['p_value']:.2g}",
        "Topics with a lead": f"{row['topics_significant']} of {row['topics_tested']}",
    }
    return [(name, figure) for name, figure in figures.items() if figure]
