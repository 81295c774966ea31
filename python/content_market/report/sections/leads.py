"""Who leads whom: every pair of series, each with a page of its evidence."""

from collections.abc import Iterator

from content_market.report import Block, Market, Note, Picker, Table, evidence, section
from content_market.report.diagram import SERIES, Diagram


@section("Who leads whom", place=20, needs=["rpt_hypotheses"])
def leads(market: Market) -> Iterator[Block]:
    pairs = market.query(
        """
        select
            pair, name as "Lead",
            if(verdict = 'supported' and not is_announced, 'Could be chance', in_words(verdict))
                as "Verdict",
            in_words(pattern) as "Pattern", round(lead_hours, 1) as "Hours ahead", q_value as "q"
        from pairs
        order by
            hypothesis is null, is_theory, hypothesis, not is_announced,
            verdict = 'too_little_data', p_value, pair
        """
    )
    caption = (
        "Open a pair for its evidence. Together: they rise and fall together, and neither is "
        "first. Routine: one is earlier, but that may be only their daily routines. Behind: the "
        "second is first. “Not supported” is said only where the test would have found "
        f"{100 * market.settings['lead_of_interest']:g} answers for each 100 posts of the smaller "
        "series; otherwise there is too little data."
    )
    table = Table("Pairs of series", pairs, caption=caption if pairs["Pattern"].count() else "")
    sentences = market.query("select pair, answer, effect_in_words, caveat, robustness from pairs")
    details = [Note(sentences, is_labelled=False), *evidence.blocks(market)]
    yield Picker(table, details, key="pair", name="Lead", kind="pair")
    if (diagram := _diagram(market)).data["evidence"].eq("firm").any():
        yield diagram


def _diagram(market: Market) -> Diagram:
    pairs = market.query(
        """
        select
            cause, effect, hypothesis, verdict, pattern, lead_hours, p_value, q_value,
            if(is_announced, 'firm', 'none') as evidence
        from pairs
        where not is_comparison and list_has_all(?, [cause, effect])
        order by hypothesis, cause, effect
        """,
        SERIES,
    )
    caption = (
        "An arrow runs from the series that leads to the one that follows, and gives the typical "
        "delay. Hypotheses are always drawn, and other leads only if they survive the correction "
        "for testing so many pairs."
    )
    return Diagram("Leads between the core, producers and consumers", pairs, caption)
