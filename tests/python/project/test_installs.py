"""The same project runs from a wheel, and as a package of someone else's dbt project."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import duckdb
import pytest
from benchmarks.harness import ROOT
from hatchling.builders.wheel import WheelBuilder

POSTS = """\
id,user_id,created_at,text,topic,retweet_id
1,a,2024-01-01 10:00:00,Hello world,greetings,
2,b,2024-01-01 11:00:00,RT @a Hello world,,1
"""
HOST_PROJECT = """\
name: host
profile: host
flags: {send_anonymous_usage_stats: false, require_ref_searches_node_package_before_root: true}
vars:
  their_own_var: 1
  content_market: {posts_table: tweets, clustering: given, output: market_work}
"""


def run(folder, *command, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_under(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def test_the_wheel_builds_elsewhere_and_writes_only_to_its_output(tmp_path):
    site, home, here = (tmp_path / name for name in ("site", "home", "here"))
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site)
    home.mkdir()
    here.mkdir()
    (here / "posts.csv").write_text(POSTS)
    installed = files_under(site)

    run(
        here,
        *(sys.executable, "-m", "content_market", "build", "posts.csv", "--output", "mine"),
        *("--set", "clustering=given"),
        PYTHONPATH=str(site),
        HOME=str(home),
        CONTENT_MARKET_CACHE=str(tmp_path / "cache"),
    )

    assert str(site) in run(
        here, sys.executable, "-c", "import content_market as m; print(m)", PYTHONPATH=str(site)
    )
    assert files_under(site) == installed
    assert files_under(home) == set()
    assert {path.name for path in here.iterdir()} == {"posts.csv", "mine"}
    assert (here / "mine" / "report.html").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="installing a dbt package takes git")
def test_a_host_project_builds_on_our_marts_and_keeps_its_own_tables(tmp_path):
    package, host = tmp_path / "package", tmp_path / "host"
    for name in ("models", "macros", "seeds", "tests/input", "tests/reconciliation"):
        shutil.copytree(ROOT / name, package / name)
    shutil.copy(ROOT / "dbt_project.yml", package)
    run(package, "git", "init", "--initial-branch", "main")
    run(package, "git", "add", ".")
    run(package, "git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Package")
    for name, text in {
        "dbt_project.yml": HOST_PROJECT,
        "profiles.yml": "host: {target: dev, outputs: {dev: {type: duckdb, path: host.duckdb}}}",
        "packages.yml": f"packages: [{{git: '{package.as_uri()}', revision: main}}]",
        "seeds/tweets.csv": POSTS,
        "models/stg_posts.sql": "select 'theirs' as owner",
        "models/demand.sql": "select user_id, demand from {{ ref('fct_demand_supply') }}",
    }.items():
        (host / name).parent.mkdir(parents=True, exist_ok=True)
        (host / name).write_text(text)

    dbt = Path(sys.executable).with_name("dbt")
    run(host, dbt, "deps")
    run(host, dbt, "build")

    with duckdb.connect(host / "host.duckdb", read_only=True) as database:
        assert dict(database.sql("from demand").fetchall()) == {"a": 0, "b": 1}
        assert database.sql("from stg_posts").fetchall() == [("theirs",)]
    assert not list(host.rglob("market.duckdb"))
