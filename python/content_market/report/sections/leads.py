"""Who leads whom: every pair of series, the robustness checks, and the compared groups."""

from collections.abc import Iterator

import polars as pl

from content_market.report import Block, Chart, Market, Table, section
from content_market.report.diagram import Diagram
from content_market.report.explanations import explain

EFFECT_COLUMNS = """
    100 * estimate as "Effect (%)", 100 * ci_low as "Low (%)", 100 * ci_high as "High (%)",
    p_value as "p"
"""
_VERDICTS = {"Supported": "#0072b2", "Not supported": "#d55e00", "Too little data": "#8a929c"}
_MOST_PAIRS = 16


@section("Who leads whom", place=20, needs=["rpt_hypotheses"])
def leads(market: Market) -> Iterator[Block]:
    yield _diagram(market)
    yield from _pairs(market, "rpt_hypotheses", "coalesce(hypothesis || ': ', '')", "of series")
    checks = market.query(
        f"""
        select
            description as "Check", hypothesis as "Hypothesis", in_words(verdict) as "Verdict",
            {EFFECT_COLUMNS}
        from rpt_robustness
        where estimate is not null
        order by
            check_name != 'main', check_name = 'leave_out', split_part(check_name, '_', -1),
            length(description), description, hypothesis
        """
    )
    remark = "A verdict to trust changes little from row to row."
    yield _forest(market, "H1 and H2 under other ways of counting", checks, remark)
    yield from _pairs(market, "rpt_group_leads", "''", f"of groups by {market.run['compare_by']}")


def _diagram(market: Market) -> Diagram:
    pairs = market.query(
        """
        select
            cause, effect, hypothesis, verdict, pattern, lead_hours, p_value, q_value,
            if(
                verdict = 'supported' and (hypothesis is not null or q_value < ?), 'firm', 'none'
            ) as evidence
        from rpt_hypotheses
        order by hypothesis, cause, effect
        """,
        market.settings["significance"],
    )
    caption = (
        "An arrow runs from the series that leads to the one that follows, and gives the typical "
        "delay. H1 and H2 are always drawn, and other leads only if they survive the correction "
        "for testing so many pairs."
    )
    if market.run["roles"] == "users":
        caption += " Everyone outside the core counts as both a producer and a consumer."
    return Diagram("Leads between the core, producers and consumers", pairs, caption)


def _pairs(market: Market, mart: str, prefix: str, of_what: str) -> Iterator[Block]:
    pairs = market.query(
        f"""
        select
            {prefix} || in_words(cause) || ' → ' || replace(effect, '_', ' ') as "Lead",
            in_words(verdict) as "Verdict", in_words(pattern) as "Pattern",
            lead_hours as "Hours ahead", {EFFECT_COLUMNS}, q_value as "q",
            topics_significant as "Topics with a lead", topics_tested as "Topics tested",
            100 * smallest_lead as "Smallest lead it would find (per 100)"
        from {mart}
        order by nullif({prefix}, ''), verdict != 'supported', topics_tested desc, cause, effect
        """
    )
    tested = pairs.drop_nulls("Effect (%)")
    remark = "Judge a pair that nobody predicted by its q."
    if len(tested) > _MOST_PAIRS:
        remark += " Supported pairs come first, then those tested most; the table has the rest."
    yield _forest(market, f"Pairs {of_what}", tested.head(_MOST_PAIRS), remark)
    yield Table(f"All pairs {of_what}, as a table", pairs, is_folded=True)


def _forest(market: Market, title: str, rows: pl.DataFrame, remark: str) -> Chart:
    level = f"{100 * (1 - market.settings['significance']):g}%"
    return Chart(
        title,
        rows,
        mark="point",
        x="Effect (%)",
        y=rows.columns[0],
        color="Verdict",
        interval=("Low (%)", "High (%)"),
        rule=0,
        panel="Hypothesis" if "Hypothesis" in rows else None,
        options={
            "color": {"scale": {"domain": list(_VERDICTS), "range": list(_VERDICTS.values())}},
            "panel": {"sort": ["H1", "H2"]},
        },
        caption=f"The effect is {explain(market).estimate}, with its {level} interval. {remark}",
    )
