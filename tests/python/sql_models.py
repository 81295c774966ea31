"""Runs the project's SQL models without dbt, in milliseconds, on tables that a test gives."""

from functools import cache

import duckdb
import jinja2
import polars as pl
from benchmarks.harness import ROOT

from content_market.building.settings_row import as_row
from content_market.settings import Settings

_JINJA = jinja2.Environment(extensions=["jinja2.ext.do"], undefined=jinja2.StrictUndefined)
_DBT_ONLY = {"analyses", "given_vars", "publish"}


def with_macros(sql):
    macros = [path for path in (ROOT / "macros").glob("*.sql") if path.stem not in _DBT_ONLY]
    return _JINJA.from_string("".join(path.read_text("utf-8") for path in macros) + sql)


@cache
def _template(name):
    (model,) = [*(ROOT / "models").rglob(f"{name}.sql"), *ROOT.glob(f"tests/input/{name}.sql")]
    return with_macros(model.read_text("utf-8"))


class Models:
    """`models[name]` is the rows of a model or a check, built with all that it refers to."""

    def __init__(self, given, **settings):
        self.settings = Settings(**{"analyses": ["market"], **settings})
        self.database = duckdb.connect(config={"threads": 1})
        self.database.execute("set timezone = 'UTC'")
        self.database.from_arrow(as_row(self.settings)).create("settings")
        for name, frame in given.items():
            self.database.from_arrow(frame.to_arrow()).create(name)
        self.built = {"settings", *given}

    def __getitem__(self, name) -> pl.DataFrame:
        return self.database.table(self.ref(name)).pl()

    def ref(self, name):
        if name not in self.built:
            query = _template(name).render(
                ref=self.ref, runs=self.settings.analyses.__contains__, config=lambda **_: ""
            )
            self.database.execute(f"create table {name} as {query}")
            self.built.add(name)
        return name
