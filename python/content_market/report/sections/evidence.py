"""What each verdict rests on: its lag curve, its controls, and the episodes that weigh most."""

from collections.abc import Iterator

from content_market.report import Block, Chart, Market, Picker, Table, section

_MOST_PAIRS = 24
_EPISODES_FOR, _EPISODES_AGAINST = 5, 2


@section("The evidence", place=25, needs=["fct_lead_curves", "rpt_controls"])
def evidence(market: Market) -> Iterator[Block]:
    market.connection.execute(
        f"""
        create or replace temp table shown_pairs as
        with pairs as (
            select *, false as is_comparison from rpt_hypotheses
            union all by name
            select *, true as is_comparison from rpt_group_leads
        )
        select
            row_number() over (order by hypothesis, q_value, is_comparison, cause, effect)
                as "Pair",
            coalesce(hypothesis || ': ', '') || in_words(cause) || ' → '
                || replace(effect, '_', ' ') as lead,
            is_comparison, cause, effect, pattern, lead_hours, q_value
        from pairs semi join fct_lead_curves using (is_comparison, cause, effect)
        order by "Pair"
        limit {_MOST_PAIRS}
        """
    )
    pairs = market.query(
        """
        select "Pair", lead as "Lead", in_words(pattern) as "Pattern",
            lead_hours as "Hours ahead", q_value as "q"
        from shown_pairs order by "Pair"
        """
    )
    details: list[Block] = [_curve(market), _controls(market)]
    if market.has("fct_lead_stories"):
        details.append(_episodes(market))
    caption = "H1 and H2, then the pairs with the most evidence. Press a row to see it below."
    yield Picker(Table("Pairs", pairs, caption=caption), details, key="Pair", name="Lead")


def _curve(market: Market) -> Chart:
    phases = {"": "All posts", "rise_": "While a story rises", "fall_": "While it falls"}
    selects = (
        f"""
        select
            "Pair", {place} as place, '{name}' as "Posts",
            lag_hours as "Hours after the first series",
            1 + {prefix}estimate as "Times the expected", 1 + {prefix}ci_low as "Low",
            1 + {prefix}ci_high as "High"
        from fct_lead_curves join shown_pairs using (is_comparison, cause, effect)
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
        x="Hours after the first series",
        y="Times the expected",
        panel="Posts",
        interval=("Low", "High"),
        rule=0,
        height=190,
        options={
            "x": {"scale": {"type": "symlog", "constant": reach / 96}, "axis": {"values": ticks}},
            "y": {"scale": {"type": "sqrt"}},
        },
        caption="Shared news makes a peak with two equal sides. A lead makes the right side "
        "higher. A series that only lingers on a story does so as it falls, not as it rises.",
    )


def _controls(market: Market) -> Table:
    controls = market.query(
        """
        select
            "Pair",
            case control
                when 'random_splits' then 'Accounts dealt at random: no lead should be found'
                when 'moved_posts'
                    then format('The second series made {:g} hours late', delay_hours)
                else coalesce(
                    format('{:.2g} answers planted for each 100 posts', 100 * answers_per_post),
                    'No number of planted answers would be found'
                )
            end as "Control",
            runs as "Runs", found as "Found a lead", is_passed as "Good enough"
        from rpt_controls join shown_pairs using (is_comparison, cause, effect)
        order by "Pair", control desc
        """
    )
    caption = "The same test, run on this pair's own posts after they were given a known truth."
    return Table("Controls", controls, caption=caption)


def _episodes(market: Market) -> Table:
    episodes = market.query(
        """
        select
            "Pair", if(is_for, 'For', 'Against') as "Counts", label as "Story",
            cause_at as "First series (UTC)", left(cause_text, 280) as "Its post",
            delay_hours as "Hours later", left(effect_text, 280) as "The second series' post"
        from fct_lead_stories join shown_pairs using (is_comparison, cause, effect)
        where rank <= if(is_for, ?, ?)
        order by "Pair", is_for desc, rank
        """,
        _EPISODES_FOR,
        _EPISODES_AGAINST,
    )
    caption = "These are the extremes, which chance has too. They show what a lead is made of."
    return Table("The episodes that weigh most", episodes, caption=caption)
