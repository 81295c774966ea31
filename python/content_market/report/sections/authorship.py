"""The guesses of authorship, under pseudonyms, and how far they can be trusted."""

from collections.abc import Iterator

import polars as pl

from content_market.common.phrasing import count
from content_market.report import Block, Market, Table, Text, as_read, section
from content_market.report.features import telling

_CONFIDENT = 0.8
_MOST_LINES = 500
_MOST_HABITS = 4


@section(
    "Authorship", place=85, needs=["fct_authorship", "rpt_authorship_accuracy"], is_folded=True
)
def authorship(market: Market) -> Iterator[Block]:
    lines = market.row(
        """
        select
            count(*) as guessed,
            count(*) filter (probability >= ?) as confident,
            count(*) filter (unknown_probability > 0.5) as unknown,
            (select max(authors) from rpt_authorship_accuracy) as authors
        from fct_authorship where rank = 1
        """,
        _CONFIDENT,
    )
    if not lines["guessed"]:
        yield Text("No line was attributed: that takes posts by at least two known authors.")
        return
    yield Text(
        f"The unattributed text has {count(lines['guessed'], 'line')}, compared with "
        f"{count(lines['authors'], 'known author')}. Lines with a first guess of {_CONFIDENT} or "
        f"more: {lines['confident']:,}. Lines more likely by none of them: {lines['unknown']:,}. "
        "A guess says whom a line writes like, and style can be copied, so this page uses "
        "pseudonyms, which the mart fct_authorship resolves."
    )
    yield _guesses(market)
    accuracy = """
        select
            words as "On posts kept out of training", 100 * share as "Share (%)",
            100 * ci_low as "At least", 100 * ci_high as "At most", posts as "Posts"
        from rpt_authorship_accuracy
        inner join (
            values
                (1, 'first_guess', 'The first guess is right'),
                (2, 'top_five', 'The author is among the five guesses'),
                (3, 'confident_guess', 'A first guess of 0.8 or more is right'),
                (4, 'stranger_misattributed', 'An unknown author''s post gets such a guess')
        ) as wordings (place, measure, words) using (measure)
        order by place
    """
    yield Table(
        "How far to trust the guesses",
        market.query(accuracy),
        caption="With 95% intervals. Lines from another time or place than the known posts "
        "will fare worse.",
    )


def _guesses(market: Market) -> Table:
    guesses = market.query(
        """
        with evidence as (
            select line, list({kind: kind, feature: feature} order by rank) as features
            from fct_authorship_features group by line
        )
        select
            line as "Line", text as "Text", pseudonym as "Writes most like",
            round(probability, 2) as "Probability", features
        from fct_authorship join dim_unattributed using (line) left join evidence using (line)
        where rank = 1 order by line limit ?
        """,
        market.most(_MOST_LINES),
    )
    reasons = [
        "; ".join(telling(features or [], text)[:_MOST_HABITS])
        for text, features in guesses.select("Text", "features").rows()
    ]
    rows = guesses.drop("features").with_columns(
        pl.Series("Like that author, it", reasons, pl.String)
    )
    return Table("The first guess for each line", as_read(rows, "Text"))
