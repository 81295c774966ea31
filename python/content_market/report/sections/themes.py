"""Each theme's terms and typical posts, and how covariates change its weight and its wording."""

from collections.abc import Iterator

from content_market.report import Block, Chart, Market, Note, Picker, Table, Text, as_read, section

CHARTED_EFFECTS, CHARTED_LEVELS = 4, 4
_COMPARISON = "coalesce(level || ' against ' || baseline, 'for each unit')"


@section("Themes", place=75, needs=["dim_themes"], is_folded=True)
def themes(market: Market) -> Iterator[Block]:
    listed = market.query(
        """
        select theme_id as "Theme", label as "Label", 100 * share as "Share (%)",
            top_terms as "Terms", top_phrases as "Phrases"
        from dim_themes order by theme_id
        """
    )
    if len(listed):
        yield Text(
            f"A structural topic model found {len(listed)} themes. Each post is a mixture of them, "
            "and a retweeted text counts once. Choose a theme to see more of it."
        )
    for note in market.query("select note from rpt_theme_notes order by position")["note"]:
        yield Text(note, has_code=True)
    if not len(listed):
        return
    terms = Note(listed.select("Theme", "Terms", "Phrases"))
    details = [terms, _examples(market), _effects(market), *_curves(market), _wording(market)]
    yield Picker(
        Table("Themes", listed.drop("Phrases").rename({"Terms": "words"})),
        details,
        key="Theme",
        name="Label",
        kind="theme",
    )
    yield from _effect_charts(market)
    yield Table(
        "Numbers of themes compared",
        market.query(
            """
            select themes as "Themes", is_chosen as "Chosen",
                printf('%.3f', held_out_likelihood) as "Held-out likelihood",
                coherence as "Coherence", exclusivity as "Exclusivity", dispersion as "Dispersion"
            from rpt_theme_sizes order by themes
            """
        ),
        caption="Lower is better for dispersion, and higher for the rest.",
        is_folded=True,
    )


def _examples(market: Market) -> Table:
    posts = market.query(
        """
        select examples.theme_id as "Theme", posts.text as "Post"
        from fct_theme_examples as examples join fct_posts as posts using (post_id)
        order by examples.theme_id, examples.rank
        """
    )
    return Table("Typical posts", as_read(posts))


def _effects(market: Market) -> Table:
    effects = market.query(
        f"""
        select theme_id as "Theme", covariate as "Covariate",
            {_COMPARISON} as "Comparison",
            100 * estimate as "Difference (points)", 100 * ci_low as "Low", 100 * ci_high as "High",
            q_value as "q"
        from fct_theme_effects
        qualify row_number() over (partition by theme_id order by p_value, covariate) <= 10
        order by theme_id, covariate
        """
    )
    caption = "The change in the theme's share of the words, with its 95% interval; at most ten. "
    caption += "A covariate is something known about a post or its author."
    return Table("Effects", effects, caption=caption)


def _curves(market: Market) -> Iterator[Chart]:
    variables = market.query(
        """
        select variable, count(local_time) > 0 as is_time, count(level) > 0 as has_levels
        from fct_theme_profiles where value is not null group by all order by variable limit 4
        """
    )
    for variable, is_time, has_levels in variables.rows():
        curve = market.query(
            """
            with points as (from fct_theme_profiles where variable = ?),
            surest as (
                select level from points group by level
                order by avg(ci_high - ci_low), level limit ?
            )
            select theme_id as "Theme", local_time as "Time", value as "Value", level as "Level",
                100 * estimate as "Share (%)", 100 * ci_low as "Low", 100 * ci_high as "High"
            from points semi join surest on points.level is not distinct from surest.level
            order by theme_id, level, value
            """,
            variable,
            CHARTED_LEVELS,
        )
        yield Chart(
            f"Share by {variable}",
            curve.drop("Value" if is_time else "Time", *[] if has_levels else ["Level"]),
            mark="line",
            x="Time" if is_time else "Value",
            y="Share (%)",
            color="Level" if has_levels else None,
            interval=("Low", "High"),
            caption="The theme's expected share of the words, with its 95% interval.",
        )


def _wording(market: Market) -> Table:
    terms = market.query(
        """
        select theme_id as "Theme", level as "Level",
            string_agg(term, ', ' order by rank) as "Terms that it favours"
        from fct_theme_wording group by all order by theme_id, level
        """
    )
    return Table("Wording", terms)


def _effect_charts(market: Market) -> Iterator[Chart]:
    clearest = market.query(
        f"""
        select covariate, variable, {_COMPARISON} from fct_theme_effects
        group by covariate, variable, level, baseline
        order by bool_or(is_one_user), starts_with(covariate, 's('), avg(p_value), covariate
        limit ?
        """,
        CHARTED_EFFECTS,
    )
    for covariate, variable, comparison in clearest.rows():
        effects = market.query(
            """
            select theme_id || ' · ' || label as "Theme", 100 * estimate as "Difference (points)",
                100 * ci_low as "Low", 100 * ci_high as "High"
            from fct_theme_effects join dim_themes using (theme_id)
            where covariate = ? order by estimate desc, theme_id
            """,
            covariate,
        )
        yield Chart(
            f"Effect of {variable}: {comparison}",
            effects,
            mark="point",
            x="Difference (points)",
            y="Theme",
            interval=("Low", "High"),
            rule=0,
            caption="The change in each theme's share of the words, with its 95% interval.",
        )
