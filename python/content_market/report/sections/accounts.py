"""The accounts, the core first: whether it really is a core, and what each does."""

from collections.abc import Iterator

from content_market.common.phrasing import count, duration, percent
from content_market.report import Block, Market, Note, Picker, Table, Text, section

_MOST_ACCOUNTS = 10_000
_SHAPES = {
    "core_periphery": "shows a core: these accounts are tied to each other, and the rest to them.",
    "hubs": "has these accounts as hubs, but they are no closer to each other than the rest are.",
    "none": "shows no core around these accounts, so read the hypotheses on the core with care.",
    "too_little_data": "has too few ties to tell whether these accounts are a core.",
}


@section("Accounts", place=50, needs=["dim_users", "fct_account_leads"], is_folded=True)
def accounts(market: Market) -> Iterator[Block]:
    if market.run["core_size"]:
        yield from _core(market)
    most = market.most(_MOST_ACCOUNTS)
    market.connection.execute(
        """
        create or replace temp table accounts as
        with counts as (
            select
                user_id, sum(supply) as supply, sum(demand_in + demand_out) as demand,
                sum(demand_received) as received
            from fct_demand_supply group by user_id
        )
        select
            user_id, coalesce(username, user_id) as "Account",
            if(is_core, 'Core', 'Other') as "Group",
            coalesce(supply, 0)::bigint as "Supply", coalesce(demand, 0)::bigint as "Demand",
            coalesce(received, 0)::bigint as "Demand received",
            retweeters as "From (accounts)"
        from (select user_id, username, is_core, core_rank, retweeters from dim_users)
        left join counts using (user_id)
        order by not is_core, core_rank, counts.supply + counts.demand desc, user_id
        limit ?
        """,
        [most],
    )
    listed = market.query("from accounts")
    if market.has("fct_account_timing", "rpt_account_timing"):
        yield _earliness(market)
        timing = """
            select
                user_id, round(earliness, 2) as "Earliness",
                format('{:.2f} to {:.2f}', ci_low, ci_high) as "Its interval"
            from fct_account_timing
        """
        listed = listed.join(market.query(timing), on="user_id", how="left", maintain_order="left")
    caption = f"The first {most:,}: dim_users has them all." * (len(listed) == most)
    yield Picker(
        Table("Accounts", listed, caption=caption),
        [Note(listed.drop("Account")), _topics(market), _leads(market)],
        key="user_id",
        name="Account",
        kind="account",
    )


def _core(market: Market) -> Iterator[Text]:
    if graph := market.row("from rpt_core_periphery"):
        yield Text(f"The graph of {graph['graph']} {_SHAPES[graph['shape']]}")
    if passed := market.row("from rpt_pass_through where topic_id is null and passed_posts > 0"):
        yield Text(
            f"The core passed on {passed['passed_posts']:,} of the producers' "
            f"{count(passed['producer_posts'], 'post')} ({percent(passed['passed_share'])}), a "
            f"median of {duration(passed['median_minutes_to_pass'] / 60)} after they were written."
        )


def _earliness(market: Market) -> Text:
    halves = market.row("from rpt_account_timing where correlation is not null")
    return Text(
        "Earliness is how early an account is on stories, beyond its hours and its number of "
        "posts. 0 is usual, and always first lies about 1.3 above always last."
        + (
            f" Half of the stories predict the others with r = {halves['correlation']:.2f}."
            if halves
            else ""
        )
    )


def _topics(market: Market) -> Table:
    topics = market.query(
        """
        with counts as (
            select
                user_id, topic_id, sum(supply)::bigint as written,
                sum(demand_in + demand_out)::bigint as passed
            from fct_demand_supply semi join accounts using (user_id)
            where topic_id != -1 and supply + demand_in + demand_out > 0
            group by all
        )
        select
            user_id, label as "Topic", topic_id as "link:topic", written as "Supply",
            passed as "Demand"
        from counts join dim_topics using (topic_id)
        qualify row_number() over (partition by user_id order by written + passed desc, topic_id)
            <= 3
        order by user_id, written + passed desc, topic_id
        """
    )
    return Table("Its main topics", topics)


def _leads(market: Market) -> Table:
    leads = market.query(
        """
        select user_id, claim as "Lead", round(lead_hours, 1) as "Hours ahead", q_value as "q"
        from fct_account_leads where verdict = 'supported' and q_value < ?
        order by user_id, p_value, cause, effect
        """,
        market.settings["significance"],
    )
    caption = "Those that survive the correction for testing every account of the core."
    return Table("Leads between it and the rest", leads, caption=caption)
