"""The published marts, as the report's sections read them."""

import json
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection

# `in_words` spells out a public name, such as `too_little_data`.
_MACROS = """
    create or replace temp macro capital(text) as upper(text[1]) || text[2:];
    create or replace temp macro in_words(name) as capital(replace(name, '_', ' '));
    create or replace temp macro series_name(name, is_compared) as case
        when not is_compared and regexp_full_match(name, '(core|producer|consumer)_(supply|demand)')
            then replace(name, '_', ' ')
        when regexp_matches(name, '_(supply|demand)$')
            then regexp_replace(name, '^(.*)_(supply|demand)$', '\\2 by “\\1”')
        else '“' || name || '”'
    end;
"""


class Market:
    """Queries on the marts. `run` is the one row of `run_info`, and `settings` its settings."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection
        connection.execute("set TimeZone = 'UTC'")
        connection.execute(_MACROS)
        self.run = self.row("select * from run_info")
        self.settings: dict[str, Any] = json.loads(self.run["settings"])
        self.is_shared = "fewest_accounts" in self.run
        # A page that would be too large is made again with less room.
        self.room = 1.0

    def most(self, rows: int) -> int:
        """How many of these rows the page has room for."""
        return max(round(rows * self.room), 1)

    def has(self, *tables: str) -> bool:
        """Whether all of these tables exist."""
        return set(tables) <= set(self.query("show tables")["name"])

    def query(self, sql: str, *parameters: object) -> pl.DataFrame:
        """The rows of a query, whose `?` marks stand for `parameters`."""
        return self.connection.sql(sql, params=parameters).pl()

    def row(self, sql: str, *parameters: object) -> dict[str, Any]:
        """The first row of a query, by column name; empty if there is none."""
        return next(self.query(sql, *parameters).iter_rows(named=True), {})
