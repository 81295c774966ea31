"""How much of the community writes like the labelled trolls. No account is named."""

from collections.abc import Iterator

from content_market.common.phrasing import count, percent
from content_market.report import Block, Chart, Market, Table, Text, section

_SHOWN = 20


@section("Troll-like style", place=80, needs=["fct_troll_accounts", "rpt_troll_accuracy"])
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
        "campaigners can write so too. This page therefore names nobody; to read their posts, "
        "start from the mart fct_troll_accounts."
    )
    yield from _accuracy(market)
    yield from _shares(market)
    phrases = """
        select in_words(side) as "Points to", kind as "Kind", phrase as "Phrase", weight as "Weight"
        from rpt_troll_phrases where rank <= ? order by side desc, rank
    """
    yield Table("The phrases that weigh most", market.query(phrases, _SHOWN), is_folded=True)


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
                label as "Topic", shares.posts as "Posts scored",
                100 * troll_like_share as "Troll-like (%)",
                100 * flagged_post_share as "By flagged accounts (%)",
                100 * flagged_retweet_share as "Retweets by flagged accounts (%)"
            from rpt_troll_topics as shares inner join dim_topics using (topic_id)
            where shares.posts > 0 order by troll_like_share desc, topic_id limit ?
        """
        yield Table("The topics with most troll-like style", market.query(topics, _SHOWN))
