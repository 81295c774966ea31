"""Demand and supply by topic and role, in total and over time, at a size that a page can hold.

`share` writes its own `topic_activity` and `topic_series`, with the small cells left out.
"""

from datetime import timedelta

from content_market.report.market import Market

MOST_TOPICS = 200
ROLE_NAMES = {
    "core": "Core",
    "periphery": "Producers and consumers",
    "producer": "Producers",
    "consumer": "Consumers",
}
_MOST_PERIODS = 130
_MOST_TOPIC_PERIODS = 8_000
_WIDTHS = [timedelta(hours=hours) for hours in (1, 6, 24, 7 * 24, 28 * 24, 91 * 24, 364 * 24)]


def period_width(market: Market, at_least: timedelta = timedelta(0)) -> timedelta:
    """The narrowest round width, no narrower than a bucket, that keeps the charts small."""
    run = market.run
    span = run["ended_at"] - run["started_at"] if run["started_at"] else timedelta(0)
    topics = min(max(run["topics"], 1), MOST_TOPICS)
    needed = max(span / min(_MOST_PERIODS, _MOST_TOPIC_PERIODS // topics), at_least)
    bucket = timedelta(seconds=run["bucket_seconds"])
    if bucket >= needed:
        return bucket
    return next((width for width in _WIDTHS if width >= needed), needed)


def add_periods(market: Market, width: timedelta) -> None:
    """Make `periods`: each bucket of the span, its period, and the days observed in that."""
    market.connection.execute(
        """
        create or replace temp table periods as
        select
            bucket_start,
            is_observed,
            time_bucket(?::interval, local_start) as period_start,
            count(*) filter (is_observed) over (partition by period_start) * ? / 86400
                as observed_days
        from dim_buckets
        where is_in_span
        """,
        [width, market.run["bucket_seconds"]],
    )


def add_activity(market: Market) -> None:
    """Make `topic_activity` and `topic_series` from the marts."""
    add_periods(market, period_width(market))
    market.connection.execute(
        """
        create temp table topic_activity as
        unpivot (
            select
                topic_id,
                role,
                sum(supply)::bigint as supply,
                sum(demand_in)::bigint as demand_in,
                sum(demand_out)::bigint as demand_out
            from fct_demand_supply join (select user_id, role from dim_users) using (user_id)
            where topic_id != -1
            group by all
        ) on supply, demand_in, demand_out into name measure value posts;

        create temp table topic_series as
        select * from (
            select
                topic_id,
                if(roles = 'users' and user_group != 'core', 'periphery', user_group) as role,
                period_start,
                observed_days,
                (sum(supply) filter (periods.is_observed))::bigint as supply,
                (sum(demand) filter (periods.is_observed))::bigint as demand
            from fct_group_series join periods using (bucket_start), run_info
            -- Under `roles: users` the consumers are the producers over again.
            where not (roles = 'users' and user_group = 'consumer')
            group by all
        ) unpivot include nulls (posts for measure in (supply, demand));
        """
    )
