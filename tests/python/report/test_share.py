"""The shared copy gives nobody away, and the replication package gives no text or handle."""

import hashlib
import re
import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import content_market as cm
import content_market.share
from content_market.cli import main
from content_market.common.errors import UserError
from content_market.replication.privacy import Privacy
from content_market.share import TABLES, share
from content_market.simulation.demo import write_demo

MEMBER, OUTSIDER, PERSON, PLACE, RARE = "zorblax", "quuxly", "Vexmora", "Plimtown", "snorfle"
SECRET_FOLDER = "secret_folder"


@pytest.fixture(scope="module")
def output(build, tmp_path_factory):
    """The demo's community, with names planted in its topics, and a topic of three accounts."""
    folder = tmp_path_factory.mktemp(SECRET_FOLDER)
    community = Path(write_demo(folder)["input"])
    posts = pl.read_csv(community / "posts.csv", infer_schema=False)
    users = pl.read_csv(community / "users.csv", infer_schema=False)
    added = {
        "baking": f" {MEMBER} team{MEMBER}",
        "jazz": f" {OUTSIDER} @{OUTSIDER}",
        "chess": f" with {PERSON} in {PLACE}",
    }
    is_rare = pl.col("user_id").is_in(users["user_id"][20:23].implode()) & (
        pl.col("retweet_id").is_null()
    )
    posts.with_columns(
        text=pl.col("text")
        + pl.col("topic").replace_strict(added, default="")
        + pl.when(is_rare).then(pl.lit(f" {RARE}")).otherwise(pl.lit("")),
        topic=pl.when(is_rare)
        .then(pl.lit(RARE))
        .otherwise(pl.col("topic").replace({"baking": MEMBER, "jazz": OUTSIDER, "chess": PLACE})),
        latitude=pl.lit("51.98765"),
        longitude=pl.lit("-3.54321"),
    ).write_csv(community / "posts.csv")
    rank = pl.col("rank").cast(int)
    users.with_columns(
        username=pl.when(rank == 30).then(pl.lit(MEMBER.title())).otherwise("username"),
        party=pl.when(rank.is_between(21, 24)).then(pl.lit("Splinter")).otherwise("party"),
    ).write_csv(community / "users.csv")
    built = build(
        folder / "out",
        input=community,
        analyses=["market"],
        clustering="given",
        compare_by="party",
        groups={name.lower(): {"party": name} for name in ("Harbour", "Upland", "Splinter")},
        hypotheses={
            "large": "harbour.supply -> upland.supply",
            "small": "splinter.supply -> upland.supply",
            MEMBER: "harbour.demand -> upland.supply",
        },
    )
    assert built.returncode == 0, built.text
    share(folder / "out", folder / "out" / "share")
    return folder / "out"


def table(output, name):
    return pl.read_csv(output / "share" / f"{name}.csv")


def everything(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.iterdir()).lower()


@pytest.mark.parametrize("planted", [MEMBER, OUTSIDER, PERSON, PLACE, RARE, "Splinter", "sim_core"])
def test_a_planted_name_is_in_the_private_report_and_nowhere_in_the_shared_copy(output, planted):
    assert planted.lower() in (output / "report.html").read_text(encoding="utf-8").lower()
    assert planted.lower() not in everything(output / "share")


def test_no_id_post_location_or_path_is_shared(output):
    shared = everything(output / "share")
    with duckdb.connect(output / "market.duckdb", read_only=True) as market:
        posts = market.sql("select post_id, user_id, lower(text) as text from fct_posts").pl()
    assert not set(re.findall(r"(?<![\d.])\d{7,}", shared)) & {*posts["post_id"], *posts["user_id"]}
    assert not pl.Series([shared]).str.contains_any(posts["text"].to_list()).item()
    for private in (SECRET_FOLDER, "posts.csv", "51.98765"):
        assert private not in shared


def test_ordinary_labels_and_large_groups_are_kept(output):
    assert {"knitting", "football"} <= set(table(output, "dim_topics")["label"])
    assert "Harbour_demand" in table(output, "rpt_group_leads")["cause"]
    verdicts = table(output, "rpt_hypotheses")
    assert verdicts["hypothesis"].drop_nulls().to_list() == ["H1", "H2", "large"]
    assert verdicts["cause"].str.contains("^(core|producer|consumer)_").sum() == 12


def test_a_test_between_groups_is_shared_where_both_have_five_accounts_in_the_topic(output):
    with duckdb.connect(output / "market.duckdb", read_only=True) as market:
        counted = market.sql(
            """
            select topic_id from fct_demand_supply join dim_users using (user_id)
            where supply > 0 and not is_core and topic_id != -1
            group by topic_id
            having count(distinct user_id) filter (party = 'Harbour') >= 5
                and count(distinct user_id) filter (party = 'Upland') >= 5
            order by topic_id
            """
        ).pl()["topic_id"]
    assert 0 < len(counted) < len(table(output, "dim_topics"))
    for name, groups in {
        "fct_group_granger": "Harbour Upland",
        "fct_granger": "harbour upland",
    }.items():
        cause, effect = (f"{group}_supply" for group in groups.split())
        shared = table(output, name).filter(cause=cause, effect=effect)
        assert shared["topic_id"].to_list() == counted.to_list()


def test_labels_that_the_user_wrote_are_kept_only_when_asked(output, tmp_path):
    share(output, tmp_path / "share", keeps_own_labels=True)
    assert PLACE in table(tmp_path, "dim_topics")["label"]
    assert PERSON.lower() not in everything(tmp_path / "share")

    shutil.copy(output / "market.duckdb", tmp_path)
    with duckdb.connect(tmp_path / "market.duckdb") as market:
        market.execute("update run_info set clustering = 'neighbours'")
        market.execute("update dim_topics set label = 'Mayor Quill' where label = 'knitting'")
    share(tmp_path, tmp_path / "share", keeps_own_labels=True)
    assert "Mayor Quill" in table(tmp_path, "dim_topics")["label"]
    assert PLACE.lower() not in everything(tmp_path / "share")


def test_shared_supply_is_a_direct_count_of_five_accounts_or_more(output):
    with duckdb.connect(output / "market.duckdb", read_only=True) as market:
        counted = market.sql(
            """
            select topic_id, count(*), count(distinct user_id) as accounts
            from fct_posts join dim_users using (user_id)
            where not is_core
                and (kind in ('original', 'quote') or kind = 'reply' and parent_user_id = user_id)
            group by topic_id order by topic_id
            """
        ).fetchall()
    small = [topic for topic, _, accounts in counted if accounts < 5]
    assert len(small) == 1
    supply = table(output, "topic_activity").filter(role="periphery", measure="supply")
    assert supply.select("topic_id", "posts", "accounts").rows() == [
        row for row in counted if row[0] not in small
    ]
    tests = table(output, "fct_granger").filter(topic_id=small[0])
    assert "producer_supply" not in {*tests["cause"], *tests["effect"]}
    assert table(output, "rpt_unmet_demand").is_empty()
    assert "leave_out" not in table(output, "rpt_robustness")["check_name"]


def test_the_shared_report_opens_without_errors(open_report, output):
    page = open_report(output / "share" / "report.html")
    assert page.faults == []
    assert page.locator("#section-1 .badge").count() == 3
    assert "The core accounts" not in page.locator("h2").all_inner_texts()


def test_marts_and_columns_that_are_not_listed_stay_private(demo_output, tmp_path):
    shutil.copy(demo_output / "market.duckdb", tmp_path)
    with duckdb.connect(tmp_path / "market.duckdb") as market:
        for (name,) in market.sql("show tables").fetchall():
            market.execute(f"alter table {name} add column added varchar default 'newsecret'")
        market.execute("update run_info set encoder = '/models/newsecret'")
    share(tmp_path, tmp_path / "share")
    assert {path.stem for path in (tmp_path / "share").iterdir()} == {
        "report",
        "rpt_controls",
        "fct_lead_curves",
        *TABLES,
    }
    for private in ("newsecret", "sim_", "quillmere", "fennick"):
        assert private not in everything(tmp_path / "share")
    assert "simulated data" in everything(tmp_path / "share")


def test_a_folder_with_other_files_is_refused_and_an_earlier_copy_is_not(output, tmp_path):
    private = (output / "report.html").read_bytes()
    with pytest.raises(UserError, match="Name a new folder"):
        share(output, output)
    assert (output / "report.html").read_bytes() == private
    with pytest.raises(UserError, match=r"no market\.duckdb"):
        share(tmp_path, tmp_path / "share")
    before = everything(output / "share")
    share(output, output / "share")
    assert everything(output / "share") == before


@pytest.fixture(scope="module")
def package(output):
    assert main(["package", str(output)]) == 0
    return output / "package"


def test_a_package_has_each_posts_id_time_group_and_topic_and_nothing_private(output, package):
    posts = pl.read_parquet(package / "posts.parquet")
    built = cm.load(output).sql(
        "select post_id, created_at, topic_id, party, user_id "
        "from fct_posts join (select user_id, party from dim_users) using (user_id)"
    )
    expected = posts.select("post_id").join(built, on="post_id", maintain_order="left")
    assert posts["post_id", "created_at", "main_topic", "compared_group"].rows() == [
        row[:4] for row in expected.rows()
    ]
    assert "harbour, periphery" in posts["group"]

    files = [path for path in package.rglob("*") if path.is_file()]
    text = " ".join(
        str(pl.read_parquet(path).rows()) if path.suffix == ".parquet" else path.read_text()
        for path in files
    ).lower()
    for private in (OUTSIDER, PERSON, PLACE, RARE, "sim_", SECRET_FOLDER, "51.98765", "/tmp"):
        assert private.lower() not in text
    assert not set(re.findall(r"'(\d+)'", text)) & set(built["user_id"])
    assert "Post ids identify people" in (package / "README.md").read_text()


def test_a_package_alone_gives_the_same_numbers_and_a_changed_one_does_not(
    package, tmp_path, capsys
):
    copy = shutil.copytree(package, tmp_path / "copy")
    stated = pl.read_parquet(copy / "results" / "pairs.parquet")
    is_h1 = pl.col("hypothesis").eq_missing("H1") & (pl.col("family") == "main")
    changed = stated.with_columns(pl.col("estimate") + 0.001 * is_h1)
    changed.write_parquet(copy / "results" / "pairs.parquet")
    repeated = cm.rerun(copy)
    assert repeated.results["pairs"].equals(stated)
    (difference,) = repeated.differences
    assert "pairs.estimate in 1 row" in difference

    (copy / "posts.parquet").write_text("cut short")
    assert main(["rerun", str(copy)]) == 2
    assert "is damaged" in capsys.readouterr().err
    with pytest.raises(UserError, match="Name a new folder"):
        cm.load(package.parent).package(tmp_path)


def test_ids_and_settings_that_name_people_or_places_are_withheld():
    privacy = Privacy({"alice"})
    ids = privacy.post_ids(pl.Series(["12", "https://example.org/@alice/3"]))
    assert ids.to_list() == ["12", hashlib.sha256(b"https://example.org/@alice/3").hexdigest()]
    given = {"input": "mongodb://me@db/x", "core": ["bob"], "encoder": "/models/mine", "seed": 3}
    given |= {"groups": {"few": {"users": ["bob"], "owner": ["@Alice", "Whigs"]}}}
    assert privacy.settings(given) == {
        **dict.fromkeys(["input", "encoder"], "withheld"),
        "core": ["withheld"],
        "seed": 3,
        "groups": {"few": {"users": ["withheld"], "owner": ["withheld", "Whigs"]}},
    }


@settings(max_examples=25)
@given(st.lists(st.frozensets(st.integers(0, 8)), min_size=3, max_size=3))
def test_neither_a_shown_cell_nor_the_rest_of_its_total_rests_on_few_accounts(days):
    """`days` holds the accounts that wrote on each day. The third day was not observed."""
    database = duckdb.connect()
    database.execute(
        """
        set variable fewest_accounts = 5;
        create table run_info as select false as retweets_are_supply;
        create table dim_users as select range as user_id, 'periphery' as role from range(9);
        create table periods as
        select range as bucket_start, range as period_start, range < 2 as is_observed from range(3);
        create table fct_demand_supply (
            user_id int, bucket_start int, topic_id int default 0, supply int default 1,
            demand int default 0, demand_in int default 0, demand_out int default 0
        );
        """
    )
    for day, accounts in enumerate(days):
        database.execute(
            "insert into fct_demand_supply (user_id, bucket_start) select unnest(?::int[]), ?",
            [sorted(accounts), day],
        )
    database.execute(Path(content_market.share.__file__).with_name("cells.sql").read_text())
    shown = {
        day for (day,) in database.sql("select period_start from cells where is_shown").fetchall()
    }

    large = {day for day in (0, 1) if len(days[day]) >= 5}
    rest = frozenset().union(*(days[day] for day in {0, 1, 2} - shown))
    assert shown <= large
    assert len(large - shown) <= 1
    assert not shown or not 0 < len(rest) < 5
