"""The topics and, for the chosen one, its series, its tests and its typical posts."""

from collections.abc import Iterator

import polars as pl

from content_market.report import Block, Chart, Market, Note, Picker, Table, Text, as_read, section
from content_market.report.activity import MOST_TOPICS, ROLE_NAMES
from content_market.report.explanations import topic_tests
from content_market.report.pairs import topic_results


@section("Topics", place=30, needs=["dim_topics", "fct_granger", "topic_series"])
def topics(market: Market) -> Iterator[Block]:
    listed = _listed(market)
    if listed.is_empty():
        yield Text("No topic can be shared." if market.is_shared else "No topic was found.")
        return
    caption = (
        "Stability, from 0 to 1, is how well a topic comes back when topics are made again from "
        "half of the texts. "
    ) * bool(listed["Stability"].count())
    if market.run["topics"] > len(listed):
        caption += f"These are {len(listed)} of the topics: dim_topics has them all."
    ids = listed["Topic"].to_list()
    about = listed.select("Topic", "Posts", "Counted", pl.col("words").alias("Distinctive terms"))
    details: list[Block] = [Note(about), _series(market, ids), _tests(market, ids)]
    if market.has("rpt_topic_examples"):
        details.insert(2, _examples(market, ids))
    table = Table("Topics", listed.drop("Counted"), caption=caption)
    yield Picker(table, details, key="Topic", name="Label", kind="topic")


def _listed(market: Market) -> pl.DataFrame:
    """The largest topics, and any that shows a lead or that the analyst defined."""
    return market.query(
        """
        with leads as (
            select topic_id, count(*) as leads from pair_topics where q_value < ? group by topic_id
        ),
        counts as (
            select
                topic_id,
                coalesce(sum(posts) filter (measure = 'supply'), 0)::bigint as supply,
                coalesce(sum(posts) filter (measure = 'demand'), 0)::bigint as demand
            from topic_series group by topic_id
        )
        select
            topic_id as "Topic",
            label || if(is_overlay, ' (overlaps others)', '') as "Label",
            posts as "Posts",
            coalesce(leads, 0) as "Leads found",
            round(stability, 2) as "Stability",
            top_terms as words,
            format('the chart has {:,} posts as supply and {:,} as demand. ', supply, demand) || ?
                as "Counted"
        from dim_topics left join leads using (topic_id) left join counts using (topic_id)
        where topic_id != -1
        order by kind in ('phrase', 'keywords') or leads is not null desc, posts desc, "Topic"
        limit ?
        """,
        market.settings["significance"],
        _uncounted(market),
        market.most(MOST_TOPICS),
    ).sort("Posts", "Topic", descending=[True, False], nulls_last=True)


def _uncounted(market: Market) -> str:
    if market.is_shared:
        return "Any others are withheld, or fall in missing data."
    replies = "" if "replies" in market.run["demand_kinds"] else "replies to others, "
    return f"Any others are {replies}retweets of oneself, by outsiders, or in missing data."


def _series(market: Market, ids: list[int]) -> Chart:
    date = f"Date ({market.run['timezone']})"
    series = market.query(
        """
        select
            topic_id as "Topic", role as "Group", in_words(measure) as "Measure", period_start,
            posts / nullif(observed_days, 0) as "Posts a day"
        from topic_series
        where topic_id in (select unnest(?))
        qualify count(posts) over (partition by topic_id, role) > 0
        order by "Topic", role != 'core', role desc, measure desc, period_start
        """,
        ids,
    )
    gap = "withheld or missing data" if market.is_shared else "missing data"
    return Chart(
        "Demand and supply over time",
        series.with_columns(pl.col("Group").replace(ROLE_NAMES)).rename({"period_start": date}),
        mark="line",
        x=date,
        y="Posts a day",
        color="Measure",
        panel="Group",
        height=190,
        # A value between two gaps has no line to show it.
        style={"point": {"size": 14}} if market.is_shared else {},
        caption=f"Each group has its own scale. A gap in a line is {gap}, not a lull.",
    )


def _tests(market: Market, ids: list[int]) -> Table:
    tests = market.query(
        f"""
        select topic_id as "Topic", name as "Lead", pair as "link:pair", {topic_results(market)}
        from pair_topics join (select pair, name, hypothesis from pairs) as named using (pair)
        where topic_id in (select unnest(?)) and (status = 'tested' or named.hypothesis is not null)
        qualify row_number() over (partition by topic_id order by named.hypothesis, p_value, pair)
            <= ?
        order by "Topic", named.hypothesis, p_value, pair
        """,
        ids,
        market.most(60),
    )
    return Table("Tests in this topic", tests, caption=topic_tests(market))


def _examples(market: Market, ids: list[int]) -> Table:
    examples = market.query(
        """
        select topic_id as "Topic", in_words(example) as "Chosen as", text as "Post"
        from rpt_topic_examples
        where rank <= if(example = 'typical', 5, 3) and topic_id in (select unnest(?))
        order by "Topic", example desc, rank
        """,
        ids,
    )
    return Table(
        "Typical posts",
        as_read(examples),
        caption="Typical posts show a topic at its best, so a few random ones follow.",
    )
