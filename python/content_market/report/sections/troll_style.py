"""How much of the community writes like the labelled trolls. Accounts go by pseudonyms."""

from collections.abc import Iterator

import polars as pl

from content_market.common.phrasing import count, percent
from content_market.report import Block, Chart, Market, Note, Picker, Table, Text, as_read, section
from content_market.report.features import in_words

_SHOWN = 20


@section(
    "Troll-like style", place=80, needs=["fct_troll_accounts", "rpt_troll_accuracy"], is_folded=True
)
def troll_style(market: Market) -> Iterator[Block]:
    accounts = market.row("""
        select
            count(*) filter (status in ('flagged', 'not_flagged')) as judged,
            count(*) filter (is_flagged) as flagged,
            count(*) filter (status = 'too_few_posts') as quiet
        from fct_troll_accounts
    """)
    if not accounts["judged"]:
        yield Text(
            "No account was judged. That takes 20 posts in its own words, and a community of "
            "several such accounts to compare it with."
        )
        return
    verb = "writes" if accounts["flagged"] == 1 else "write"
    yield Text(
        f"Of {count(accounts['judged'], 'account')} with enough posts to judge, "
        f"{accounts['flagged']:,} {verb} like the labelled trolls. Another {accounts['quiet']:,} "
        "wrote too little. Writing alike says nothing of who runs an account: news feeds and "
        "campaigners can write so too. This page therefore uses pseudonyms, which the mart "
        "fct_troll_accounts resolves."
    )
    posts = _telling_posts(market)
    yield _flagged(market, posts)
    yield from _accuracy(market)
    yield from _shares(market)
    yield _phrases(market, " ".join(posts["Post"]))


def _telling_posts(market: Market) -> pl.DataFrame:
    return market.query(
        """
        with texts as (
            select pseudonym, text, max(scores.score) as score
            from fct_troll_accounts join fct_posts using (user_id)
            join fct_troll_posts as scores using (post_id)
            where is_flagged and text is not null group by all
        )
        select pseudonym as "Account", text as "Post", round(score, 2) as "Score" from texts
        qualify row_number() over (partition by pseudonym order by score desc, text) <= ?
        order by pseudonym, score desc, text
        """,
        market.most(5),
    )


def _flagged(market: Market, posts: pl.DataFrame) -> Picker:
    """Without counts of posts, by which the table of accounts would name them."""
    flagged = market.query(
        """
        select
            pseudonym as "Account", round(score, 2) as "Mean score",
            round(score_low, 2) as "At least", round(threshold, 2) as "Needed for a flag"
        from fct_troll_accounts where is_flagged order by score desc, pseudonym
        """
    )
    caption = "A post's score runs from 0, like the ordinary posts, to 1, like the trolls'."
    return Picker(
        Table("Flagged accounts", flagged, caption=caption),
        [Note(flagged), Table("Its most troll-like posts", as_read(posts), caption=caption)],
        key="Account",
        name="Account",
        kind="flagged",
    )


def _phrases(market: Market, text: str) -> Table:
    phrases = market.query(
        "select in_words(side), kind, phrase, weight from rpt_troll_phrases "
        "order by side desc, rank"
    )
    rows = [
        (side, in_words(kind, phrase, text), weight)
        for side, kind, phrase, weight in phrases.rows()
    ]
    habits = (
        pl.DataFrame(rows, ["Points to", "The post", "Weight"], orient="row")
        .unique("The post", keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("Points to") < _SHOWN)
    )
    return Table("The habits that weigh most", habits)


def _accuracy(market: Market) -> Iterator[Block]:
    adapted = "select source, troll_like_share from rpt_troll_accuracy where stage = 'adapted'"
    shares = dict(market.query(adapted).iter_rows())
    if "ordinary" in shares:
        others = f"and so do {percent(shares['ordinary'])} of the labelled ordinary posts"
    else:
        others = "and since the labels hold trolls only, they were compared with this community"
    yield Text(
        f"Single posts are weak evidence. On accounts that the model never saw, "
        f"{percent(shares['troll'])} of the trolls' posts score as troll-like, {others}. "
        "The shares below include such false alarms, so trust the flagged accounts' line more."
    )


def _shares(market: Market) -> Iterator[Block]:
    days = market.row("select count(*) as days from rpt_troll_days")["days"]
    period = "day" if days <= 60 else "week" if days <= 1500 else "month"
    over_time = """
        unpivot (
            select
                date_trunc(?, day) as "Date",
                100 * weighted_avg(troll_like_share, posts) as "Troll-like",
                100 * weighted_avg(flagged_post_share, posts) as "By flagged accounts"
            from rpt_troll_days where posts > 0 group by all
        ) on "Troll-like", "By flagged accounts" into name "Posts" value "Share of posts (%)"
        order by "Posts" desc, "Date"
    """
    yield Chart(
        f"Troll-like style by {period}",
        market.query(over_time, period),
        mark="line",
        x="Date",
        y="Share of posts (%)",
        color="Posts",
    )
    if market.has("dim_topics"):
        topics = """
            select
                label as "Topic", topic_id as "link:topic", shares.posts as "Posts scored",
                100 * troll_like_share as "Troll-like (%)",
                100 * flagged_post_share as "By flagged accounts (%)",
                100 * flagged_retweet_share as "Retweets by flagged accounts (%)"
            from rpt_troll_topics as shares inner join dim_topics using (topic_id)
            where shares.posts > 0 order by troll_like_share desc, topic_id limit ?
        """
        yield Table("The topics with most troll-like style", market.query(topics, _SHOWN))
