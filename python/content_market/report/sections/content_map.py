"""Where each group's demand and supply lie, on the map of content and by topic."""

from collections.abc import Iterator

import polars as pl

from content_market.report import Block, Chart, Market, Text, section
from content_market.report.activity import ROLE_NAMES

_ACTIVITIES = {
    "supply": "Supply",
    "demand_in": "Demand in",
    "demand_out": "Demand out",
}
_BY_ACTIVITY = {"color": {"scale": {"domain": list(_ACTIVITIES.values())}}}
_NAMES = pl.col("Group").replace(ROLE_NAMES), pl.col("Activity").replace(_ACTIVITIES)
_MOST_BARS = 30
_MOST_LABELS = 7


@section("The map of content", place=60, needs=["topic_activity"], is_folded=True)
def content_map(market: Market) -> Iterator[Block]:
    if market.run["clustering"] == "given":
        yield Text("The topics were given, so no post was embedded and there is no scatter plot.")
    elif market.has("fct_content_map"):
        yield _scatter(market)
    yield _histograms(market)


def _scatter(market: Market) -> Chart:
    points = market.query(
        """
        select
            role as "Group", activity as "Activity", label as "Topic",
            round(x, 3) as "First principal component", round(y, 3) as "Second principal component"
        from fct_content_map join fct_posts using (post_id) join dim_topics using (topic_id)
        order by role != 'core', role desc, activity != 'supply', activity, x, y, post_id
        """
    )
    return Chart(
        "Posts by what they say",
        points.with_columns(*_NAMES).with_columns(
            Panel=pl.col("Group") + ": " + pl.col("Activity").str.to_lowercase()
        ),
        mark="point",
        x="First principal component",
        y="Second principal component",
        color="Activity",
        panel="Panel",
        landmarks=_landmarks(market),
        height=260,
        style={"size": 14, "opacity": 0.65, "aria": False},
        options=_BY_ACTIVITY,
        caption="Each mark is a post, and posts that say similar things lie close together. Each "
        "panel is sampled on its own, so compare where the marks lie, not how many "
        "there are. Some large topics are named at their middles. Demand in is of the community's "
        "own members, and demand out is of anyone else.",
    )


def _landmarks(market: Market) -> list[tuple[float, float, str]]:
    """The middles of the largest topics, less those whose names would overlap."""
    middles = market.query(
        """
        select median(x), median(y), split_part(label, ',', 1),
            (select max(x) - min(x) from fct_content_map) as width,
            (select max(y) - min(y) from fct_content_map) as height
        from fct_content_map join fct_posts using (post_id) join dim_topics using (topic_id)
        where topic_id != -1
        group by topic_id, label
        order by round(sum(weight)) desc, topic_id
        limit 20
        """
    )
    kept: list[tuple[float, float, str]] = []
    for x, y, name, width, height in middles.rows():
        if all(abs(x - at[0]) > width / 2.2 or abs(y - at[1]) > height / 9 for at in kept):
            kept.append((x, y, name))
    return kept[:_MOST_LABELS]


def _histograms(market: Market) -> Chart:
    counts = market.query(
        """
        with largest as (
            select topic_id, label, posts as size from dim_topics
            where topic_id != -1 and not is_overlay
            order by posts desc, topic_id
            limit ?
        )
        select
            role as "Group", measure as "Activity", topic_id || ' · ' || label as "Topic",
            posts as "Posts",
            case
                when measure = 'supply' and role = 'periphery' then 'Producer supply'
                when role = 'periphery' then 'Consumer demand'
                else in_words(role) || ' ' || split_part(measure, '_', 1)
            end as "Series"
        from largest join topic_activity using (topic_id)
        order by size desc, topic_id, role != 'core', role desc, measure != 'supply', measure
        """,
        _MOST_BARS,
    )
    largest = f"The {_MOST_BARS} largest topics. " if market.run["topics"] > _MOST_BARS else ""
    return Chart(
        "Supply and demand by topic",
        counts.with_columns(*_NAMES),
        mark="bar",
        x="Posts",
        y="Topic",
        color="Activity",
        panel="Series",
        options=_BY_ACTIVITY,
        caption=f"{largest}Each panel has its own scale. Demand in is retweets of the "
        "community's members, and demand out is retweets of anyone else.",
    )
