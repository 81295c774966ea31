"""What coders made of the topics, in words and as a table."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from content_market.common.phrasing import count

TABLES = ("rpt_validation", "rpt_topic_validation")


def validation_sentences(overall: pl.DataFrame) -> Iterator[str]:
    """For a methods paragraph, from `rpt_validation`."""
    for row in overall.iter_rows(named=True):
        coders = count(row["coders"], "coder")
        if row["question"] == "intruder":
            yield (
                f"In {count(row['items'], 'set')} of three texts from one topic and one from "
                f"another, {coders} found the intruder {_share(row)} of the time, where chance "
                "is 25%."
            )
            continue
        what = "a topic" if row["question"] == "topic" else "their issues"
        yield (
            f"Blind to the assignment, {coders} gave {what} to {row['items']:,} of the "
            f"{row['texts']:,} distinct texts, drawn at random within each topic and issue."
        )
        if row["accuracy"] is None:
            yield "Some topics had no coded text, so overall accuracy and recall are unknown."
        else:
            yield f"Weighted to all texts, their answer was ours for {_share(row)}."
        if not row["shared_items"]:
            yield "No text had two coders, so the reliability of the coding is unknown."
            continue
        alpha = "undefined" if row["alpha"] is None else _estimate(row, "alpha", ".2f", "95% CI ")
        yield (
            f"On the {count(row['shared_items'], 'text')} with several coders, they agreed "
            f"{row['agreement']:.0%} of the time, and Krippendorff's α was {alpha}."
        )


def validation_table(by_topic: pl.DataFrame) -> pl.DataFrame:
    """`rpt_topic_validation` as a paper would print it, without the columns that are empty."""
    rows = [
        {
            "Label": row["label"] + " (issue)" * (row["question"] == "issues"),
            "Texts coded": row["items"],
            "Precision": _estimate(row, "precision", ".2f"),
            "Recall": _estimate(row, "recall", ".2f"),
            "Coders' α": _estimate(row, "alpha", ".2f"),
            "Intruders found": row["intrusion_sets"]
            and f"{row['intruders_found']:.0%} of {row['intrusion_sets']}",
        }
        for row in by_topic.iter_rows(named=True)
    ]
    table = pl.DataFrame(rows, infer_schema_length=None)
    return table.select(column for column in table if column.count())


def _share(row: dict[str, Any]) -> str | None:
    return _estimate(row, "accuracy", ".0%", "95% CI ")


def _estimate(row: dict[str, Any], name: str, form: str, prefix: str = "") -> str | None:
    value, low, high = (row[name + end] for end in ("", "_low", "_high"))
    if value is None:
        return None
    return f"{value:{form}}" + ("" if low is None else f" ({prefix}{low:{form}} to {high:{form}})")
