"""The layout of content-market studies, as exported files and on a real server."""

import shutil

import duckdb
import polars as pl
import pymongo
import pytest
from benchmarks.mongod import mongod
from bson import Int64, ObjectId, json_util

from content_market.cli.inspection import inspect
from content_market.common.errors import UserError
from content_market.readers import mongo
from content_market.settings.input import PASSWORD_VARIABLE, refuse_password
from content_market.simulation import World, simulate
from readers.samples import LONG_ID, NOON, post, read_into, tweet, write

PASSWORD = "p@ss:w/rd"


def document(number, user, **fields):
    basics = {"_id": ObjectId(), "id": Int64(number), "user_id": user, "text": "hi"}
    return {**basics, "created_at": NOON, "retweet_id": None, "retweet_user_id": None, **fields}


STUDY = {
    "original_tweets": [document(LONG_ID, Int64(7))],
    "quotes_of_in_community": [document(2, "8", quote_id=Int64(LONG_ID), quote_user_id=7)],
    # This collection names the retweeter, and the next one names the author.
    "retweets_of_in_community": [
        document(3, 8, retweet_id=Int64(LONG_ID), retweet_user_id=8),
        document(4, 8, retweet_id="99", retweet_user_id="8"),
    ],
    "retweets_of_out_community": [
        document(5, 7, retweet_id=98, retweet_user_id=50),
        document(6, 7, retweet_id=97, retweet_user_id=50),
        document(7, 7, retweet_id=96, retweet_user_id=7),
    ],
    "community_info": [
        {"userid": "7", "username": "ann", "rank": 0, "local follower list": ["8"]},
        {"userid": Int64(8), "rank": 1, "local following list": [7, Int64(LONG_ID)]},
    ],
    "user_info": [
        {"id": 8, "screen_name": "bob", "verified": True},
        {"id": 50, "screen_name": "x"},
    ],
}


def check_study(found):
    fields = ["post_id", "user_id", "retweet_id", "retweet_user_id", "quote_id"]
    assert found.posts.select(fields).rows() == [
        (str(LONG_ID), "7", None, None, None),
        ("2", "8", None, None, str(LONG_ID)),
        ("3", "8", str(LONG_ID), None, None),
        ("4", "8", "99", None, None),
        ("5", "7", "98", "50", None),
        ("6", "7", "97", "50", None),
        ("7", "7", "96", "7", None),
    ]
    assert set(found.posts.select("created_at", "covariates").rows()) == {(NOON, None)}
    assert found.users.rows() == [("7", "ann", 0, None), ("8", "bob", 1, "true")]
    assert sorted(found.follows.rows()) == [("8", str(LONG_ID)), ("8", "7")]


@pytest.mark.parametrize("mode", ["CANONICAL", "RELAXED", "LEGACY"])
def test_exported_files_in_each_mode(read, mode):
    options = getattr(json_util, f"{mode}_JSON_OPTIONS")
    files = {
        f"{name}.json": "".join(json_util.dumps(row, json_options=options) + "\n" for row in rows)
        for name, rows in STUDY.items()
    }
    check_study(read(files))


def test_a_users_collection_lists_its_follows(read):
    users = [{"user_id": 7, "following_in_community": [8], "followers_in_community": []}]
    users.append({"user_id": 8, "following_in_community": [], "followers_in_community": [7, 9]})
    found = read({"original_tweets.json": [post()], "users.json": users})
    assert found.users.columns == ["user_id", "username", "rank"]
    assert sorted(found.follows.rows()) == [("7", "8"), ("9", "8")]


def test_plain_files_name_the_retweeter_only_if_all_their_retweets_do(read):
    own = [post(number, retweet_id="90", retweet_user_id="7") for number in range(6)]
    assert read({"a.csv": own}).posts["retweet_user_id"].null_count() == 6
    other = post(9, retweet_id="91", retweet_user_id="8")
    assert read({"b.csv": [other]}).posts["retweet_user_id"].null_count() == 0


@pytest.mark.parametrize(
    "text",
    [
        "mongodb://ann:hunter2@127.0.0.1/db",
        "input=MONGODB+srv://ann:hunter2/@x@db.example/db",
        "mongodb://127.0.0.1/db?tls=true&tlsCertificateKeyFilePassword=hunter2",
        "mongodb://127.0.0.1/db?authMechanismProperties=AWS_SESSION_TOKEN:hunter2",
    ],
)
def test_a_url_with_a_password_is_refused_without_repeating_it(text):
    with pytest.raises(UserError, match=PASSWORD_VARIABLE) as refusal:
        refuse_password(text)
    assert "hunter2" not in str(refusal.value)
    refuse_password("mongodb://ann@127.0.0.1:27017/db?authSource=admin")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A client for a new mongod on loopback, where `reader` may read and do nothing else."""
    if not shutil.which("mongod"):
        pytest.skip("mongod is not on PATH")
    with mongod(tmp_path_factory.mktemp("mongod"), "--auth") as port:
        with pymongo.MongoClient("127.0.0.1", port) as first:
            first.admin.command("createUser", "owner", pwd=PASSWORD, roles=["root"])
        with pymongo.MongoClient("127.0.0.1", port, username="owner", password=PASSWORD) as owner:
            owner.admin.command("createUser", "reader", pwd=PASSWORD, roles=["readAnyDatabase"])
            yield owner


@pytest.fixture
def database(server, monkeypatch):
    """Fill a database, and give its URL."""
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)

    def fill(name, collections):
        for collection, documents in collections.items():
            server[name][collection].insert_many(dict(row) for row in documents)
        return f"mongodb://reader@127.0.0.1:{server.address[1]}/{name}?authSource=admin"

    return fill


def test_a_live_study_is_read_by_a_user_who_cannot_write(database, tmp_path):
    url = database("study", STUDY | {"friends": [{"id": 1}]})
    found = read_into(tmp_path, url, timezone="Asia/Tokyo")
    check_study(found)
    assert found.files.filter(content="skipped")["source"].to_list() == ["friends"]


def test_collections_of_any_name_and_format_are_read_in_batches(database, tmp_path):
    url = database(
        "raw",
        {"stream": [tweet(number, photo=b"\xff", score=float("nan")) for number in range(300)]},
    )
    with pytest.raises(UserError, match=r"collections are: stream.*`post_collections`"):
        read_into(tmp_path, url)
    with pytest.raises(UserError, match="no collection straem"):
        read_into(tmp_path, url, post_collections=["stream", "straem"])
    found = read_into(tmp_path, url, post_collections="stream")
    assert sorted(found.posts["record"]) == list(range(1, 301))


def test_a_collection_is_inspected_and_refused_once_it_changes(
    server, database, tmp_path, monkeypatch
):
    url = database("changing", {"original_tweets": [post(number) for number in range(300)]})
    assert "Posts: 300" in inspect({"input": url})
    monkeypatch.setattr(
        mongo, "check_limits", lambda *_: server.changing.original_tweets.delete_one({})
    )
    with pytest.raises(UserError, match="original_tweets changed while it was being read"):
        read_into(tmp_path, url)


def test_a_wrong_password_or_url_gets_a_message(database, monkeypatch, tmp_path):
    url = database("locked", {})
    with pytest.raises(UserError, match="No default database"):
        read_into(tmp_path, url.replace("/locked", "/"))
    monkeypatch.setenv(PASSWORD_VARIABLE, "hunter2")
    with pytest.raises(UserError, match=f"Authentication failed.*{PASSWORD_VARIABLE}") as refusal:
        read_into(tmp_path, url)
    assert "hunter2" not in str(refusal.value)


def as_tweet(row, texts):
    """A plain post as Twitter's v1.1 API would give it, carrying its parent."""
    fields = {
        "created_at": f"{row['created_at']:%a %b %d %H:%M:%S +0000 %Y}",
        "text": row["text"],
        "topic": row["topic"],
        "in_reply_to_status_id_str": row["reply_id"],
        "in_reply_to_user_id_str": row["reply_user_id"],
    }
    for kind, key in (("retweet", "retweeted_status"), ("quote", "quoted_status")):
        if author := row[f"{kind}_user_id"]:
            parent = row[f"{kind}_id"]
            fields[key] = {"id_str": parent, "user": {"id_str": author}, "text": texts.get(parent)}
    return tweet(int(row["id"]), int(row["user_id"]), **fields)


def as_collections(rows, users, follows):
    """The study layout, with the retweeter in `retweet_user_id` where the parent is at hand."""
    ids, collections = {row["id"] for row in rows}, {}
    for row in rows:
        row = {**row, "id": Int64(row["id"]), "user_id": Int64(row["user_id"])}
        name = "retweets_of_out_community" if row["retweet_user_id"] else "original_tweets"
        if row["retweet_id"] in ids:
            name, row["retweet_user_id"] = "retweets_of_in_community", row["user_id"]
        collections.setdefault(name, []).append(row)
    collections["community_info"] = [
        {"userid": user["user_id"], "username": user["username"], "rank": user["rank"]}
        | {"local following list": follows.filter(user_id=user["user_id"])[:, 1].to_list()}
        for user in users
    ]
    return collections


def test_one_community_in_three_formats_gives_identical_marts(database, build, tmp_path):
    community = simulate(World(days=40, topics=2), seed=0)
    posts = community.posts.with_columns(
        pl.col("created_at").dt.truncate("1s"),
        text=pl.format("Words on subject {}", "topic"),
        username=pl.format("name{}", "user_id"),
    )
    users = community.users.with_columns(username=pl.format("name{}", "user_id"))
    rows, texts = posts.to_dicts(), dict(posts.select("id", "text").rows())
    write(tmp_path / "plain" / "posts.csv", rows)
    write(tmp_path / "v1" / "tweets.jsonl", [as_tweet(row, texts) for row in reversed(rows)])
    for folder in ("plain", "v1"):
        users.write_csv(tmp_path / folder / "users.csv")
        community.follows.write_csv(tmp_path / folder / "follows.csv")
    url = database("community", as_collections(rows, users.to_dicts(), community.follows))

    marts = []
    for number, place in enumerate([tmp_path / "plain", tmp_path / "v1", url]):
        output = tmp_path / f"market{number}"
        built = build(output, input=place, clustering="given", analyses=["market"])
        assert built.returncode == 0, built.text
        assert PASSWORD not in built.text
        with duckdb.connect(output / "market.duckdb", read_only=True) as market:
            names = {name for (name,) in market.sql("show tables").fetchall()}
            names -= {"run_info", "rpt_files", "rpt_ingest"}  # These name the input.
            marts.append({name: market.table(name).order("all").fetchall() for name in names})
    assert len(marts[0]["fct_posts"]) == posts.height
    for name, table in marts[0].items():
        assert marts[1][name] == table, name
        assert marts[2][name] == table, name
