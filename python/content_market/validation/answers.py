"""Reads what coders wrote in their sheets."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from content_market.common.errors import UserError
from content_market.readers.tables import read_table
from content_market.validation.population import ISSUES, TOPIC, Population
from content_market.validation.sheet import INTRUDER, LETTERS, NONE, intruder_of, topic_of_set

_LINE = "the line"
_NONE = (NONE, "none", "no topic", "other", "no", "-", "–")
_CODED: dict[str, Any] = {
    "coder": pl.Int32,
    "item": pl.String,
    "question": pl.String,
    "answer": pl.List(pl.Int32),
}
_SETS = {"coder": pl.Int32, "item": pl.String, "topic_id": pl.Int32, "is_found": pl.Boolean}


def read_answers(
    population: Population, paths: Sequence[Path]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The topics that each coder gave each text, and whether they found each set's intruder."""
    coded: list[tuple] = []
    sets: list[tuple] = []
    for coder, path in enumerate(paths):
        if not path.is_file():
            raise UserError(f"There is no file {path}. Name a filled sheet.")
        if any(path.samefile(earlier) for earlier in paths[:coder]):
            raise UserError(f"{path} is named twice. Name each coder's sheet once.")
        rows = _rows(population, path)
        texts = rows.filter(pl.col("item").str.starts_with("p"))
        before = len(coded) + len(sets)
        for question in population.questions:
            coded += [(coder, *row) for row in _coded(population, texts, question, path)]
        sets += [(coder, *row) for row in _sets(population, rows, path)]
        if len(coded) + len(sets) == before:
            asked = ", ".join(f"`{name}`" for name in (*population.questions, INTRUDER))
            raise UserError(f"{path} has no answers. Fill one of the columns {asked}.")
    return pl.DataFrame(coded, _CODED, orient="row"), pl.DataFrame(sets, _SETS, orient="row")


def _rows(population: Population, path: Path) -> pl.DataFrame:
    asked = [TOPIC, ISSUES, INTRUDER]
    rows = read_table(
        path,
        required=["item"],
        optional=asked,
        aliases={TOPIC: ["topics"], ISSUES: ["issue"]},
        line=_LINE,
    )
    rows = rows.select(_LINE, pl.col("item").str.to_lowercase(), *asked)
    is_answered = pl.any_horizontal(pl.col(asked).is_not_null())
    is_text = pl.col("item").is_in(population.items.implode()).fill_null(False)
    for line, item in rows.filter(is_answered, ~is_text).select(_LINE, "item").rows():
        if item is None:
            raise UserError(f"{path}, line {line}: an answer has no `item`. Put its code back.")
        if topic_of_set(population, item) is None:
            raise UserError(
                f"{path}, line {line}: the item {item[:40]!r} is not of this build. If the posts, "
                "topics or issues have changed since `sample`, name the build that it was drawn "
                "from, or draw a new sheet. Otherwise put the code back."
            )
    rows = rows.filter(is_answered | is_text).unique(
        ["item", *asked], maintain_order=True, keep="first"
    )
    if len(twice := rows.filter(~pl.col("item").is_first_distinct())):
        raise UserError(
            f"{path}, line {twice[_LINE][0]}: the item {twice['item'][0]} is there twice, with "
            "different answers. Keep one, and give each coder a file of their own."
        )
    return rows


def _coded(
    population: Population, rows: pl.DataFrame, question: str, path: Path
) -> Iterator[tuple[str, str, list[int]]]:
    if not rows[question].count():
        return
    labels = _Labels(population.topics.filter(question=question), is_one=question == TOPIC)
    if question == ISSUES:
        # A coder who gave the text its topic has read it, and saw no issue.
        is_read = pl.col(TOPIC).is_not_null()
        rows = rows.with_columns(pl.col(ISSUES).fill_null(pl.when(is_read).then(pl.lit(NONE))))
    answers = {
        item: labels.ids(cell, f"{path}, line {line}, column `{question}`")
        for line, item, cell in rows.select(_LINE, "item", question).rows()
        if cell is not None
    }
    # If empty cells that mean "none" were left out, no text could count against a topic.
    is_passed = pl.col(question).is_null() & (pl.col("item") < max(answers))
    if all(answers.values()) and len(passed := rows.filter(is_passed)):
        raise UserError(
            f"{path}, line {passed[_LINE][0]}: `{question}` is empty, and no row says “{NONE}”. "
            "Write that wherever it is meant, and delete any row that was skipped."
        )
    yield from ((item, question, ids) for item, ids in answers.items())


def _sets(
    population: Population, rows: pl.DataFrame, path: Path
) -> Iterator[tuple[str, int | None, bool]]:
    for line, item, cell in rows.select(_LINE, "item", INTRUDER).drop_nulls().rows():
        letter = _folded(cell).strip("().")
        if letter not in LETTERS or not item.startswith("s"):
            raise UserError(
                f"{path}, line {line}, column `{INTRUDER}`: {cell[:60]!r} names no text of a set. "
                f"Write one of {', '.join(LETTERS)} beside each set."
            )
        yield item, topic_of_set(population, item), letter == intruder_of(population, item)


class _Labels:
    """The answers to one question. A topic that was renamed answers to both of its labels."""

    def __init__(self, topics: pl.DataFrame, *, is_one: bool) -> None:
        self.is_one = is_one
        self.exact: dict[str, list[int]] = {NONE: []}
        for column in ("found_label", "label"):
            named = topics.select(column, "topic_id").drop_nulls().rows()
            self.exact |= {label: [topic_id] for label, topic_id in named}
        self.loose: dict[str, list[int] | None] = {}
        for label, ids in self.exact.items():
            self.loose[_folded(label)] = ids if self.loose.get(_folded(label), ids) == ids else None
        self.loose = {word: [] for word in _NONE} | self.loose

    def ids(self, cell: str, place: str) -> list[int]:
        if (whole := self._find(cell)) is not None:
            return whole
        parts = [cell] if self.is_one else re.split("[;\n]" if {*";\n"} & {*cell} else ",", cell)
        found: set[int] = set()
        for part in filter(None, map(str.strip, parts)):
            if (ids := self._find(part)) is None:
                closest = difflib.get_close_matches(part, self.exact, n=1, cutoff=0)[0]
                raise UserError(
                    f"{place}: {part[:60]!r} is not on the list. Write "
                    f"{'one label' if self.is_one else 'labels'} from it, such as {closest!r}."
                )
            found.update(ids)
        return sorted(found)

    def _find(self, label: str) -> list[int] | None:
        return self.exact.get(label, self.loose.get(_folded(label)))


def _folded(label: str) -> str:
    plain = unicodedata.normalize("NFKC", label).casefold().replace("’", "'").lstrip("'")
    return " ".join(plain.replace(",", ", ").split())
