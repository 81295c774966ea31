"""Verdicts as a LaTeX, Markdown or CSV table, in which users' text stays text."""

import re
from collections.abc import Callable
from typing import Any, Literal

import polars as pl

from content_market.common.errors import UserError
from content_market.common.phrasing import percent
from content_market.common.spreadsheets import without_formulas
from content_market.report.market import Market

Format = Literal["latex", "markdown", "csv"]

_COLUMNS = (
    *("hypothesis", "cause", "effect", "verdict", "pattern"),
    *("lead_hours", "lead_hours_low", "lead_hours_high", "estimate", "ci_low", "ci_high"),
    *("p_value", "q_value", "smallest_lead", "cause_posts", "effect_posts"),
)
_WORD_COLUMNS = 4
_LATEX = str.maketrans(
    {mark: rf"\{mark}" for mark in "&%$#_{}"}
    # After a line break, a bracket or a star would be read as its option.
    | {mark: f"{{{mark}}}" for mark in "[]*"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
    | {"`": r"\textasciigrave{}", "−": "$-$", "→": r"$\rightarrow$", "–": "--"}
)


def verdict_rows(market: Market, *, has_every_pair: bool) -> pl.DataFrame:
    """The hypotheses and, if asked, the other pairs and those of `compare_by`."""
    if not market.has("rpt_hypotheses"):
        raise UserError("This build has no verdicts. Build again with `market` among `analyses`.")
    rows = market.query("from rpt_hypotheses order by hypothesis, cause, effect")
    if not has_every_pair:
        return rows.drop_nulls("hypothesis")
    between_groups = market.query("from rpt_group_leads order by cause, effect")
    return pl.concat([rows, between_groups], how="diagonal_relaxed")


def verdict_table(
    rows: pl.DataFrame, form: Format, *, significance: float, is_simulated: bool = False
) -> str:
    """`rows` are as in `rpt_hypotheses`. CSV has every digit, and the others are for reading."""
    rows = rows.select(name for name in _COLUMNS if name in rows)
    if form == "csv":
        marked = rows.with_columns(is_simulated=True) if is_simulated else rows
        return without_formulas(marked).write_csv()
    note = (
        f"{'Simulated data. ' * is_simulated}Brackets hold {100 * (1 - significance):g}% "
        "intervals. The estimate is how much more the second series posts after the first. "
        "p is one-sided, and q corrects it for the pairs that were tested together."
    )
    header = ["Hypothesis", "Lead", "Verdict", "Pattern", "Delay, hours", "Estimate", "p", "q"]
    cells = [header, *map(_cells, rows.iter_rows(named=True))]
    return _latex(cells, note) if form == "latex" else _markdown(cells, note)


def as_latex(text: str) -> str:
    # Two hyphens or commas, or two apostrophes, would be set as one other mark.
    parts = re.split(r"(?<=([-,']))(?=\1)", _one_line(text))[::2]
    return "{}".join(part.translate(_LATEX) for part in parts)


def as_markdown(text: str) -> str:
    """With a backslash before whatever could start markup, a link, a formula or a new cell."""
    return re.sub(r"[\\`*_\[\]<>|&~$@^{}:]|(?<=www)\.", r"\\\g<0>", _one_line(text))


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _cells(row: dict[str, Any]) -> list[str]:
    def interval(show: Callable[[float], str], *names: str) -> str:
        values = [row.get(name) for name in names]
        return "–" if None in values else "{} [{}, {}]".format(*map(show, values))  # type: ignore[arg-type]

    sides = (re.sub(r"_(supply|demand)$", r" \1", row[side]) for side in ("cause", "effect"))
    return [
        row.get("hypothesis") or "–",
        " → ".join(sides),
        row["verdict"].replace("_", " "),
        row.get("pattern") or "–",
        interval(_hours, "lead_hours", "lead_hours_low", "lead_hours_high"),
        interval(lambda share: percent(share, sign="+"), "estimate", "ci_low", "ci_high"),
        *(_chance(row[name]) for name in ("p_value", "q_value")),
    ]


def _hours(hours: float) -> str:
    return (f"{hours:.0f}" if abs(hours) >= 9.95 else f"{hours + 0.0:.2g}").replace("-", "−")


def _chance(value: float | None) -> str:
    return "–" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def _latex(cells: list[list[str]], note: str) -> str:
    """A table that needs no package."""
    header, *body = (" & ".join(map(as_latex, row)) + r" \\" for row in cells)
    # The lead is the one long cell, and wraps so that the table fits a page.
    columns = r"lp{0.17\linewidth}ll" + "r" * (len(cells[0]) - _WORD_COLUMNS)
    lines = [
        *(r"\begin{table}", r"\centering\scriptsize\setlength{\tabcolsep}{3pt}"),
        rf"\caption{{Who leads whom. {as_latex(note)}}}",
        *(rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline"),
        *(r"\end{tabular}", r"\end{table}"),
    ]
    return "\n".join(lines) + "\n"


def _markdown(cells: list[list[str]], note: str) -> str:
    header, *body = (f"| {' | '.join(map(as_markdown, row))} |" for row in cells)
    rule = "|" + "---|" * _WORD_COLUMNS + "--:|" * (len(cells[0]) - _WORD_COLUMNS)
    return "\n".join([header, rule, *body, "", note]) + "\n"
