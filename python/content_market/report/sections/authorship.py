"""How far the guesses of authorship can be trusted. No author is named."""

from collections.abc import Iterator

from content_market.common.phrasing import count
from content_market.report import Block, Market, Table, Text, section

_CONFIDENT = 0.8


@section("Authorship", place=85, needs=["fct_authorship", "rpt_authorship_accuracy"])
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
        "A guess says whom a line writes like, and style can be copied, so this page names "
        "nobody. The guesses are in the mart fct_authorship."
    )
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
