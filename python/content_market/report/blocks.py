"""What a section of the report is made of.

A frame's column names are what the reader sees as headings and axis titles, so name them in the
query: `select posts as "Posts"`. Every string is shown as text, never as markup. A table or chart
with no rows is left out.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date, datetime
from decimal import Decimal

import polars as pl

from content_market.report.market import Market


class Block:
    """One piece of a section. `assets/blocks.html` has a macro named after each kind."""


@dataclass
class Text(Block):
    """A paragraph."""

    text: str


@dataclass
class Card(Block):
    """A finding that stands out: a heading with a badge, sentences and a few named figures."""

    heading: str
    sentences: Sequence[str]
    _: KW_ONLY
    badge: str = ""
    is_positive: bool = False
    figures: Sequence[tuple[str, str]] = ()


@dataclass
class Table(Block):
    """A sortable table. A long one scrolls; `is_folded` hides it until its title is pressed."""

    title: str
    data: pl.DataFrame
    _: KW_ONLY
    caption: str = ""
    is_folded: bool = False


@dataclass
class Note(Block):
    """Among a picker's details, the chosen row of `data` as one line for each column."""

    data: pl.DataFrame


@dataclass
class Picker(Block):
    """A table whose chosen row decides what the `details` show.

    `key` is a column of the table and of each detail's data, where it is not shown.
    `name` is the table's column that heads the details.
    """

    table: Table
    details: Sequence[Block]
    _: KW_ONLY
    key: str
    name: str


@dataclass(frozen=True)
class Section:
    """A titled part of the report."""

    title: str
    place: int
    needs: Sequence[str]
    blocks: Callable[[Market], Iterable[Block]]


def section(
    title: str, *, place: int, needs: Sequence[str]
) -> Callable[[Callable[[Market], Iterable[Block]]], Section]:
    """Make a section of a function, in a module under `sections/`, that yields blocks.

    Sections stand in order of `place`, and appear only when the marts in `needs` exist.
    """
    return lambda blocks: Section(title, place, needs, blocks)


def show(value: object) -> str:
    """A value as a reader wants it: thousands grouped, three figures, times to the minute."""
    match value:
        case None:
            return "–"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float() | Decimal():
            digits = f"{value:,.0f}" if abs(float(value)) >= 100 else f"{float(value):.3g}"
            return digits.replace("-", "−")
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case date():
            return value.isoformat()
    return str(value)
