"""The frames in which findings are handed to SQL. Each row names its pair by `KEY`."""

from typing import Any

import polars as pl

KEY = ["variant", "cause", "effect"]
FAMILY = {"family": pl.String, "hypothesis": pl.String, "is_own_hypothesis": pl.Boolean}


def _schema(**columns: str) -> dict[str, Any]:
    """From the names of the columns, with spaces between them, by the name of their type."""
    typed = {name: getattr(pl, kind) for kind, names in columns.items() for name in names.split()}
    return dict.fromkeys(KEY, pl.String) | FAMILY | typed


_INTERVAL = "estimate ci_low ci_high"
_PHASES = " ".join(f"{phase}_{name}" for phase in ("rise", "fall") for name in _INTERVAL.split())
_RATES = "topic_rate textbook_topic_rate"
SCHEMAS = {
    "pair": _schema(
        String="verdict pattern inputs",
        Float64=f"{_INTERVAL} p_value lead_hours lead_hours_low lead_hours_high window_hours "
        "smallest_lead size_of_interest moved_hours share_left_out "
        f"mean_score mean_score_by_chance norm_score norm_score_by_chance {_RATES}",
        Int32="topics_tested splits splits_found",
        Int64="cause_posts effect_posts reach_seconds outside_step_seconds",
        Boolean="is_on_stories is_too_short is_move_found are_splits_sound",
    )
    | {"controls": pl.List(pl.String)},
    "topics": _schema(
        Int32="topic_id", String="status", Float64=f"{_INTERVAL} p_value textbook_p_value"
    ),
    "controls": _schema(
        String="control",
        Int32="runs found",
        Boolean="is_passed",
        Float64=f"answers_per_post delay_hours {_RATES}",
    ),
    "curves": _schema(Float64=f"lag_hours lag_hours_from lag_hours_to {_INTERVAL} {_PHASES}"),
    "episodes": _schema(
        Boolean="is_for",
        Int32="rank",
        Float64="weight",
        Int64="cause_posts effect_posts cause_position effect_position",
    )
    | dict.fromkeys(["cause_positions", "effect_positions"], pl.List(pl.Int64)),
}


def frame(table: str, rows: list[dict[str, Any]]) -> pl.DataFrame:
    """A column that a row lacks is null, and so is NaN."""
    columns = (
        pl.Series(name, [_plain(row.get(name)) for row in rows], kind)
        for name, kind in SCHEMAS[table].items()
    )
    return pl.DataFrame(list(columns)).fill_nan(None)


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value
