"""A pair's page: its lag curve, its episodes, its topics, and the checks on its verdict."""

from collections.abc import Iterator

from content_market.report.blocks import Block, Episodes, Table, as_read
from content_market.report.charts import Chart
from content_market.report.explanations import topic_tests
from content_market.report.market import Market
from content_market.report.pairs import topic_results

_EPISODES_FOR, _EPISODES_AGAINST = 4, 2
_MOST_TOPICS = 200
_PAIRED = "join pairs using (is_comparison, cause, effect)"


def blocks(market: Market) -> Iterator[Block]:
    if market.has("fct_lead_curves"):
        yield _curve(market)
    yield _topics(market)
    if market.has("bridge_lead_story_posts"):
        yield _episodes(market)
    if market.has("rpt_controls"):
        yield _controls(market)
    yield _robustness(market)


def _curve(market: Market) -> Chart:
    phases = {"": "All posts", "rise_": "While a story rises", "fall_": "While it falls"}
    hours = "Hours after the first series"
    selects = (
        f"""
        select
            pair, {place} as place, '{name}' as "Posts", lag_hours as "{hours}",
            round(1 + curves.{prefix}estimate, 3) as "Times the expected",
            round(1 + curves.{prefix}ci_low, 3) as "Low",
            round(1 + curves.{prefix}ci_high, 3) as "High"
        from fct_lead_curves as curves {_PAIRED}
        """
        for place, (prefix, name) in enumerate(phases.items())
    )
    curve = market.query(f"{' union all '.join(selects)} order by 1, 2, 4").drop("place")
    reach = market.run["reach_hours"]
    ticks = [float(f"{part * reach:.2g}") for part in (-1 / 2, -1 / 16, 0, 1 / 16, 1 / 2)]
    return Chart(
        "How much the second series attends to what the first attended to",
        curve,
        mark="line",
        x=hours,
        y="Times the expected",
        panel="Posts",
        interval=("Low", "High"),
        rule=0,
        height=190,
        options={
            "x": {"scale": {"type": "symlog", "constant": reach / 96}, "axis": {"values": ticks}}
        },
        caption="At 1, the series meet no more often than their hours and interests would give. "
        "Shared news makes a peak with two equal sides. A lead makes the right side higher. "
        "A series that only lingers on a story does so as it falls, not as it rises; but a slow "
        "follower may look the same.",
    )


def _topics(market: Market) -> Table:
    tests = market.query(
        f"""
        select pair, label as "Topic", topic_id as "link:topic", {topic_results(market)}
        from pair_topics join dim_topics using (topic_id)
        where status = 'tested'
        qualify row_number() over (partition by pair order by p_value, topic_id) <= ?
        order by pair, p_value, topic_id
        """,
        market.most(_MOST_TOPICS),
    )
    return Table("Its topics", tests, caption=topic_tests(market))


def _episodes(market: Market) -> Episodes:
    posts = market.query(
        f"""
        select
            pair, if(is_for, rank, -rank) as episode, is_for, label, episodes.story_id as story,
            is_effect, capital(if(is_effect, effect_name, cause_name)) as series,
            created_at as time, text as post
        from fct_lead_stories as episodes
        join bridge_lead_story_posts using (is_comparison, cause, effect, is_for, rank)
        join fct_posts using (post_id) {_PAIRED}
        where rank <= if(is_for, ?, ?)
        order by pair, is_for desc, rank, created_at, post_id
        """,
        market.most(_EPISODES_FOR),
        market.most(_EPISODES_AGAINST),
    )
    return Episodes(
        "The episodes that weigh most",
        as_read(posts, "post", 240),
        caption="An episode is both series' posts on one story, of which a few are shown. These "
        "are the extremes, which chance has too: they show what a lead is made of, and prove none.",
    )


def _controls(market: Market) -> Table:
    controls = market.query(
        f"""
        select
            pair,
            case control
                when 'random_splits' then 'Accounts dealt at random: no lead should be found'
                when 'moved_posts'
                    then format('The second series made {{:g}} hours late', delay_hours)
                else coalesce(
                    printf('%g', format('{{:.2g}}', 100 * answers_per_post)::double)
                        || ' answers planted for each 100 posts of the first series',
                    'No number of planted answers would be found'
                )
            end as "Control",
            runs as "Runs", found as "Found a lead", is_passed as "Good enough"
        from rpt_controls {_PAIRED}
        order by pair, control desc
        """
    )
    caption = "The same test, run on this pair's own posts after they were given a known truth."
    return Table("Controls", controls, caption=caption, is_folded=True)


def _robustness(market: Market) -> Table:
    checks = market.query(
        """
        select
            pair, capital(description) as "Check", in_words(checks.verdict) as "Verdict",
            in_words(checks.pattern) as "Pattern", round(checks.lead_hours, 1) as "Hours ahead",
            checks.p_value as "p"
        from rpt_robustness as checks join pairs using (hypothesis)
        where changes_verdict is not null
        order by pair, check_name != 'main', not changes_verdict, check_name = 'leave_out',
            check_name, length(description), description
        """
    )
    caption = (
        "The test under other ways of counting. A verdict to trust changes little from row to row. "
        "The echo is a series' retweets of the other series, which can only come after."
    )
    return Table("Robustness checks", checks, caption=caption, is_folded=True)
