"""The topics that members retweet more than they write about."""

from collections.abc import Iterator

from content_market.report import Block, Chart, Market, Table, Text, section

_EACH_END = 10


@section("Unmet demand", place=55, needs=["rpt_unmet_demand"], is_folded=True)
def unmet_demand(market: Market) -> Iterator[Block]:
    gap = "Broad demand share less supply share (points)"
    topics = market.query(
        f"""
        select
            topic_id || ' · ' || label as "Topic",
            100 * unmet_share as "{gap}",
            100 * ci_low as "Low", 100 * ci_high as "High",
            100 * (unmet_share + supply_share) as "Demand share (%)",
            100 * supply_share as "Supply share (%)"
        from rpt_unmet_demand join dim_topics using (topic_id)
        where unmet_share is not null
        qualify least(
            row_number() over (order by unmet_share desc, topic_id),
            row_number() over (order by unmet_share, topic_id desc)
        ) <= {_EACH_END}
        order by unmet_share desc, topic_id
        """
    )
    if topics.is_empty():
        yield Text("Unmet demand needs both writing and retweets, and this community lacks one.")
    yield Chart(
        "Where demand and supply differ most",
        topics,
        mark="point",
        x=gap,
        y="Topic",
        interval=("Low", "High"),
        rule=0,
        caption="Right of zero, a topic takes a larger share of members' retweets than of their "
        "writing: its demand is unmet. Broad demand lets no single post count for much. A line "
        "reaches two standard errors each way.",
    )
    if "top_two_share" in market.query("from rpt_unmet_demand limit 0"):
        yield _concentration(market)


def _concentration(market: Market) -> Table:
    topics = market.query(
        """
        select
            label as "Topic", topic_id as "link:topic", demand as "Demand",
            demanded_posts as "Posts that drew it", round(100 * top_two_share) as "Top two (%)"
        from rpt_unmet_demand join dim_topics using (topic_id)
        where demand > 0 order by unmet_share desc, topic_id limit 200
        """
    )
    caption = "In the chart, no post counts for more than its topic's fifth most demanded."
    return Table("How few posts draw each topic's demand", topics, caption=caption)
