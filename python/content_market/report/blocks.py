"""What a section of the report is made of.

A frame's column names are what the reader sees as headings and axis titles, so name them in the
query: `select posts as "Posts"`. Every string is shown as text, never as markup. A block with no
rows is left out. Two kinds of column are not shown:

- `link:topic` holds a key of the picker of that kind, and makes the column before it a link.
- `words` holds more text by which a picker's row can be found.
"""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import polars as pl

from content_market.report.market import Market


class Block:
    """One piece of a section. `assets/blocks.html` has a macro named after each kind."""


@dataclass
class Text(Block):
    """A paragraph. What stands between backticks is shown as code, if `has_code`."""

    text: str
    _: KW_ONLY
    has_code: bool = False


class Finding(NamedTuple):
    """A sentence, and the `kind` and `key` of the picker's row that has its evidence."""

    sentence: str
    kind: str = ""
    key: object = ""
    badge: str = ""
    is_lead: bool = False


@dataclass
class Findings(Block):
    """A list that stands out, strongest first."""

    findings: Sequence[Finding]


@dataclass
class Table(Block):
    """A sortable table, shown a few rows at a time. `is_folded` hides it under its title."""

    title: str
    data: pl.DataFrame
    _: KW_ONLY
    caption: str = ""
    is_folded: bool = False


@dataclass
class Note(Block):
    """Among a picker's details, a line for each column of the chosen row of `data`."""

    data: pl.DataFrame
    _: KW_ONLY
    is_labelled: bool = True


@dataclass
class Episodes(Block):
    """Among a picker's details, each episode as two timelines.

    `data` has a row for each post, in order: `episode`, `is_for`, `label`, `story`, `is_effect`,
    `series`, `time` and `post`.
    """

    title: str
    data: pl.DataFrame
    _: KW_ONLY
    caption: str = ""


@dataclass
class Picker(Block):
    """A table whose rows can be searched, and each opened as a page of `details`.

    `key` is a column of the table and of each detail's data, where it is not shown.
    `name` is the table's column that heads the page. The page's address is `#kind/key`.
    """

    table: Table
    details: Sequence[Block]
    _: KW_ONLY
    key: str
    name: str
    kind: str


@dataclass(frozen=True)
class Section:
    """A titled part of the report."""

    title: str
    place: int
    needs: Sequence[str]
    blocks: Callable[[Market], Iterable[Block]]
    is_folded: bool


def section(
    title: str, *, place: int, needs: Sequence[str], is_folded: bool = False
) -> Callable[[Callable[[Market], Iterable[Block]]], Section]:
    """Make a section of a function, in a module under `sections/`, that yields blocks.

    Sections stand in order of `place`, and appear only when the marts in `needs` exist.
    """
    return lambda blocks: Section(title, place, needs, blocks, is_folded)


def as_read(rows: pl.DataFrame, column: str = "Post", most: int = 320) -> pl.DataFrame:
    """With a column of posts as their readers saw them, and an ellipsis where one is cut."""
    texts = pl.Series(column, [text and html.unescape(text) for text in rows[column]], pl.String)
    text = pl.col(column)
    cut = pl.when(text.str.len_chars() > most).then(text.str.head(most - 1) + "…").otherwise(text)
    return rows.with_columns(texts).with_columns(cut)
