"""A JSON format as SQL expressions over paths, in which `$a.b[0]` is the text at that path."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

_PATH = re.compile(r"\$([A-Za-z_][\w.$\[\]]*)")


@dataclass(frozen=True)
class Format:
    """The records of which `when` is true, and the plain `columns` that they give.

    `rows` is a query of `records`, for a format in which one record holds many posts.
    """

    name: str
    when: str
    columns: Mapping[str, str]
    rows: str = "from records"


def paths_in(*expressions: str) -> list[str]:
    return list(dict.fromkeys(_PATH.findall(" ".join(expressions))))


def with_paths(expression: str, sql_of: Callable[[str], str]) -> str:
    return _PATH.sub(lambda path: sql_of(path[1]), expression)


def select(columns: Mapping[str, str], *, keep: str, rows: str = "from records") -> str:
    """A query of `records` that parses each once, and keeps some of the columns beside it."""
    paths = paths_in(*columns.values())
    selected = ", ".join(f'{expression} as "{name}"' for name, expression in columns.items())
    selected = with_paths(selected, lambda path: f"cell_{paths.index(path) + 1}")
    cells = f"try(json_extract_string(json, {[f'$.{path}' for path in paths or ['id']]}))"
    # A lambda would copy the whole list for each item.
    apart = "".join(f", cells[{place}] as cell_{place}" for place in range(1, len(paths) + 1))
    parsed = f"select *, {cells} as cells from ({rows})"
    return f"select {keep}, {selected} from (select *{apart} from ({parsed}))"


def without_tags(html: str) -> str:
    """The text of some HTML. Entities stay, as in other posts, for staging to decode."""
    return f"regexp_replace({html}, '<[^>]*>', '', 'g')"
