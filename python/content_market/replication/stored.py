"""Open a build's files, for no longer than it takes to read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import duckdb
import polars as pl

from content_market.building.serve import read_part
from content_market.common.errors import UserError
from content_market.common.workspace import LEAD_TABLES, MARKET
from content_market.leads.inputs import Inputs
from content_market.report.market import Market
from content_market.settings import Settings
from content_market.settings.check import check_values

_REBUILD = "Build again into the same folder, which reuses the vectors."
_CHECKED = ("significance", "lead_of_interest", "norm", "seed", "timezone")


@contextmanager
def opened(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Attached to a new database, since DuckDB would reuse one that is open on an older file."""
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        literal = str(path).replace("'", "''")
        try:
            connection.execute(f"attach '{literal}' as market (read_only, type duckdb); use market")
        except duckdb.Error as error:
            raise UserError(f"{path} could not be read: {error}") from None
        connection.execute("set TimeZone = 'UTC'")
        yield connection


@contextmanager
def marts(path: Path) -> Iterator[Market]:
    """`path` is a build's output folder, or its market.duckdb."""
    file = market_file(path)
    with opened(file) as connection:
        try:
            market = Market(connection)
        except duckdb.CatalogException:
            raise UserError(f"{file} is not the {MARKET} of a build.") from None
        yield market


def market_file(path: Path) -> Path:
    file = path / MARKET if path.is_dir() else path
    if not file.is_file():
        raise UserError(f"There is no {MARKET} at {path}. Name a build's output folder.")
    return file


def settings_of(stored: dict[str, Any]) -> Settings:
    """Only what the tests read is checked, since the files that other settings name may be gone."""
    checked = check_values({name: stored[name] for name in _CHECKED if name in stored})
    others = (stored.keys() & Settings.model_fields.keys()) - set(_CHECKED)
    return checked.model_copy(update={name: stored[name] for name in others})


@dataclass(frozen=True)
class Kept:
    """The inputs of a build's tests, and what `find_leads` found in them."""

    inputs: Inputs
    found: dict[str, pl.DataFrame]

    @classmethod
    def beside(cls, market: Market, path: Path) -> Self:
        if not market.has("rpt_hypotheses"):
            raise UserError("This build tested no leads. Build again with `market` in `analyses`.")
        file = market_file(path).with_name(LEAD_TABLES)
        if not file.is_file():
            raise UserError(
                f"There is no {LEAD_TABLES} in {file.parent}: it was left behind, or the build is "
                f"of release 0.1.0. {_REBUILD}"
            )
        with opened(file) as tables:
            try:
                stamp = tables.table("build").fetchall()
                inputs = Inputs(*(tables.table(name).pl() for name in Inputs.names()))
            except duckdb.CatalogException:
                raise UserError(f"{file} is of another release. {_REBUILD}") from None
            if stamp != [(market.run["built_at"], market.run["timings"])]:
                raise UserError(f"{file} is of another build than its {MARKET}. {_REBUILD}")
            parts = tables.table("leads")
            return cls(inputs, {name: read_part(parts, name).pl() for name in parts.columns})
