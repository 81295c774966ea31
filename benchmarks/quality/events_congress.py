"""How many well-known events of the Congress weeks are among the 100 best, by the rule in
events_congress.md. Run `python -m benchmarks.quality.events_congress OUTPUT` on a build of them."""

import sys
from pathlib import Path

import duckdb
import polars as pl

_LIST = Path(__file__).with_suffix(".csv")
_SCORE = """
with days as (
    select
        *,
        timezone('UTC', timezone('America/New_York', first_day::timestamp)) as since,
        timezone('UTC', timezone('America/New_York', last_day + interval 1 day)) as until
    from known
)
select
    half,
    name,
    (
        select count(distinct user_id) from fct_posts
        where kind != 'retweet' and created_at >= since and created_at < until
            and regexp_matches(text, pattern, 'i')
    ) as accounts,
    (
        select coalesce(list(event_id order by event_id), []) from fct_events
        where peak_at >= since and peak_at < until and regexp_matches(label, pattern, 'i')
    ) as ranks
from days
where accounts >= 20
order by since, name
"""


def found(market: duckdb.DuckDBPyConnection) -> pl.DataFrame:
    """The events that members posted about, each with how many of the 100 best match it."""
    market.register("known", pl.read_csv(_LIST, try_parse_dates=True))
    best = pl.col("ranks").list.filter(pl.element() <= 100)
    return market.sql(_SCORE).pl().with_columns(times=best.list.len())


def openings(market: duckdb.DuckDBPyConnection) -> pl.DataFrame:
    """Whether each of the 30 best events opens on its story. Null where that post has no label."""
    labels = pl.read_csv(
        _LIST.with_stem("events_openings"), schema_overrides={"post_id": pl.String}
    )
    best = market.sql("select label, first_post_id as post_id from fct_events where event_id <= 30")
    return best.pl().join(labels, on="post_id", how="left")


def main() -> None:
    with duckdb.connect(Path(sys.argv[1]) / "market.duckdb", read_only=True) as market:
        events, first_posts = found(market), openings(market)
    times = pl.col("times")
    counts = {"listed": pl.len(), "found": (times > 0).sum(), "found_once": (times == 1).sum()}
    with pl.Config(tbl_rows=-1, fmt_str_lengths=60):
        print(events.filter(times != 1))
        print(events.group_by("half").agg(**counts).sort("half", descending=True))
        print(first_posts["is_on_story"].value_counts())


if __name__ == "__main__":
    main()
