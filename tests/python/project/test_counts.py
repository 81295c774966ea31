"""The marts of a community with known faults equal a direct count, in any row order."""

from collections import Counter
from datetime import datetime, timedelta

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from content_market.simulation import World, simulate

SETTINGS = {"clustering": "given", "bucket": "1d", "compare_by": "side", "core_size": 4}
OUTAGE = datetime(2024, 2, 7)
CORE_STARTS = datetime(2024, 1, 11)
STRAY = datetime(2015, 3, 1, 12)
# These name the files that were read, or the time.
BOOKKEEPING = {"run_info", "rpt_files", "rpt_ingest", "rpt_rejected_records"}


@pytest.fixture(scope="module")
def community():
    """Core timelines cut short, a day lost, one stray old post and one post by an outsider."""
    simulated = simulate(World(days=60, topics=5, core=4, periphery=40, supply=(8, 12)), seed=1)
    users = simulated.users.with_columns(side=pl.int_range(pl.len()) % 2)
    core = users.sort("rank")["user_id"][:4].to_list()
    posts = simulated.posts.filter(
        pl.col("created_at").dt.date() != OUTAGE.date(),
        ~pl.col("user_id").is_in(core) | (pl.col("created_at") >= CORE_STARTS),
    )
    extra = pl.DataFrame(
        {
            "id": ["stray", "by_outsider"],
            "user_id": [core[0], "outsider"],
            "created_at": [STRAY, datetime(2024, 2, 1)],
            "topic": [0, 0],
        }
    )
    posts = pl.concat([posts, extra], how="diagonal_relaxed").with_columns(
        text=pl.format("Post {} on subject {}", "id", "topic")
    )
    return posts, users, simulated.follows, core


def build_from(folder, build, parts, users, follows):
    (folder / "input").mkdir()
    for number, part in enumerate(parts):
        part.write_csv(folder / "input" / f"posts_{number}.csv")
    users.write_csv(folder / "input" / "users.csv")
    follows.write_csv(folder / "input" / "follows.csv")
    built = build(folder / "output", input=folder / "input", **SETTINGS)
    assert built.returncode == 0, built.text
    return duckdb.connect(folder / "output" / "market.duckdb", read_only=True)


@pytest.fixture(scope="module")
def market(community, build, tmp_path_factory):
    posts, users, follows, _ = community
    return build_from(tmp_path_factory.mktemp("whole"), build, [posts], users, follows)


@pytest.fixture(scope="module")
def direct(community):
    """Each measure by user, topic label and day, counted one post at a time."""
    posts, users, _, _ = community
    members = set(users["user_id"])
    by_id = {post["id"]: post for post in posts.iter_rows(named=True)}
    counts = Counter()
    for post in by_id.values():
        if post["user_id"] not in members:
            continue
        day = post["created_at"].date()
        if post["retweet_id"] or post["retweet_user_id"]:
            parent = by_id.get(post["retweet_id"])
            author = parent["user_id"] if parent else post["retweet_user_id"]
            topic = str((parent or post)["topic"])
            if author == post["user_id"]:
                continue
            counts[
                "demand_in" if author in members else "demand_out", post["user_id"], topic, day
            ] += 1
            if author in members:
                counts["demand_received", author, topic, day] += 1
        elif (
            post["quote_id"]
            or post["quote_user_id"]
            or not (post["reply_id"] or post["reply_user_id"])
            or by_id.get(post["reply_id"], {}).get("user_id", post["reply_user_id"])
            == post["user_id"]
        ):
            counts["supply", post["user_id"], str(post["topic"]), day] += 1
    return counts


def test_facts_equal_a_direct_count(market, direct):
    rows = market.sql("""
        unpivot (
            select
                user_id, label, bucket_start::date, supply, demand_in, demand_out, demand_received
            from fct_demand_supply join dim_topics using (topic_id)
        ) on supply, demand_in, demand_out, demand_received
    """).fetchall()
    assert {(name, user, topic, day): n for user, topic, day, name, n in rows if n} == direct


def test_supply_received_is_the_supply_of_those_followed(market, community, direct):
    supplied = Counter()
    for (name, user, _, _), count in direct.items():
        supplied[user] += count * (name == "supply")
    expected = Counter()
    for user, followed in set(community[2].select("user_id", "follows_user_id").rows()):
        expected[user] += supplied[followed] * (user != followed)
    rows = market.sql("select user_id, sum(supply_received) from fct_supply_received group by all")
    assert dict(rows.fetchall()) == +expected


def test_an_average_is_over_all_members_of_the_group(market):
    sizes = market.sql(
        "select distinct user_group, round(supply / avg_supply) from fct_group_series "
        "where supply > 0"
    )
    assert dict(sizes.fetchall()) == {"core": 4, "producer": 40, "consumer": 40}


def test_the_span_starts_with_the_core_and_ignores_the_stray_post(market):
    first, last = market.sql(
        "select min(bucket_start), max(bucket_start) from fct_group_series"
    ).fetchall()[0]
    assert (first, last) == (CORE_STARTS, datetime(2024, 1, 1) + timedelta(days=59))
    stray = market.sql("select missing_reason from dim_buckets order by bucket_start limit 1")
    assert stray.fetchall()[0] == ("outside the span",)


def test_cut_timelines_are_shown_by_account(market, community):
    cut = market.sql("select user_id from rpt_account_coverage where is_start_cut").fetchall()
    assert {user for (user,) in cut} == set(community[3])


def test_a_lost_day_is_missing_data(market):
    outages = market.sql("select bucket_start from dim_buckets where missing_reason = 'outage'")
    assert outages.fetchall() == [(OUTAGE,)]


def test_topic_mixes_match_arithmetic(market):
    supply, demand = (
        market.sql(f"""
            select sum({measure})::double from fct_group_series
            where user_group = '{group}' and topic_id != -1 group by topic_id order by topic_id
        """)
        .pl()
        .to_series()
        for group, measure in [("core", "supply"), ("consumer", "demand")]
    )
    overlap, cosine = market.sql("""
        select overlap, cosine from rpt_topic_mix
        where series = 'core_supply' and other_series = 'consumer_demand'
    """).fetchall()[0]
    assert overlap == pytest.approx(sum(map(min, supply / supply.sum(), demand / demand.sum())))
    assert cosine == pytest.approx(
        supply.dot(demand) / (supply.dot(supply) * demand.dot(demand)) ** 0.5
    )


def test_shuffled_split_and_repeated_rows_give_the_same_marts(market, community, build, tmp_path):
    posts, users, follows, _ = community
    shuffled = posts.sample(fraction=1, shuffle=True, seed=0)
    parts = [shuffled[:3000], shuffled[2900:]]
    again = build_from(tmp_path, build, parts, users.reverse(), follows.reverse())
    marts = {name for (name,) in market.sql("show tables").fetchall()} - BOOKKEEPING
    for mart in sorted(marts):
        query = f"from {mart} order by all"
        assert_frame_equal(again.sql(query).pl(), market.sql(query).pl(), rel_tol=1e-9)
    outcomes = again.sql("select outcome, sum(row_count) from rpt_ingest group by all").fetchall()
    assert dict(outcomes) == {"kept": posts.height, "duplicate": 100}
