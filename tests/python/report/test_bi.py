"""The published file, read as the manual says and as BI tools do."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import sqlalchemy
from benchmarks.harness import ROOT

# `make test` installs it here, apart from the DuckDB that builds.
OLD_DUCKDB = Path(sys.prefix) / "duckdb-1.1"
COOKBOOK = dict(
    re.findall(
        r"^### (.+?)\n.*?```sql\n(.+?)```", (ROOT / "docs/cookbook.md").read_text(), re.M | re.S
    )
)
EXAMPLES = re.findall(r"```python\n(.+?)```", (ROOT / "docs/cookbook.md").read_text(), re.S)
READ_WITH_OLD_DUCKDB = """
import json, sys
sys.path.insert(0, sys.argv[1])
import duckdb
market = duckdb.connect(sys.argv[2], read_only=True)
print(json.dumps([duckdb.__version__, [len(market.sql(sql).arrow()) for sql in sys.argv[3:]]]))
"""


def marts(market):
    return [name for (name,) in market.sql("show tables").fetchall()]


def test_the_cookbook_has_a_query_under_each_of_ten_or_more_questions():
    assert len(COOKBOOK) == (ROOT / "docs/cookbook.md").read_text().count("```sql") >= 10


@pytest.mark.parametrize("question", COOKBOOK)
def test_a_cookbook_query_has_an_answer_on_the_demo(demo_market, question):
    assert demo_market.sql(COOKBOOK[question]).fetchall()


@pytest.mark.parametrize("example", EXAMPLES, ids=["notebook", "sqlalchemy"])
def test_an_example_in_the_manual_reads_the_verdicts(demo_output, tmp_path, example):
    (tmp_path / "warehouse").symlink_to(demo_output)
    script = [sys.executable, "-c", f"{example}\nprint(len(verdicts))"]
    assert subprocess.check_output(script, cwd=tmp_path, text=True).strip() == "12"


@pytest.mark.parametrize("example", EXAMPLES, ids=["notebook", "sqlalchemy"])
def test_an_example_in_the_manual_sees_a_new_build(tmp_path, monkeypatch, example):
    monkeypatch.chdir(tmp_path)
    Path("warehouse").mkdir()
    names = {}
    for rows in (1, 2):
        with duckdb.connect("draft.duckdb") as draft:
            draft.execute(f"create table rpt_hypotheses as from range({rows})")
        Path("draft.duckdb").replace("warehouse/market.duckdb")
        exec(example, names)
        assert len(names["verdicts"]) == rows


@pytest.mark.filterwarnings("ignore:duckdb-engine doesn't yet support reflection on indices")
def test_sqlalchemy_knows_every_column_and_reads_every_mart(demo_output, demo_market, tmp_path):
    # One process cannot open a file twice with different settings, so this reads a copy.
    copy = shutil.copy(demo_output / "market.duckdb", tmp_path)
    engine = sqlalchemy.create_engine(f"duckdb:///{copy}?access_mode=read_only")
    catalogue = sqlalchemy.MetaData()
    catalogue.reflect(engine)
    assert set(catalogue.tables) == set(marts(demo_market))
    with engine.connect() as market:
        for name, table in catalogue.tables.items():
            for column in table.columns:
                assert column.comment, column
                assert not isinstance(column.type, sqlalchemy.types.NullType), column
            rows = market.execute(table.select().limit(3)).all()
            assert len(rows) == len(demo_market.table(name).limit(3).fetchall())


def test_duckdb_1_1_reads_every_mart_and_runs_the_cookbook(demo_output, demo_market):
    if not OLD_DUCKDB.is_dir():
        pytest.skip(f"DuckDB 1.1 is not installed in {OLD_DUCKDB}")
    queries = [*(f"from {name}" for name in marts(demo_market)), *COOKBOOK.values()]
    arguments = [OLD_DUCKDB, demo_output / "market.duckdb", *queries]
    printed = subprocess.check_output([sys.executable, "-c", READ_WITH_OLD_DUCKDB, *arguments])
    version, lengths = json.loads(printed)
    assert version.startswith("1.1.")
    assert lengths == [len(demo_market.sql(query).pl()) for query in queries]
