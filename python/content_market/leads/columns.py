"""Read a user's frame of events, counts or shares, and say what is wrong with it."""

from typing import Any

import polars as pl

from content_market.common.errors import UserError
from content_market.common.phrasing import listed

# Each column, and the other names that it may have.
_NAMES = {
    "time": ("date", "created_at"),
    "group": (),
    "topic": ("topic_id",),
    "story": ("story_id",),
    "user": ("user_id",),
    "count": (),
    "share": (),
    "parent_group": (),
    "parent_time": (),
}
_MOST_KEPT_NUMBER = {"topic": 2**10, "story": 2**20, "user": 2**20}
_MOST_NAMED = 12


def read_frame(frame: Any, cause: str, effect: str) -> tuple[pl.DataFrame, pl.DataFrame, bool]:
    """The rows that `Tallies.of` takes, the topics' labels, and whether they are shares."""
    rows = _known_columns(frame)
    rows = rows.with_columns(pl.col("^(parent_)?group$").cast(pl.String))
    _require_groups(rows["group"], cause, effect)
    rows = rows.filter(pl.col("group").is_in([cause, effect]))
    rows = rows.with_columns(
        _seconds(rows[name]) for name in ("time", "parent_time") if name in rows
    )
    for name in ("time", "user"):
        if name in rows and (missing := rows[name].null_count()):
            raise UserError(f"`{name}` is empty in {missing:,} of the rows. Fill or drop them.")
    if "topic" not in rows:
        rows = rows.with_columns(topic=pl.lit("all"))
    rows = rows.fill_nan(None).drop_nulls([name for name in ("topic", "story") if name in rows])
    rows = _with_amounts(rows)
    for name in (cause, effect):
        if not rows.filter(group=name)["amount"].sum():
            raise UserError(f"The group {name!r} has nothing to test: no topic, or only zeros.")

    rows = rows.with_columns(label=pl.col("topic").cast(pl.String))
    rows = rows.with_columns(_numbered(rows[name]) for name in _MOST_KEPT_NUMBER if name in rows)
    labels = rows.select(topic_id="topic", label="label").unique().sort("topic_id")
    other = pl.when(pl.col("group") == effect).then(pl.lit(cause)).otherwise(pl.lit(effect))
    delay = pl.col("time") - pl.col("parent_time") if "parent_time" in rows else pl.lit(None)
    read = rows.select(
        *(name for name in ("time", "topic", "story", "amount") if name in rows),
        account=pl.col("user") if "user" in rows else 0,
        is_effect=pl.col("group") == effect,
        is_echo=pl.col("parent_group").eq_missing(other) if "parent_group" in rows else False,
        echo_delay=pl.when(delay.cast(pl.Int64) >= 0).then(delay.cast(pl.Int64)),
    )
    return read, labels, "share" in rows


def _known_columns(frame: Any) -> pl.DataFrame:
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    is_pandas = hasattr(frame, "reset_index") and hasattr(frame, "columns")
    if not is_pandas and not isinstance(frame, pl.DataFrame):
        raise UserError(f"Give a Polars or pandas frame, and not a {type(frame).__name__}.")
    if is_pandas:
        levels = [name for name in frame.index.names if name and name not in frame.columns]
        frame = frame.reset_index(levels) if levels else frame
    theirs = {str(name).lower(): name for name in reversed(list(frame.columns))}
    found = {
        ours: next(theirs[name] for name in (ours, *others) if name in theirs)
        for ours, others in _NAMES.items()
        if theirs.keys() & {ours, *others}
    }
    if missing := [f"`{name}`" for name in ("time", "group") if name not in found]:
        raise UserError(
            f"The frame has no column {' or '.join(missing)}. It needs a row for each event, or "
            "for each time, group and topic with a `count` or a `share`. Its columns are: "
            f"{listed(list(map(str, frame.columns)), _MOST_NAMED)}."
        )
    columns = []
    for ours, name in found.items():
        try:
            column: Any = pl.from_pandas(frame[name]) if is_pandas else frame[name]
        except (ValueError, TypeError):
            raise UserError(f"`{name}` mixes types of values. Give it one type.") from None
        if column.dtype.is_nested() or column.dtype == pl.Object:
            raise UserError(f"`{name}` must hold one plain value in each row.")
        columns.append(column.alias(ours))
    return pl.DataFrame(columns)


def _require_groups(groups: pl.Series, cause: str, effect: str) -> None:
    if cause == effect:
        raise UserError("`cause` and `effect` must be two different groups.")
    known = groups.drop_nulls().unique().sort().to_list()
    for name in (cause, effect):
        if name not in known:
            raise UserError(
                f"No row has the `group` {name!r}. "
                f"The groups are: {listed(known, _MOST_NAMED) or 'none'}."
            )


def _seconds(times: pl.Series) -> pl.Series:
    """On the clock of the column's own zone."""
    if times.dtype == pl.String:
        try:
            if not times.str.contains(r"^\d{4}-\d\d-\d\d").all():
                raise ValueError
            times = times.str.to_datetime()
        except (ValueError, pl.exceptions.PolarsError):
            raise UserError(
                f"`{times.name}` must be written as 2020-10-31 or 2020-10-31T18:00:00, the same "
                "way in every row. Parse it into dates or times first."
            ) from None
    if times.dtype == pl.Date or times.dtype == pl.Null:
        times = times.cast(pl.Datetime)
    if times.dtype != pl.Datetime:
        raise UserError(
            f"`{times.name}` must hold dates or times, and not {times.dtype}. Convert it, as with "
            "`pl.from_epoch` or `pd.to_datetime`."
        )
    return times.dt.replace_time_zone(None).dt.epoch("s")


def _with_amounts(rows: pl.DataFrame) -> pl.DataFrame:
    """What is unknown for one group is left out for both, or it would be taken for a lull."""
    names = [name for name in ("count", "share") if name in rows]
    if not names:
        return rows.with_columns(amount=1.0)
    if len(names) > 1:
        raise UserError("The frame has both `count` and `share`. Drop one of them.")
    (name,) = names
    most = 1 if name == "share" else float("inf")
    if not rows[name].dtype.is_numeric():
        raise UserError(f"`{name}` must hold numbers, and not {rows[name].dtype}.")
    amount = rows[name].cast(pl.Float64)
    if len(odd := amount.filter(~amount.is_between(0, most) | amount.is_infinite())):
        bounds = "from 0 to 1, so divide percentages by 100" if most == 1 else "of 0 or more"
        raise UserError(f"`{name}` holds {odd[0]:g}. It takes numbers {bounds}.")
    is_known = pl.col(name).is_not_null().all().over("time", "topic")
    rows = rows.with_columns(amount=amount).filter(is_known)
    if name == "share" and len(shared := rows.filter(pl.col("group").n_unique().over("time") > 1)):
        # Shares at other times than the other group's are of another step, and all are kept.
        return shared if len(shared) > 0.75 * len(rows) else rows
    return rows


def _numbered(ids: pl.Series) -> pl.Series:
    """Small whole numbers stay as they are, so that a build's topics keep their ids."""
    is_small = ids.dtype.is_integer() and ids.is_between(0, _MOST_KEPT_NUMBER[ids.name]).all()
    return (ids if is_small else ids.cast(pl.String).rank("dense") - 1).cast(pl.Int32)
