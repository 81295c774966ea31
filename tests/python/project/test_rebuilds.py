"""What release 0.1.0 stored opens whole, and a build into a used folder leaves nothing of the last.

The archive holds made-up posts, and the folder that 0.1.0 wrote for them with
`content-market build posts.csv -o output --set encoder=tweet2vec --set topics=4 --set core_size=3`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pytest

from content_market import embed, load
from content_market.common.errors import UserError
from content_market.encoders.earlier import require_same_clustering
from content_market.settings import Settings
from content_market.share import share

# Each is in one post: by an account that is later excluded, in the event, and on the first day.
EXCLUDED, DELETED, EARLY = "numbatwaffle", "quokkaburger", "bilbymuffin"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("built_by_0.1.0.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


def build_into(output, posts, **settings):
    pairs = [f"--set={name}={value}" for name, value in settings.items()]
    command = [sys.executable, "-m", "content_market", "build", posts, "-o", output, *pairs]
    done = subprocess.run(command, cwd=output.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).pl()


def cached(output):
    """Each vector by the MD5 of its text, read from the files themselves."""
    (folder,) = [path for path in (output / ".work" / "vectors").iterdir() if path.is_dir()]
    hashes = np.fromfile(folder / "hashes", "V16").tolist()
    vectors = np.fromfile(folder / "vectors", "<f2").reshape(len(hashes), -1)
    return dict(zip(hashes, vectors, strict=True))


def md5(text):
    return hashlib.md5(text.encode()).digest()


def places_of(word, output):
    """Every file and table that holds the word. DuckDB compresses text, so both are searched."""
    files = [path for path in output.rglob("*") if path.is_file()]
    places = [path.name for path in files if word.encode() in path.read_bytes()]
    for path in (path for path in files if path.suffix == ".duckdb"):
        with duckdb.connect(path, read_only=True) as database:
            tables = database.sql("select table_name from duckdb_tables()").fetchall()
            for (table,) in tables:
                if database.sql(f"from {table} t where contains(t::varchar, '{word}')").fetchall():
                    places.append(table)
    return places


def test_a_released_market_opens_from_python_and_says_when_to_rebuild(released):
    market = load(released / "output")
    stated = market.sql("select p_value from rpt_hypotheses where hypothesis = 'H1'").item()
    assert pl.read_csv(market.table("csv").encode())["p_value"][0] == stated
    assert "H1: " in repr(market)
    for needs_more in (market.figures, lambda: market.lead_test("H1")):
        with pytest.raises(UserError, match="Build again"):
            needs_more()


def test_a_released_model_gives_the_vectors_that_it_gave(released):
    texts = pl.read_csv(released / "posts.csv").filter(pl.col("retweet_id").is_null())["text"]
    stored = cached(released / "output")
    vectors = embed(texts.to_list(), encoder=str(released / "output" / "encoder.tweet2vec"))
    assert vectors == pytest.approx(np.array([stored[md5(text)] for text in texts]), abs=1e-3)


def test_a_released_market_is_shared_with_its_verdicts(released, tmp_path):
    share(released / "output", tmp_path)
    columns = "cause, effect, verdict"
    stored = query(released / "output" / "market.duckdb", f"select {columns} from rpt_hypotheses")
    shared = pl.read_csv(tmp_path / "rpt_hypotheses.csv", columns=stored.columns)
    assert sorted(shared.select(stored.columns).rows()) == sorted(stored.rows())
    assert len(pl.read_csv(tmp_path / "dim_topics.csv").filter(pl.col("topic_id") >= 0)) == 4


def test_a_released_folder_is_built_into_with_its_topics_model_and_events(released, tmp_path):
    output = shutil.copytree(released / "output", tmp_path / "output")
    summary = build_into(
        output,
        released / "posts.csv",
        topics=4,
        topics_from=output / "market.duckdb",
        encoder=output / "encoder.tweet2vec",
        event_clusters=output / "event_clusters.csv",
        event_bursts_only=False,  # One story has no background to burst from.
    )
    for sql in (
        "select post_id, label from fct_posts join dim_topics using (topic_id) order by all",
        "select event_id, post_id, user_id, created_at, text from fct_event_posts order by all",
    ):
        stored = query(released / "output" / "market.duckdb", sql)
        assert query(output / "market.duckdb", sql).rows() == stored.rows() != []
    assert query(output / "market.duckdb", "select texts_embedded from run_info").item() == 0
    assert str(output / "event_clusters.csv") in summary
    assert {path.name for path in output.glob("[!.]*")} == {
        *("market.duckdb", "report.html", "event_clusters.csv", "encoder.tweet2vec"),
        "lead_tables.duckdb",
    }


@pytest.fixture(scope="module")
def narrowed(released, tmp_path_factory):
    """The folder, with its database cut, after a build of fewer posts and fewer analyses."""
    output = tmp_path_factory.mktemp("narrowed") / "{{ 1+1 }} {%"
    shutil.copytree(released / "output", output)
    os.truncate(output / ".work" / "work.duckdb", 100_000)
    (output / ".work" / "dbt").mkdir()
    for name in ("dbt.log", "partial_parse.msgpack"):
        (output / ".work" / "dbt" / name).write_text(DELETED)
    posts = output.with_name("{% posts.csv")
    lines = (released / "posts.csv").read_text().splitlines(keepends=True)
    posts.write_text("".join(line for line in lines if DELETED not in line))
    settings = {"exclude_users": "u_private", "since": "2024-01-05", "clustering": "given"}
    build_into(output, posts, analyses="market", **settings)
    return output


@pytest.mark.parametrize("word", [EXCLUDED, DELETED, EARLY])
def test_nothing_is_left_of_a_post_that_is_out_of_the_study(released, narrowed, word):
    assert {"fct_posts", "raw_posts"} <= set(places_of(word, released / "output"))
    assert places_of(word, narrowed) == []


def test_no_file_or_table_is_left_of_the_earlier_build(narrowed):
    assert {path.name for path in narrowed.parent.iterdir()} == {narrowed.name, "{% posts.csv"}
    assert {path.name for path in narrowed.iterdir()} == {
        *(".work", "market.duckdb", "lead_tables.duckdb", "report.html")
    }
    assert not list(narrowed.rglob("*.tweet2vec"))
    tables = query(narrowed / ".work" / "work.duckdb", "show tables")["name"].to_list()
    assert "fct_posts" in tables
    assert [name for name in tables if "event" in name] == []


def test_only_the_vectors_of_texts_that_left_the_input_go(released, narrowed):
    texts = pl.read_csv(released / "posts.csv").filter(pl.col("retweet_id").is_null())["text"]
    before, after = cached(released / "output"), cached(narrowed)
    assert set(before) - set(after) == {md5(text) for text in texts if DELETED in text}
    assert all(np.array_equal(vector, before[key]) for key, vector in after.items())


def test_a_retweet_of_an_excluded_user_is_demand_on_its_topic(narrowed):
    retweet = query(
        narrowed / "market.duckdb",
        "select text, label from fct_posts join dim_topics using (topic_id) where post_id = 'r0'",
    )
    assert retweet.rows() == [(None, "Food")]


def test_kept_topics_refuse_another_number_of_topics(released):
    with pytest.raises(UserError, match=r"`topics` would do nothing.*`topics: 4`"):
        require_same_clustering(released / "output", Settings(topics=9))


def test_a_build_of_some_models_keeps_the_tables_of_the_others(narrowed, build, tmp_path):
    output = shutil.copytree(narrowed, tmp_path / "output")
    built = build(output, "--select", "int_html_entities", analyses=["market"])
    assert built.returncode == 0, built.text
    posts = query(output / ".work" / "work.duckdb", "from fct_posts")
    assert posts.equals(query(output / "market.duckdb", "from fct_posts"))
