"""A finished build, from Python."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import duckdb
import nbformat
import polars as pl
import pytest
from benchmarks.harness import ROOT
from nbclient import NotebookClient

import content_market as cm

NUMBERS = (
    "pattern p_value estimate ci_low ci_high lead_hours lead_hours_low lead_hours_high".split()
)
SIZES = ["smallest_lead", "cause_posts", "effect_posts"]
PARTIES = {"first": {"party": "Harbour"}, "second": {"party": "Upland"}}


@pytest.fixture(scope="module")
def market(demo_output):
    return cm.load(demo_output)


def values(lead, names):
    return tuple(getattr(lead, name) for name in names)


@pytest.mark.parametrize("name", ["H1", "H2"])
def test_a_hypothesis_has_the_marts_numbers_whether_looked_up_or_tested_anew(market, name):
    row = market.sql("from rpt_hypotheses where hypothesis = ?", name)
    names = ["verdict", *NUMBERS, *SIZES]
    stored, anew = market.lead_test(name), market.lead_test(name, significance=0.05)
    assert values(stored, [*names, "answer"]) == row.select(*names, "answer").row(0)
    assert values(anew, names) == row.select(names).row(0)
    assert anew.curve.equals(stored.curve)
    assert anew.controls.sort("control").equals(stored.controls.sort("control"))
    topics = market.sql(
        "select topic_id, p_value from fct_granger where cause = ? and effect = ? order by 1",
        *row["cause", "effect"].row(0),
    )
    assert anew.topics["topic_id", "p_value"].sort("topic_id").equals(topics)


def test_new_groups_give_the_numbers_of_a_build_that_compared_them(market):
    row = market.sql(
        "from rpt_group_leads where cause = 'Harbour_demand' and effect = 'Upland_supply'"
    )
    asked = market.lead_test("first.demand -> second.supply", groups=PARTIES, run_controls=False)
    assert values(asked, NUMBERS) == row.select(NUMBERS).row(0)
    assert market.lead_test("harbour.demand -> upland.supply").answer == row["answer"].item()


def test_a_span_and_topics_narrow_the_posts_and_a_frame_of_them_gives_the_same(market):
    first = market.sql("select started_at::date from run_info").item() + timedelta(10)
    last = first + timedelta(40)
    topics = market.sql("select label from dim_topics where topic_id in (0, 1, 2)")["label"]
    lead = market.lead_test(
        "first.supply -> second.supply",
        groups=PARTIES,
        since=first,
        until=last,
        topics=topics.to_list(),
        run_controls=False,
    )
    posts = market.sql(
        """
        select created_at, party as "group", topic_id, story_id, user_id
        from fct_posts join (select user_id, party from dim_users) using (user_id)
        where created_at::date between ? and ? and topic_id in (0, 1, 2)
            and (kind in ('original', 'quote') or kind = 'reply' and parent_user_id = user_id)
        """,
        first,
        last,
    )
    same = cm.lead_test(posts, cause="Harbour", effect="Upland", run_controls=False)
    assert lead.cause_posts == len(posts.filter(group="Harbour")) > 100
    assert values(lead, NUMBERS[1:5]) == pytest.approx(values(same, NUMBERS[1:5]))
    assert sorted(lead.topics["label"]) == sorted(topics)


@pytest.mark.parametrize(
    ("lead", "options", "message"),
    [
        ("H3", {}, "as one lead"),
        ("left.supply -> core.supply", {}, "no group `left`"),
        (
            "all.supply -> core.supply",
            {"groups": {"all": {"party": ["Harbour", "Upland"]}}},
            "overlap",
        ),
        ("a.supply -> core.supply", {"groups": {"a": {"party": "Whig"}}}, "which no member has"),
        ("H1", {"since": "2999-01-01"}, "leave no whole bucket"),
        ("H1", {"since": "last week"}, "use a date such as"),
        ("H1", {"topics": "alchemy"}, "No topic has the label or id 'alchemy'"),
    ],
)
def test_a_question_that_cannot_be_asked_gets_a_reason(market, lead, options, message):
    with pytest.raises(cm.UserError, match=message):
        market.lead_test(lead, **options)


def test_a_market_holds_no_lock_and_sees_the_latest_build(demo_output, tmp_path):
    path, draft = (
        shutil.copy(demo_output / "market.duckdb", tmp_path / n) for n in ("market.duckdb", "d")
    )
    shutil.copy(demo_output / "lead_tables.duckdb", tmp_path)
    market = cm.load(tmp_path)
    assert market.sql("select seed from run_info").item() == 0
    with pytest.raises(cm.UserError, match="read-only"):
        market.sql("update run_info set seed = 1")
    write = (
        "import duckdb, sys; duckdb.connect(sys.argv[1]).execute('update run_info set seed = 1')"
    )
    subprocess.run([sys.executable, "-c", write, path], check=True)
    assert market.sql("select seed from run_info").item() == 1

    with duckdb.connect(draft) as connection:
        connection.execute("update run_info set seed = 2, timings = '{}'")
    with duckdb.connect(path, read_only=True):
        draft.replace(path)
        assert market.sql("select seed from run_info").item() == 2
    with pytest.raises(cm.UserError, match="of another build"):
        market.lead_test("H1")


def test_errors_are_exceptions(market, tmp_path):
    with pytest.raises(cm.UserError, match=r"no market\.duckdb"):
        cm.load(tmp_path)
    with pytest.raises(cm.UserError, match="rpt_hypotheses"):
        market.sql("from rpt_hypothesis")
    with pytest.raises(cm.UserError, match="Did you mean `bucket`"):
        cm.build(output=tmp_path, buckets="1h")
    with pytest.raises(cm.UserError, match=r"^The setting `core_size` cannot be '0'"):
        cm.build(output=tmp_path, core_size=0, quiet=True)


def test_the_example_notebook_runs(demo_output, tmp_path, monkeypatch):
    shutil.copytree(demo_output / ".work" / "vectors", tmp_path / "demo" / ".work" / "vectors")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(ROOT / "examples" / "notebook.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        out["data"] for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out
    ]
    assert sum("image/svg+xml" in each for each in shown) == 2
    assert any(
        "<h4>Consumer demand leads core supply? Supported." in each.get("text/html", "")
        for each in shown
    )
    assert (tmp_path / "h1.pdf").read_bytes().startswith(b"%PDF")
    assert len(pl.read_parquet(tmp_path / "package" / "posts.parquet")) > 1000
