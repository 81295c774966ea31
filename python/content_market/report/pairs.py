"""Every tested pair of series in one table, under the key of its page."""

from content_market.report.market import Market


def add_pairs(market: Market) -> None:
    """Make `pairs`, and `pair_topics` for their tests in each topic."""
    groups = "union all by name select *, true as is_comparison from fct_group_granger"
    market.connection.execute(
        f"""
        create or replace temp table pairs as
        with verdicts as (
            select *, false as is_comparison from rpt_hypotheses
            union all by name
            select *, true as is_comparison from rpt_group_leads
        ),
        named as (
            select
                *,
                coalesce(hypothesis in ('H1', 'H2'), false) as is_theory,
                series_name(cause, is_comparison) as cause_name,
                series_name(effect, is_comparison) as effect_name
            from verdicts
        )
        select
            * exclude (claim),
            if(is_comparison, 'groups-', '') || cause || '-' || effect as pair,
            capital(cause_name) || ' leads ' || effect_name as claim,
            'Does ' || cause_name || ' lead ' || effect_name || '?' as question,
            coalesce(hypothesis || ': ', '') || capital(cause_name) || ' → ' || effect_name as name,
            verdict = 'supported'
                and (is_theory or q_value < {float(market.settings["significance"])})
                as is_announced
        from named;

        create or replace temp table pair_topics as
        select pair, tests.*
        from (
            select *, false as is_comparison from fct_granger
            {groups if market.has("fct_group_granger") else ""}
        ) as tests
        join pairs using (is_comparison, cause, effect);
        """
    )


def topic_results(market: Market) -> str:
    """The columns that say what the test of a row of `pair_topics` found."""
    is_found = f"pair_topics.q_value < {float(market.settings['significance'])}"
    return f"""
        case
            when status != 'tested' then 'Not tested: ' || replace(status, '_', ' ')
            when {is_found} then 'Leads'
            else 'No lead shown'
        end as "Result",
        -- A size is worth reading only for a lead, and where its interval has an end.
        case
            when {is_found} and pair_topics.ci_high < 20 then round(100 * pair_topics.estimate)
        end as "Effect (%)",
        pair_topics.p_value as "p", pair_topics.q_value as "q", textbook_p_value as "Textbook p"
    """
