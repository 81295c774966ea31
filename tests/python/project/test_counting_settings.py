"""With every setting that changes the counting, and a users file of awkward columns, the marts
equal a direct count."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from statistics import mean, median
from zoneinfo import ZoneInfo

import duckdb
import polars as pl
import pytest
import yaml
from benchmarks.harness import ROOT

from content_market.readers.groups import compared_values
from content_market.share import share
from content_market.simulation import World, simulate
from sql_models import Models

ZONE = ZoneInfo("America/New_York")
ROLES = ["activist", "journalist", "politician"]
# The columns that the readers take for their own.
READ = {"user_id", "username", "rank"}
ODD = ["state/region", "a~b", "*", "^a.*$", 'say"so', "$.x", "users", "rowid", "role_input"]


def column_names():
    """The name of every column of every mart, which a user's column may share."""
    pages = [yaml.safe_load(path.read_text()) for path in (ROOT / "models/marts").rglob("*_*.yml")]
    found = {each["name"] for page in pages for each in page["models"][0]["columns"]}
    return sorted(found | {"received", "leads", "period_start"})


@pytest.fixture(scope="module")
def community():
    """It spans the change of the clocks in March, and a ninth of its posts are in French."""
    simulated = simulate(World(days=80, topics=3, core=4, periphery=40, supply=(4, 8)), seed=2)
    place = pl.int_range(pl.len())
    posts = simulated.posts.with_columns(
        text=pl.format("Post {} by {}!", "id", "user_id"),
        lang=pl.when(place % 9 == 0).then(pl.lit("fr")).otherwise(pl.lit("en-GB")),
        created_at=pl.col("created_at").dt.replace_time_zone("UTC"),
    )
    # Half of the periphery writes little, and the other half retweets little.
    users = simulated.users.sort("rank", nulls_last=True).select("user_id", "rank")
    is_retweet = pl.coalesce("retweet_id", "retweet_user_id").is_not_null()
    is_writer = pl.col("user_id").is_in(users["user_id"][4::2].to_list())
    is_core = pl.col("user_id").is_in(users["user_id"][:5].to_list())
    posts = posts.filter(is_core | (is_writer != is_retweet) | (place % 5 == 0))
    own = {name: pl.Series(["yes"] * len(users)) for name in column_names() if name not in READ}
    own |= {name: pl.Series([f"{name} {row % 2}" for row in range(len(users))]) for name in ODD}
    own["role"] = pl.Series([ROLES[row % 3] for row in range(len(users))])
    return posts, pl.DataFrame(users.to_dict() | own), users["user_id"][1]


@pytest.fixture(scope="module")
def output(community, build, tmp_path_factory):
    posts, users, excluded = community
    folder = tmp_path_factory.mktemp("settings")
    posts.write_parquet(folder / "posts.parquet")
    users.write_csv(folder / "users.csv")
    built = build(
        folder / "output",
        input=folder / "posts.parquet",
        analyses=["market"],
        clustering="given",
        bucket="1d",
        core_size=3,
        compare_by="Role",
        roles="activity",
        retweets_are_supply=True,
        timezone=ZONE.key,
        exclude_users=[excluded],
        languages=["en"],
    )
    assert built.returncode == 0, built.text
    return folder / "output"


@pytest.fixture(scope="module")
def market(output):
    with duckdb.connect(output / "market.duckdb", read_only=True) as connection:
        yield connection


@pytest.fixture(scope="module")
def studied(community):
    """The members' posts that count, each with its `kind`, parent's `author`, `day` and `role`."""
    posts, users, excluded = community
    by_id = {post["id"]: post for post in posts.iter_rows(named=True)}
    members = [user for user in users["user_id"] if user != excluded]
    kept = []
    for post in by_id.values():
        is_retweet = bool(post["retweet_id"] or post["retweet_user_id"])
        is_quote = post["quote_id"] or post["quote_user_id"]
        is_reply = not is_retweet and not is_quote and (post["reply_id"] or post["reply_user_id"])
        # A reply to oneself continues one's own post.
        is_reply = is_reply and post["reply_user_id"] != post["user_id"]
        parent = by_id.get(post["retweet_id"])
        author = parent["user_id"] if parent else post["retweet_user_id"]
        counts = post["user_id"] in members and post["lang"] != "fr"
        if counts and not is_reply and author != post["user_id"]:
            midnight = datetime.combine(
                post["created_at"].astimezone(ZONE), datetime.min.time(), ZONE
            )
            kept.append(
                post
                | {
                    "is_retweet": is_retweet,
                    "author": author if author in members else None,
                    "topic": str((parent or post)["topic"]),
                    "day": midnight.astimezone(UTC).replace(tzinfo=None),
                }
            )
    surplus = Counter()
    for post in kept:
        surplus[post["user_id"]] += -1 if post["is_retweet"] else 1
    roles = {user: "producer" if surplus[user] > 0 else "consumer" for user in members}
    roles |= dict.fromkeys(members[:3], "core")
    assert min(Counter(roles.values()).values()) >= 3
    return [post | {"role": roles[post["user_id"]]} for post in kept], roles


def test_roles_follow_activity(market, studied):
    assert dict(market.sql("select user_id, role from dim_users").fetchall()) == studied[1]


def test_facts_equal_a_direct_count(market, studied):
    direct = Counter()
    for post in studied[0]:
        where = (post["topic"], post["day"])
        direct["supply", post["user_id"], *where] += 1
        if post["is_retweet"]:
            direct["demand_in" if post["author"] else "demand_out", post["user_id"], *where] += 1
        if post["author"]:
            direct["demand_received", post["author"], *where] += 1
    rows = market.sql("""
        unpivot (
            select user_id, label, bucket_start, supply, demand_in, demand_out, demand_received
            from fct_demand_supply join dim_topics using (topic_id)
        ) on supply, demand_in, demand_out, demand_received
    """).fetchall()
    assert {(name, user, topic, day): n for user, topic, day, name, n in rows if n} == direct


def test_group_series_equal_a_direct_count(market, studied):
    rows = market.sql("""
        select user_group, label, bucket_start, supply, demand
        from fct_group_series join dim_topics using (topic_id)
    """).fetchall()
    supply, demand = Counter(), Counter()
    for post in studied[0]:
        supply[post["role"], post["topic"], post["day"]] += 1
        demand[post["role"], post["topic"], post["day"]] += post["is_retweet"]
    assert len({row[2] for row in rows}) >= 80
    assert [row[3:] for row in rows] == [(supply[row[:3]], demand[row[:3]]) for row in rows]


def test_pass_through_equals_a_direct_count(market, studied):
    retweets = defaultdict(list)
    for post in studied[0]:
        retweets[post["retweet_id"]].append(post)
    direct = {}
    for post in studied[0]:
        if post["role"] == "producer" and not post["is_retweet"]:
            times = defaultdict(list)
            for retweet in retweets[post["id"]]:
                times[retweet["role"] == "core"].append(retweet["created_at"])
            passed = min(times[True], default=None)
            direct[post["id"]] = (
                passed and (passed - post["created_at"]).total_seconds() / 60,
                len(times[False]),
                passed and sum(time > passed for time in times[False]),
            )
    rows = market.sql(
        "select post_id, minutes_to_pass, retweets, retweets_after from fct_pass_through"
    )
    assert {row[0]: row[1:] for row in rows.fetchall()} == {
        post_id: pytest.approx(row) for post_id, row in direct.items()
    }
    passed = [row for row in direct.values() if row[0] is not None]
    assert len(passed) > 10
    overall = market.sql("select * exclude (topic_id) from rpt_pass_through where topic_id is null")
    assert overall.fetchall()[0] == pytest.approx(
        (
            len(direct),
            len(passed),
            len(passed) / len(direct),
            median(minutes for minutes, _, _ in passed),
            mean(every - after for _, every, after in passed),
            mean(after for _, _, after in passed),
            mean(every for minutes, every, _ in direct.values() if minutes is None),
        )
    )


def test_the_retweet_graphs_densities_equal_a_direct_count(market, studied):
    posts, roles = studied
    ties = {(post["user_id"], post["author"]) for post in posts if post["author"]}
    blocks = Counter((roles[one] == "core", roles[other] == "core") for one, other in ties)
    others = len({user for tie in ties for user in tie if roles[user] != "core"})
    row = market.sql("select * exclude (shape, chance_ties_received) from rpt_core_periphery")
    assert row.fetchall()[0] == pytest.approx(
        (
            *("retweets", len(ties), 3, others),
            blocks[True, True] / (3 * 2),
            blocks[False, True] / (3 * others),
            blocks[True, False] / (3 * others),
            blocks[False, False] / (others * (others - 1)),
            (blocks[True, True] + blocks[False, True]) / 3,
        )
    )


@pytest.mark.parametrize(
    ("follows", "shape"),
    [
        (lambda one, other: other < 3, "core_periphery"),
        (lambda one, other: (other < 3 <= one) or other == one + 1 > 3, "hubs"),
        (lambda one, other: (other - one) % 60 <= 4, "none"),
        (lambda one, other: one < 12 and other == 0, "too_little_data"),
    ],
)
def test_a_planted_graph_has_its_shape(follows, shape):
    """Of sixty members, the first three are the core."""
    pairs = [(a, b) for a in range(60) for b in range(60) if a != b and follows(a, b)]
    given = {
        "int_follows": pl.DataFrame(pairs, ["user_id", "follows_user_id"], orient="row"),
        "int_members": pl.DataFrame({"user_id": range(60), "is_core": [n < 3 for n in range(60)]}),
        "int_member_posts": pl.DataFrame({"user_id": [5], "retweeted_member_id": [6]}),
    }
    found = Models(given)["rpt_core_periphery"].select("graph", "shape", "ties")
    assert found.rows() == [("follows", shape, len(pairs))]


def test_the_users_own_role_is_compared_and_shared(market, output, tmp_path):
    pairs = market.sql("select cause from rpt_group_leads").pl()["cause"]
    assert set(pairs) == {f"{role}_{each}" for role in ROLES for each in ("supply", "demand")}
    share(output, tmp_path)
    assert set(pl.read_csv(tmp_path / "rpt_group_leads.csv")["cause"]) == set(pairs)


@pytest.mark.parametrize("name", [*ODD, "role", "is_core", "retweeters"])
def test_any_column_can_be_compared_by(market, community, name):
    _, users, excluded = community
    expected = dict(zip(users["user_id"], users[name], strict=True))
    del expected[excluded]
    assert dict(compared_values(market.table("dim_users"), [name.upper()]).rows()) == expected


def test_no_word_of_an_excluded_user_is_shown(market, output, community):
    words = f"by {community[2]}!"
    assert market.sql(f"from fct_posts where parent_user_id = '{community[2]}'").fetchall()
    assert not market.sql(f"from rpt_topic_examples where contains(text, '{words}')").fetchall()
    assert words not in (output / "report.html").read_text()


def test_a_username_of_two_accounts_is_refused():
    activity = pl.DataFrame({"user_id": ["1", "2"], "username": ["Twin", "twin"]}).with_columns(
        rank=1, written=1, retweets=0, sustained_attention=0.0, retweeters=0
    )
    unclear = Models({"int_member_activity": activity}, core=["twin", "2"])
    problem = unclear["each_core_name_fits_one_member"].item()
    assert problem.endswith("several accounts. Give the id of the one you mean: 1, 2.")
    members = Models({"int_member_activity": activity}, core=["2", "2"])["int_members"]
    assert members.filter("is_core")["username"].to_list() == ["twin"]


def test_only_consumers_retweets_are_the_demand_that_limits_topics():
    """The core writes three posts. A producer retweets four, and a consumer two."""
    users = ["core"] * 3 + ["producer"] * 4 + ["consumer"] * 2
    posts = pl.DataFrame({"user_id": users, "kind": ["original"] * 3 + ["retweet"] * 6})
    posts = posts.with_row_index("text_id").with_columns(post_id="text_id", parent_user_id=None)
    posts = posts.with_columns(is_attention=pl.col("kind") == "retweet")
    members = posts.select(
        "user_id", is_core=pl.col("user_id") == "core", is_consumer=pl.col("user_id") == "consumer"
    )
    scarcest = Models({"int_posts": posts, "int_members": members.unique()})["int_scarcest_series"]
    assert sorted(scarcest["text_id"]) == [7, 8]
