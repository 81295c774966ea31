"""The users file's own columns, which may have any name, beside the product's in `dim_users`."""

import re
from collections.abc import Collection

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.readers.names import normal_name

_ADDED = ("role", "is_core", "is_producer", "is_consumer", "core_rank", "retweeters")
# The readers give the same suffix to a column that loses one of these names to a better match.
_READ = ("user_id", "username", "rank")


def stored_name(name: str) -> str:
    """A column's name in `dim_users`: `role` is `role_input`, and that is `role_input_input`."""
    return f"{name}_input" if re.fullmatch(f"({'|'.join(_ADDED)})(_input)*", name) else name


def find_attribute(name: str, columns: Collection[str]) -> str | None:
    """The column of `dim_users` that a setting means. The user's own comes before ours."""
    name = normal_name(name)
    theirs = f"{name}_input" if name in _READ else stored_name(name)
    return next((column for column in (theirs, name) if column in columns), None)


def attribute_values(users: DuckDBPyRelation, name: str | None) -> pl.DataFrame:
    """The `user_id` and `value` of each member of `dim_users` who has the attribute."""
    if name is None:
        return pl.DataFrame(schema={"user_id": pl.String, "value": pl.String})
    if (column := find_attribute(name, users.columns)) is None:
        theirs = [each for each in users.columns if each not in (*_ADDED, *_READ)]
        raise UserError(
            f'The setting `compare_by` is "{name}", which is not a column of the users file. '
            + (f"Use one of: {', '.join(theirs)}." if theirs else "Add it to users.csv.")
        )
    place = users.columns.index(column) + 1
    values = users.select(f"user_id, #{place}::varchar as value").pl().drop_nulls()
    if values.is_empty():
        raise UserError(f'No member has a "{name}", so `compare_by` has nothing to compare.')
    return values
