"""Reads the outside series of the setting `series`, and lays them on the study's clock."""

from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.common.phrasing import listed
from content_market.readers import values
from content_market.readers.dates import DAY_FIRST, EITHER, MONTH_FIRST, read_times
from content_market.readers.tables import read_table
from content_market.settings import Settings

SCHEMA = pl.Schema(
    {
        "name": pl.String(),
        "topic_id": pl.Int32(),
        "local_start": pl.Datetime("us"),
        "step_seconds": pl.Int64(),
        "value": pl.Float64(),
    }
)
_ALIASES = {
    "time": ["date", "day", "datetime", "timestamp", "created_at"],
    "name": ["series"],
    "value": ["count"],
    "topic": ["topic_id", "issue"],
}
_HOUR, _WEEK = 3_600, 604_800
# Days on which the clocks change are steps of about one length.
_STEP_TOLERANCE = 0.1
_FEWEST_STEPS = 8
_MOST_NAMED = 12


def read_outside(settings: Settings) -> pl.DataFrame:
    """The `line`, `name`, `topic`, `time` in UTC and `value` of the series that are used."""
    path = settings.series
    assert path is not None
    table = read_table(
        path, required=["time", "name", "value"], optional=["topic"], aliases=_ALIASES, line="line"
    ).with_columns(pl.col("name").str.to_lowercase(), values.label(pl.col("topic", "value")))
    known = table["name"].drop_nulls().unique().sort().to_list()
    for name in sorted(set(settings.outside_names) - set(known)):
        raise UserError(
            f"{path} has no series named {name!r}, which `hypotheses` or `controls` asks for. "
            f"Its column `name` has: {listed(known, _MOST_NAMED) or 'nothing'}."
        )
    _refuse(
        path,
        table.filter(pl.col("name").is_null() | pl.col("name").is_unique()).drop_nulls("value"),
        "has no `name` that another line has. Mend it, or take the line out",
    )
    table = table.filter(pl.col("name").is_in(settings.outside_names))
    rows = table.select(
        "line", "name", "topic", time=_times(path, table, settings), value=_numbers(path, table)
    )
    has_topic = pl.col("topic").is_not_null()
    _refuse(
        path,
        rows.filter(has_topic.any().over("name"), ~has_topic),
        "has no `topic`, though other rows of its series have one. Give it one",
    )
    key = pl.struct("name", values.folded(pl.col("topic")), "time")
    _refuse(
        path,
        rows.filter(~key.is_first_distinct()),
        "repeats the time, name and topic of an earlier line. Add them up into one",
    )
    return rows


def outside_series(settings: Settings, topics: pl.DataFrame, span: pl.DataFrame) -> pl.DataFrame:
    """`SCHEMA`, with a row for each step that is no gap. `topic_id` is null in a series for all.

    `topics` has `topic_id`, `label` and `is_overlay`. `span` is `int_study`.
    """
    if settings.series is None:
        return pl.DataFrame(schema=SCHEMA)
    in_zone = pl.col("time").dt.replace_time_zone("UTC").dt.convert_time_zone(settings.timezone)
    rows = read_outside(settings).with_columns(in_zone.dt.replace_time_zone(None))
    first, last = span.select("local_started_at", "local_ended_at").row(0)
    found = []
    for (name,), series in rows.sort("name", "line").group_by("name", maintain_order=True):
        place = f"{settings.series}: the series {name!r}"
        series = _on_steps(_with_topic_ids(settings.series, series, topics), place)
        inside = series.filter(pl.col("local_start").is_between(first, last))
        if (steps := inside["local_start"].n_unique()) < _FEWEST_STEPS:
            raise UserError(
                f"{place} has values for {steps} of its steps within the study's span, {first} to "
                f"{last}, and a test needs {_FEWEST_STEPS}. Check its dates, or give finer steps."
            )
        if not inside["value"].sum():
            raise UserError(f"{place} is 0 throughout the study's span. Check its values.")
        found.append(series.with_columns(name=pl.lit(name)).select(SCHEMA.names()).cast(SCHEMA))
    return pl.concat(found).sort("name", "topic_id", "local_start")


def _refuse(path: Path, rows: pl.DataFrame, problem: str) -> None:
    if len(rows):
        raise UserError(f"{path}, line {rows['line'][0]}, {problem}.")


def _times(path: Path, table: pl.DataFrame, settings: Settings) -> pl.Series:
    times = read_times(table["time"], timezone=settings.timezone, order=settings.date_order)
    times = times.with_columns(table["line"])
    _refuse(
        path,
        times.filter(pl.col("created_at").is_null()),
        "has no time that can be read. Write it as 2020-10-31 or 2020-10-31 18:00",
    )
    orders = {DAY_FIRST, MONTH_FIRST} & set(times["date_order"])
    if len(orders) != 1:
        _refuse(
            path,
            times.filter(date_order=EITHER),
            "has a date that could be day-first or month-first. Write dates as 2020-10-31",
        )
    if orders == {MONTH_FIRST}:
        return times["month_first_at"].fill_null(times["created_at"])
    return times["created_at"]


def _numbers(path: Path, table: pl.DataFrame) -> pl.Series:
    cells = table["value"].str.replace_all(r"[\s'’%$€£]", "")
    for mark, other in ((",", "."), (".", ",")):
        marked = cells.filter(cells.str.contains(mark, literal=True))
        grouped = rf"^[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d+)?$"
        # Where every number ends in a mark and three digits, those are its decimals.
        is_decimal = cells.drop_nulls().str.contains(rf"^\d+\{mark}\d{{3}}$").all()
        if marked.str.contains(grouped).all() and not is_decimal:
            cells = cells.str.replace_all(mark, "", literal=True)
    numbers = cells.to_frame().select(values.number(pl.first())).to_series()
    _refuse(
        path,
        table.filter(cells.is_not_null() & numbers.is_null()),
        "has a `value` that is no number. Mend it, or leave it empty for a gap",
    )
    _refuse(
        path,
        table.filter(numbers < 0),
        "has a negative `value`. A series is an amount, such as a count or an index: shift it "
        "to 0 or more, or leave that value empty",
    )
    return numbers


def _with_topic_ids(path: Path, series: pl.DataFrame, topics: pl.DataFrame) -> pl.DataFrame:
    """A label wins over an id, since given topics may have numbers for labels."""
    topics = topics.sort("topic_id")
    ids = {str(topic_id): topic_id for topic_id in topics["topic_id"]}
    ids |= dict(topics.select(values.folded(pl.col("label")), "topic_id").rows())
    key = values.folded(pl.col("topic"))
    series = series.with_columns(
        topic_id=key.replace_strict(ids, default=None, return_dtype=pl.Int32)
    )
    if len(unknown := series.filter(pl.col("topic_id").is_null()).drop_nulls("topic")):
        labels = listed([repr(label) for label in topics["label"]], _MOST_NAMED)
        _refuse(
            path,
            unknown,
            f"has the topic {unknown['topic'][0]!r}, which is no topic's label or id. The topics "
            f"are {labels}. Rename it or take its rows out, or define it in `topic_queries`, with "
            "`clustering: queries`",
        )
    if (
        series["topic_id"]
        .is_in(topics.filter("is_overlay")["topic_id"].implode())
        .all(ignore_nulls=False)
    ):
        _refuse(
            path,
            series,
            "begins a series that has only overlay topics, on which no verdict rests. Set "
            "`clustering: queries`, which makes `topic_queries` the topics",
        )
    return series


def _on_steps(series: pl.DataFrame, place: str) -> pl.DataFrame:
    """A topic with no row at a time that others have is 0. An empty value is a gap."""
    times = series["time"].unique().sort()
    gaps = np.diff(times.dt.epoch("s").to_numpy())
    step = max(int(np.quantile(gaps, 0.5, method="lower")), 1) if len(gaps) else _HOUR
    if step > _WEEK:
        raise UserError(f"{place} has steps of over a week. Give it by the week, day or hour.")
    if (is_off := np.abs(gaps / step - np.round(gaps / step)) > _STEP_TOLERANCE).any():
        time = times[int(is_off.argmax()) + 1]
        raise UserError(
            f"{place} mostly has steps of {timedelta(seconds=step)}, but line "
            f"{series.filter(time=time)['line'][0]} falls between two. Add its values up by the "
            "hour or by the day, and date each by the start of its period."
        )
    absent = (
        series.select("topic_id")
        .unique()
        .join(series.drop_nulls("value").select("time").unique(), how="cross")
        .join(series, on=["topic_id", "time"], how="anti", nulls_equal=True)
        .with_columns(value=0.0)
    )
    start = pl.col("time").dt.truncate("1h")
    if step >= _HOUR:
        steps = ((pl.col("time") - times[0]).dt.total_seconds() / step).round().cast(pl.Int64)
        start = pl.lit(times[0]) + pl.duration(seconds=steps * step)
    return (
        pl.concat([series, absent], how="diagonal")
        .drop_nulls("value")
        .sort("topic_id", "time")
        .group_by("topic_id", local_start=start)
        .agg(pl.col("value").mean())
        .with_columns(step_seconds=max(step, _HOUR))
    )
