"""The core accounts, whether they really are a core, and what they pass on."""

from collections.abc import Iterator

from content_market.common.phrasing import percent
from content_market.report import Block, Market, Table, Text, section
from content_market.report.blocks import show

_SHAPES = {
    "core_periphery": "has a core-periphery shape around these accounts.",
    "hubs": "has these accounts as hubs, but they are no closer to each other than the rest are.",
    "none": "has no core-periphery shape around these accounts, so read H1 and H2 with care.",
    "too_little_data": "has too few ties to tell whether these accounts are a core.",
}


@section("The core accounts", place=50, needs=["dim_users", "fct_account_leads"])
def core(market: Market) -> Iterator[Block]:
    if not market.run["core_size"]:
        yield Text(
            "No member is retweeted by another, so there is no core. Name one with the setting "
            "core, or give a rank in the users file."
        )
        return
    if graph := market.row("from rpt_core_periphery"):
        yield Text(f"The graph of {graph['graph']} {_SHAPES[graph['shape']]}")
    passed = market.row("from rpt_pass_through where topic_id is null and passed_posts > 0")
    if passed:
        yield Text(
            f"The core retweeted {show(passed['passed_posts'])} of the producers' "
            f"{show(passed['producer_posts'])} posts ({percent(passed['passed_share'])}), a median "
            f"of {show(passed['median_minutes_to_pass'])} minutes after they were written."
        )
    accounts = market.query(
        """
        with counts as (
            select
                user_id,
                sum(supply)::bigint as supply,
                sum(demand_in)::bigint as demand_in,
                sum(demand_out)::bigint as demand_out,
                sum(demand_received)::bigint as received
            from fct_demand_supply semi join (from dim_users where is_core) using (user_id)
            group by user_id
        ),
        leads as (
            select
                user_id,
                string_agg(replace(cause || ' → ' || effect, '_', ' '), '; ' order by cause, effect)
                    as leads
            from fct_account_leads
            where verdict = 'supported' and q_value < ?
            group by user_id
        )
        select
            core_rank as "Rank",
            coalesce(username, user_id) as "Account",
            retweeters as "Retweeted by (members)",
            coalesce(received, 0) as "Demand received",
            coalesce(supply, 0) as "Supply",
            coalesce(demand_in, 0) as "Demand in",
            coalesce(demand_out, 0) as "Demand out",
            leads as "Leads"
        from (select user_id, username, core_rank, retweeters from dim_users where is_core)
        left join counts using (user_id) left join leads using (user_id)
        order by core_rank
        limit 200
        """,
        market.settings["significance"],
    )
    yield Table(
        "Core accounts",
        accounts,
        caption="Leads are between the account and the rest of the community, and are listed only "
        "if they survive the correction for testing every account.",
    )
