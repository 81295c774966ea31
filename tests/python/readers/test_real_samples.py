"""Real exports of each format, against counts that a separate script made."""

import json
from datetime import datetime

import polars as pl

from readers.samples import read_into


def counts(posts):
    kind = pl.col("kind")
    times = pl.col("created_at").dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    return posts.unique("post_id").select(
        posts=pl.len(),
        authors=pl.col("user_id").n_unique(),
        retweets=(kind == "retweet").sum(),
        quotes=(kind == "quote").sum(),
        replies=(kind == "reply").sum(),
        first_at=times.min(),
        last_at=times.max(),
    )


def test_every_sample_gives_its_expected_counts(shared_data, tmp_path):
    folder = shared_data / "formats"
    found = read_into(tmp_path, folder)
    for expected in pl.read_csv(folder / "expected.csv").to_dicts():
        name = expected.pop("file")
        if name == "bluesky/bluesky-posts.json":
            # We reject the post that is dated year 0, and its author has no other.
            expected["posts"] -= 1
            expected["authors"] -= 1
        if name.startswith("zeeschuimer"):
            # The script counted adverts as posts.
            tweets = [
                json.loads(line)["data"] for line in (folder / name).read_bytes().splitlines()
            ]
            own = [tweet["legacy"] for tweet in tweets if not tweet["promoted"]]
            times = [datetime.strptime(t["created_at"], "%a %b %d %H:%M:%S %z %Y") for t in own]
            expected["posts"] = len({tweet["id_str"] for tweet in own})
            expected["authors"] = len({tweet["user_id_str"] for tweet in own})
            expected["first_at"] = f"{min(times):%Y-%m-%dT%H:%M:%SZ}"
        assert counts(found.posts.filter(source=name)).to_dicts() == [expected], name
    assert sorted(found.records.filter(pl.col("problem") != "advert")["problem"]) == [
        "cut line",
        "unreadable date",
    ]
    assert found.files.filter(content="skipped")["source"].to_list() == [
        "expected.csv",
        "sources.csv",
    ]


def test_twarc_pages_flat_lines_and_csv_give_the_same_posts(shared_data, tmp_path):
    posts = read_into(tmp_path, shared_data / "formats" / "tw*" / "*flat.*").posts
    names = ["twitter-v2/noflat.jsonl", "twitter-v2/flat.jsonl", "twarc-csv/noflat.csv"]
    pages, flat, table = (posts.filter(source=name).drop("source", "record") for name in names)
    assert pages.height == 100
    assert pages.equals(flat)
    shared = ["post_id", "user_id", "username", "created_at", "retweet_id", "retweet_user_id"]
    assert table.select(shared).equals(flat.select(shared))
    is_retweet = pl.col("retweet_id").is_not_null()
    assert table.filter(is_retweet)["parent_text"].equals(flat.filter(is_retweet)["parent_text"])
    assert table.filter(~is_retweet)["text"].equals(flat.filter(~is_retweet)["text"])
