"""The users file's own columns, which may have any name, beside the product's in `dim_users`."""

import re
from collections.abc import Collection

from content_market.readers.names import normal_name

_ADDED = (
    "role",
    "is_core",
    "is_producer",
    "is_consumer",
    "core_rank",
    "retweeters",
    "sustained_attention",
    "subcommunity",
)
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


def own_attributes(columns: Collection[str]) -> list[str]:
    """The columns of `dim_users` that came from the users file."""
    return [each for each in columns if each not in (*_ADDED, *_READ)]
