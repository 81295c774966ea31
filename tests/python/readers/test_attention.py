"""What counts as supply and as demand, whom it reaches, and what a build says when nothing does."""

from collections import Counter
from datetime import datetime, timedelta

import duckdb
import polars as pl
import pytest

from content_market.cli import main
from content_market.readers import limits
from content_market.report.doubts import doubts
from readers import community as written
from readers.community import community
from readers.samples import post, write

START = datetime(2024, 1, 1)


def counted(posts, kinds):
    """Supply by user, and the demand that each receives, one post at a time."""
    supply, received = Counter(), Counter()
    for one in posts:
        is_own = one.parent and one.parent.user == one.user
        supply[one.user] += one.kind in ("original", "quote") or (one.kind == "reply" and is_own)
        if one.kind in kinds and not is_own:
            received[one.parent.user] += 1
    return supply, received


@pytest.mark.parametrize(
    ("demand", "kinds"),
    [([], {"retweet"}), (["replies"], {"reply"}), (["quotes", "retweets"], {"quote", "retweet"})],
)
def test_the_setting_chooses_demand_and_a_reply_to_oneself_is_supply(read, demand, kinds):
    posts = community(3, size=80)
    assert any(one.kind == "reply" and one.parent.user == one.user for one in posts)
    found = read({"a.csv": list(map(written.fourcat, posts))})
    flagged = found.models(demand=demand)["int_member_posts"]
    supply, received = (
        {user.id: n for user, n in counts.items()} for counts in counted(posts, kinds)
    )
    assert Counter(flagged.filter("is_written")["user_id"]) == supply
    assert Counter(flagged["retweeted_member_id"].drop_nulls()) == received


def test_a_name_goes_to_the_account_that_had_it_at_the_time(read):
    def at(day, user, name, text="news", **fields):
        time = str(START + timedelta(days=day))
        return post(
            f"{day:02}{user}", user_id=user, username=name, created_at=time, text=text, **fields
        )

    table = [
        *(at(day, "1", "alice") for day in (0, 5)),
        at(10, "1", "alice_new"),
        *(at(day, "2", "Alice") for day in (20, 30)),
        *(at(day, user, "twin") for day in (0, 30) for user in "45"),
        *(at(day, "9", "fan", "RT @ALICE: news") for day in (3, 6, 19, 40)),
        at(41, "9", "fan", "RT @alice_new: news"),
        at(15, "9", "fan", "RT @twin: news"),
        at(42, "9", "fan", "RT @before: news"),
    ]
    # Only a retweet shows that the account had this name.
    linked = [at(43, "8", "other", "RT @before: news", retweet_id="202")]
    found = read({"a.csv": table, "b.csv": linked}).models()["int_linked_posts"]
    parents = found.filter(user_id="9").sort("created_at")["parent_user_id"]
    assert parents.to_list() == ["1", "1", "@twin", "2", "2", "1", "2"]


def doubts_of(found):
    models = found.models()
    core = models["int_members"]["is_core"].sum()
    run = {
        "analyses": "market",
        "core_size": core,
        "demand_kinds": ", ".join(models["int_demand"]["names"][0]),
    }
    tables = {"run_info": pl.DataFrame(run), "rpt_files": found.files}
    tables |= {"fct_posts": models["int_posts"], "dim_users": models["int_members"]}
    for name, table in tables.items():
        models.database.register(name, table)
    return " ".join(doubts(models.database))


def without(*names):
    return lambda one: {key: cell for key, cell in written.fourcat(one).items() if key not in names}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (without("author"), "the members have only ids"),
        (lambda one: without("retweeted_user")(one) | {"body": one.words}, "does not say whose"),
        (lambda one: written.fourcat(one) | {"author": one.user.display}, "not the same kind"),
    ],
)
def test_retweets_that_reach_no_member_are_given_their_likely_cause(read, row, cause):
    posts = community(kinds=["original", "retweet"])
    said = doubts_of(read({"a.csv": list(map(row, posts))}))
    assert said.startswith("None of the members'")
    assert cause in said
    assert "The core is empty" in said


def test_a_file_that_is_read_right_raises_no_doubt(read):
    assert doubts_of(read({"a.csv": list(map(written.fourcat, community()))})) == ""


def test_a_forum_is_studied_by_its_replies_and_the_summary_says_so(build, tmp_path):
    posts = community(4, ["original", "reply", "reply"], size=300)
    rows = [written.reddit(one) | {"topic": place % 3} for place, one in enumerate(posts)]
    write(tmp_path / "forum.jsonl", rows)
    days = [
        post(day, user_id="User_0", created_at=f"2022-04-{day:02}", topic=0) for day in range(1, 9)
    ]
    write(tmp_path / "days.csv", days)
    settings = {"clustering": "given", "core_size": 2, "timezone": "Pacific/Honolulu"}
    built = build(tmp_path, input=tmp_path, analyses=["market"], **settings)
    assert built.returncode == 0, built.text
    said = " ".join(built.text.split())
    assert "Check the reading first. days.csv: Every time is midnight" in said
    assert "Demand is replies and quotes, since there are next to no retweets" in said
    # The first post is of the 24th in UTC.
    assert "from 2022-03-23 to" in said
    assert "(Pacific/Honolulu)" in said
    assert "Every time is midnight" in (tmp_path / "report.html").read_text("utf-8")
    with duckdb.connect(tmp_path / "market.duckdb", read_only=True) as market:
        facts = "select user_id, sum(demand_received) from fct_demand_supply group by all"
        received = {user.handle: n for user, n in counted(posts, {"reply"})[1].items()}
        assert dict(market.sql(facts).fetchall()) == received
        assert market.sql("select core_size, demand_kinds from run_info").fetchall() == [
            (2, "replies, quotes")
        ]


def test_inspect_shows_the_format_columns_counts_span_and_posts(tmp_path, capsys):
    path = write(tmp_path / "a.csv", list(map(written.twarc1, community())))
    assert main(["inspect", str(path), "--set", "timezone=Europe/Paris"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "a.csv: posts, read as twarc1_csv" in shown
    assert "username <- user_screen_name" in shown
    assert "Posts: 40, of which 13 originals, 9 retweets, 9 quotes, 9 replies. Users: 5." in shown
    assert "From 2022-03-24 10:01 to 2022-03-29 12:34, Europe/Paris." in shown
    assert 'original The "ferry", café note 0' in shown
    assert "large" not in shown
    assert [file.name for file in tmp_path.iterdir()] == ["a.csv"]


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_inspect_reads_only_the_start_of_a_large_input(tmp_path, capsys, monkeypatch, suffix):
    monkeypatch.setattr(limits, "GLANCE_BYTES", 5000)
    monkeypatch.setattr(limits, "GLANCE_SOURCES", 2)
    for name in "abcd":
        write(tmp_path / f"{name}.{suffix}", [post(f"{name}{n}") for n in range(1000)])
    assert main(["inspect", str(tmp_path)]) == 0
    shown = capsys.readouterr().out
    assert "of its start, and 2 files were not opened" in shown
    assert 0 < int(shown.split("Posts: ")[1].split(", of")[0]) < 500
