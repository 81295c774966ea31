"""Reads times as people and APIs write them."""

from datetime import datetime, timedelta

import polars as pl

from content_market.readers.zones import Zone, zone_of

# How a date's day and month can be read. Null means that its spelling leaves no doubt.
DAY_FIRST, MONTH_FIRST, EITHER = "day_first", "month_first", "either"

_EARLIEST, _LATEST = datetime(1970, 1, 1), datetime(2100, 1, 1)
_TIME = pl.Datetime("us")
# Nearly all input has one of these, which are read many times faster than by `_any_spelling`.
_COMMON = {
    "%Y-%m-%dT%H:%M:%S%.f%#z": r"^\d{4}-\d\d-\d\dT[\d:.]{8,}[Z+-]",
    "%Y-%m-%d %H:%M:%S%.f%#z": r"^\d{4}-\d\d-\d\d [\d:.]{8,}[Z+-]",
    "%Y-%m-%d %H:%M:%S%.f": r"^\d{4}-\d\d-\d\d [\d:.]{8,}$",
    "%Y-%m-%dT%H:%M:%S%.f": r"^\d{4}-\d\d-\d\dT[\d:.]{8,}$",
    "%a %b %d %H:%M:%S %z %Y": r"^\w{3} \w{3} \d\d [\d:]{8} [+-]",
}
_CLOCK = (
    r"(?:^|t|\s)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?\s*"
    r"(?:(?<half>[ap])\.?m\.?)?\s*(?<utc>z|utc|gmt)?\s*"
    r"(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?\b)?"
)
_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat\b"
# A zone's name after the clock, at the end or before the year.
_NAMED_ZONE = r"(\d:\d\d(?::\d\d(?:\.\d+)?)?(?:\s*[AaPp]\.?[Mm]\.?)?)\s+(\pL[\pL_/. -]*?)( \d{4})?$"
# 20240315T123045 and 202403151230. As seconds since 1970, none of these is before 2033.
_COMPACT = (
    r"^((?:199|20\d)\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]))[t_ -]?"
    r"([01]\d|2[0-3])([0-5]\d)?([0-5]\d)?(z|[+-]\d{4})?$"
)


def read_times(
    texts: pl.Series, *, timezone: str, order: str, zones: pl.Series | None = None
) -> pl.DataFrame:
    """`created_at` in UTC, or null. Times that name no zone are in `zones`, or else in `timezone`.

    With `order` auto, `date_order` says how a date such as 01/02/2024 can be read. Where that is
    either way, `created_at` has the day first, and `month_first_at` has the other reading.
    `unclear_zone` is the name of a zone that kept a time from being read.
    """
    frame = texts.str.strip_chars().to_frame("text").with_row_index()
    frame = frame.with_columns(
        named=pl.lit(None, pl.String), given=pl.lit(None, pl.String) if zones is None else zones
    )
    if frame["text"].str.contains(r":\d\d(\.\d+)?\s+\pL").any():
        named = pl.col("text").str.extract(_NAMED_ZONE, 2)
        is_named = ~named.str.contains(r"(?i)^[ap]\.?m\.?$")
        frame = frame.with_columns(
            named=pl.when(is_named).then(named),
            text=pl.when(is_named)
            .then(pl.col("text").str.replace(_NAMED_ZONE, "$1$3"))
            .otherwise("text"),
        )
    has_zones = frame["named"].count() or frame["given"].count()
    parts = []
    for rows in frame.partition_by("named", "given") if has_zones else [frame]:
        names = [name for name in (rows["named"].first(), rows["given"].first()) if name]
        meant = (zone_of(str(name), timezone) for name in names)
        zone = next((zone for zone in meant if zone is not None), None) if names else timezone
        times = _in_zone(rows.select("index", "text"), zone, order)
        unclear = pl.lit(names[0] if zone is None else None, pl.String)
        parts.append(
            times.with_columns(unclear_zone=pl.when(pl.col("created_at").is_null()).then(unclear))
        )
    return pl.concat(parts).sort("index").drop("index")


def _in_zone(frame: pl.DataFrame, timezone: Zone | None, order: str) -> pl.DataFrame:
    text = pl.col("text")
    done = []
    for spelling, shape in _COMMON.items():
        if frame["text"].head(100).str.contains(shape).any():
            time = text.str.to_datetime(spelling, time_unit="us", strict=False, cache=False)
            time = time.dt.replace_time_zone(None) if "z" in spelling else _to_utc(time, timezone)
            frame = frame.with_columns(created_at=pl.when(text.str.contains(shape)).then(time))
            done.append(frame.drop_nulls("created_at"))
            frame = frame.filter(pl.col("created_at").is_null())
    if frame.height or not done:
        done.append(_any_spelling(frame.select("index", "text"), timezone, order))
    others = pl.DataFrame(schema={"month_first_at": _TIME, "date_order": pl.String})
    time = pl.col("created_at")
    return pl.concat([*done, others], how="diagonal").select(
        "index", pl.when(time.is_between(_EARLIEST, _LATEST)).then(time), *others.columns
    )


def _any_spelling(frame: pl.DataFrame, timezone: Zone | None, order: str) -> pl.DataFrame:
    text, date = pl.col("text"), pl.col("date")
    # JavaScript ends a time with its zone's name in brackets.
    frame = frame.with_columns(text.str.to_lowercase().str.replace(r" \(.*\)$", ""))
    frame = frame.with_columns(
        text.str.replace(_COMPACT, "$1 $2:$3:$4$5")
        .str.replace(r"::(\D|$)", ":00$1")
        .str.replace(r"(:\d\d):(\D|$)", "$1$2")
    )
    frame = frame.with_columns(
        clock=text.str.extract_groups(_CLOCK),
        date=text.str.replace(_CLOCK, " ")
        .str.replace_all(_WEEKDAY, "")
        .str.replace(r"(\d)(st|nd|rd|th)\b", "$1")
        .str.replace(r"\bsept\b", "sep")
        .str.replace_all(r"[\s,./·-]+", " ")
        .str.strip_chars()
        .str.replace(r"^(\d\d? \w+|[a-z]+ \d\d?) (\d\d)$", "$1 20$2"),
    ).unnest("clock")

    def read(shape: str, spelling: str) -> pl.Expr:
        shaped = pl.when(date.str.contains(shape)).then(date)
        return shaped.str.to_date(spelling, strict=False)

    # Nobody puts the month first in a date with dots.
    has_dots = text.str.contains(r"^\d\d?\.\s?\d\d?\.")
    numeric = r"^\d\d? \d\d? \d{4}$"
    frame = frame.with_columns(
        certain=pl.coalesce(
            read(r"^\d{4} \d", "%Y %m %d"),
            read(r"^\d{8}$", "%Y%m%d"),
            read(r"^\d\d? [a-z]+ \d{4}$", "%d %B %Y"),
            read(r"^[a-z]+ \d\d? \d{4}$", "%B %d %Y"),
        ),
        day=pl.when(order != MONTH_FIRST).then(read(numeric, "%d %m %Y")),
        month=pl.when(~has_dots if order == "auto" else order == MONTH_FIRST).then(
            read(numeric, "%m %d %Y")
        ),
    )
    day, month = pl.col("day"), pl.col("month")
    frame = frame.with_columns(
        created_at=pl.coalesce(
            _at_clock(pl.coalesce("certain", day, month), timezone), _from_number(text, timezone)
        ),
        month_first_at=pl.when(day != month).then(_at_clock(month, timezone)),
    )
    return frame.select(
        "index",
        "created_at",
        "month_first_at",
        date_order=pl.when(pl.col("created_at").is_null())
        .then(None)
        .when(day != month)
        .then(pl.lit(EITHER))
        .when(day.is_not_null(), month.is_null(), ~has_dots)
        .then(pl.lit(DAY_FIRST))
        .when(day.is_null(), month.is_not_null())
        .then(pl.lit(MONTH_FIRST)),
    )


def _at_clock(date: pl.Expr, timezone: Zone | None) -> pl.Expr:
    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half, hour, minute, second = pl.col("half"), *map(number, ("hour", "minute", "second"))
    hour_of_day = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "p"))
    wall = date.cast(_TIME) + _seconds(hour_of_day * 3600 + minute * 60 + second)
    offset = (number("hours") * 3600 + number("minutes") * 60) * (
        1 - 2 * pl.col("sign").eq_missing("-")
    )
    has_zone = pl.coalesce("sign", "utc").is_not_null()
    time = pl.when(has_zone).then(wall - _seconds(offset)).otherwise(_to_utc(wall, timezone))
    return pl.when(hour <= 24, minute < 60, second < 61).then(time)


def _from_number(text: pl.Expr, timezone: Zone | None) -> pl.Expr:
    """A number's size gives its unit, since no two units put it between 1973 and 2100.

    One with an exponent was rounded, and is left unread.
    """
    number = text.str.extract(r"^(\d+(?:\.\d+)?)$").cast(pl.Float64, strict=False)
    epochs = [
        pl.when((number / scale).is_between(1e8, 5e9)).then(
            pl.lit(_EARLIEST) + _seconds(number / scale)
        )
        for scale in (1, 1e3, 1e6, 1e9)
    ]
    # Spreadsheets count days, on the wall clock.
    days = pl.when(number.is_between(26_665, 73_050)).then(number)
    serial = pl.lit(datetime(1899, 12, 30)) + _seconds((days * 86_400).round(3))
    return pl.coalesce(*epochs, _to_utc(serial, timezone))


def _seconds(count: pl.Expr) -> pl.Expr:
    return (count * 1e6).round().cast(pl.Int64, strict=False).cast(pl.Duration("us"))


def _to_utc(wall: pl.Expr, timezone: Zone | None) -> pl.Expr:
    """An hour that comes twice is the first. One that the clocks skip keeps the offset before."""
    if timezone is None:
        return pl.lit(None, _TIME)
    if isinstance(timezone, timedelta):
        return wall - timezone
    if timezone == "UTC":
        return wall

    def convert(time: pl.Expr) -> pl.Expr:
        zoned = time.dt.replace_time_zone(timezone, ambiguous="earliest", non_existent="null")
        return zoned.dt.convert_time_zone("UTC").dt.replace_time_zone(None)

    hour = pl.duration(hours=1)
    return pl.coalesce(convert(wall), convert(wall - hour) + hour)
