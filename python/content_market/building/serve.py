"""What dbt's Python models need from the library."""

import functools
import sys
from collections.abc import Callable, Mapping
from typing import Protocol, TypeAlias

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.settings import Settings

__all__ = ["Dbt", "Parts", "Session", "Table", "read_part", "read_settings", "step"]

Session = DuckDBPyConnection
Table: TypeAlias = pl.DataFrame | pa.Table | DuckDBPyRelation
Parts = Mapping[str, Table]


class Dbt(Protocol):
    """The object that dbt hands to a Python model."""

    def ref(self, name: str) -> DuckDBPyRelation: ...

    def source(self, source: str, name: str) -> DuckDBPyRelation: ...


def step(
    model: Callable[[Dbt, Session], Table | Parts],
) -> Callable[[Dbt, Session], DuckDBPyRelation]:
    """Let a model return a frame, or several by name, and show a `UserError` as a plain message.

    A model makes one table, so named frames are stacked, each in a struct column of its own.
    SQL takes one out with the `part` macro, and Python with `read_part`.
    """

    @functools.wraps(model)
    def run(dbt: Dbt, session: Session) -> DuckDBPyRelation:
        try:
            result = model(dbt, session)
        except UserError as error:
            # dbt formats whatever a model raises with its traceback, up to this limit.
            sys.tracebacklimit = 0
            raise UserError(str(error)) from None
        if not isinstance(result, Mapping):
            return _relation(session, result)
        for name, table in result.items():
            session.register(f"part_{name}", _relation(session, table))
        selects = (f'select part as "{name}" from part_{name} as part' for name in result)
        return session.sql(" union all by name ".join(selects))

    return run


def read_settings(settings: DuckDBPyRelation) -> Settings:
    """The settings, from the one-row `settings` model."""
    return Settings.model_validate_json(settings.select("as_json").fetchall()[0][0])


def read_part(parts: DuckDBPyRelation, name: str) -> DuckDBPyRelation:
    """One of the named frames that another model returned."""
    return parts.filter(f'"{name}" is not null').select(f'unnest("{name}")')


def _relation(session: Session, table: Table) -> DuckDBPyRelation:
    if isinstance(table, DuckDBPyRelation):
        return table
    return session.from_arrow(table.to_arrow() if isinstance(table, pl.DataFrame) else table)
