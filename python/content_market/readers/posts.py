"""Types the plain format's columns, and says what makes a record bad."""

import json
from collections.abc import Mapping

import polars as pl

from content_market.common.markup import RETWEETED_NAME
from content_market.readers import values
from content_market.readers.dates import read_times
from content_market.readers.names import (
    DETAIL,
    DIRECT_MESSAGE,
    EDIT_OF,
    FORMAT,
    HAS_NO_ID,
    HAS_REPLY_FIELD,
    KIND,
    KINDS,
    OTHER_USER_ID,
    PARENT_TEXT,
    PROBLEM,
    RECORD,
    REVISION,
    SERVER,
    SOURCE,
    ZONE,
    Layout,
    column,
    with_absent,
)
from content_market.settings import Settings
from content_market.settings.input import OPTIONAL_COLUMNS, REQUIRED_COLUMNS

UNREADABLE_DATE, UNCLEAR_ZONE = "unreadable date", "unclear time zone"
NO_ID, NO_USER_ID, NESTED_ID = "no id", "no user id", "object in place of an id"
ID_COLUMNS = [name for name in (*REQUIRED_COLUMNS, *OPTIONAL_COLUMNS) if name.endswith("id")]
LINK_COLUMNS = ID_COLUMNS[2:]

_OWN = [SOURCE, RECORD, FORMAT, PROBLEM, DETAIL, KIND, PARENT_TEXT, ZONE, SERVER]
_OWN += [HAS_REPLY_FIELD, HAS_NO_ID, EDIT_OF, REVISION, OTHER_USER_ID]
# What Twitter puts in place of a text that it may not show.
_WITHHELD = (
    r"^(RT @\w+: )?(This (Tweet|Post) from @\w+|@\w+'s account) "
    "(has been withheld|is withheld|is temporarily unavailable)"
)


def layout_of(
    required: tuple[str, ...],
    optional: tuple[str, ...],
    aliases: Mapping[str, str],
    columns: Mapping[str, str],
) -> Layout:
    """A layout in which the names in the `columns` setting come before all others."""
    names = {}
    for ours in (*required, *optional):
        others = aliases.get(ours, "").split()
        chosen = [columns[ours]] if ours in columns else []
        names[ours] = [*chosen, *([] if ours in others else [ours]), *others]
    advice = "If `{theirs}` holds it, set `columns: {{{ours}: {theirs}}}`."
    return Layout(required, optional, names, advice)


def checked(frame: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Plain text columns as typed ones, with the reason why each bad record is bad."""
    known = [*REQUIRED_COLUMNS, *OPTIONAL_COLUMNS, *_OWN]
    covariates = _covariates([frame[name] for name in sorted({*frame.columns} - {*known})])
    frame = with_absent(frame, known)
    times = read_times(
        frame["created_at"],
        timezone=settings.timezone,
        order=settings.date_order,
        zones=frame[ZONE],
    )
    frame = frame.with_columns(values.ids(frame[name]) for name in ID_COLUMNS)
    frame = frame.with_columns(values.label(pl.col(f"{kind}_username")) for kind in KINDS)
    rounded = pl.coalesce(
        pl.when(values.is_rounded(pl.col(name))).then(name) for name in ID_COLUMNS
    )
    frame = frame.with_columns(rounded.alias("the rounded id"), pl.lit(False).alias("lost a link"))
    if frame["the rounded id"].count():
        frame = _without_rounded_links(frame).with_columns(rounded.alias("the rounded id"))
    nested = (pl.when(pl.col(name).str.starts_with("{")).then(pl.lit(name)) for name in ID_COLUMNS)
    frame = frame.with_columns(pl.coalesce(nested).alias("the nested id"))
    problem = (
        pl.when(pl.col("the rounded id").is_not_null())
        .then(pl.lit(values.ROUNDED_ID))
        .when(pl.col("id").is_null(), pl.col(HAS_NO_ID).cast(pl.String).ne_missing("true"))
        .then(pl.lit(NO_ID))
        .when(pl.col("user_id").is_null())
        .then(pl.lit(NO_USER_ID))
        .when(pl.col("the nested id").is_not_null())
        .then(pl.lit(NESTED_ID))
        .when(times["unclear_zone"].is_not_null())
        .then(pl.lit(UNCLEAR_ZONE))
        .when(times["created_at"].is_null())
        .then(pl.lit(UNREADABLE_DATE))
    )
    is_doubtful = times["created_at"].is_null() | times["month_first_at"].is_not_null()
    latitude, longitude = values.number(pl.col("latitude")), values.number(pl.col("longitude"))
    is_on_earth = (latitude.abs() <= 90) & (longitude.abs() <= 180)
    return frame.select(
        source=SOURCE,
        record=RECORD,
        format=FORMAT,
        server=SERVER,
        problem=pl.coalesce(PROBLEM, problem),
        detail=pl.coalesce(
            DETAIL,
            "the rounded id",
            "the nested id",
            times["unclear_zone"],
            pl.when(is_doubtful).then("created_at"),
        ).str.head(100),
        post_id="id",
        **{name: name for name in ID_COLUMNS[1:]},
        **{f"{kind}_username": f"{kind}_username" for kind in KINDS},
        stated_kind=KIND,
        is_worded=pl.col("text") != "",
        starts_as_retweet=pl.col("text").str.starts_with("RT @"),
        has_lost_link="lost a link",
        **times.drop("unclear_zone").to_dict(),
        text=pl.when(pl.col(PROBLEM).ne_missing(DIRECT_MESSAGE)).then(_shown("text")),
        username=values.label(pl.col("username")),
        lang=values.label(pl.col("lang")),
        app=values.label(pl.col("source")),
        topic=values.label(pl.col("topic")).str.normalize("NFC"),
        latitude=pl.when(is_on_earth).then(latitude),
        longitude=pl.when(is_on_earth).then(longitude),
        parent_text=_shown(PARENT_TEXT).replace("", None),
        has_reply_field=HAS_REPLY_FIELD,
        edit_of=EDIT_OF,
        revision=pl.col(REVISION).cast(pl.Int64, strict=False),
        other_user_id=OTHER_USER_ID,
        covariates=covariates,
    )


def _shown(name: str) -> pl.Expr:
    text = pl.col(name)
    return pl.when(~text.str.contains(_WITHHELD)).then(text).otherwise(pl.lit(""))


def _without_rounded_links(frame: pl.DataFrame) -> pl.DataFrame:
    """A post needs no id of its parent, or of the parent's author, if it names that author."""
    for kind in KINDS:
        links = [f"{kind}_id", f"{kind}_user_id"]
        post_is_rounded, user_is_rounded = (values.is_rounded(pl.col(name)) for name in links)
        is_named = pl.col(f"{kind}_username").is_not_null() | ~user_is_rounded
        if kind == "retweet":
            is_named |= pl.col("text").str.contains(RETWEETED_NAME)
        is_lost = ((post_is_rounded | user_is_rounded) & is_named).fill_null(False)
        frame = frame.with_columns(
            pl.coalesce(KIND, pl.when(is_lost).then(pl.lit(kind))),
            pl.col("lost a link") | is_lost,
            *(pl.when(~(is_lost & values.is_rounded(pl.col(name)))).then(name) for name in links),
        )
    return frame


def _covariates(columns: list[pl.Series]) -> pl.Expr:
    """One JSON object. It leaves out empty cells, so that it is the same in every format."""
    pairs = []
    for cells in filter(pl.Series.count, columns):
        value, key = (
            values.covariate(column(cells.name)),
            json.dumps(cells.name, ensure_ascii=False),
        )
        encoded = pl.concat_str(pl.lit(':"'), value, pl.lit('"'))
        if cells.str.contains(r'["\\\x00-\x1f]').any():
            whole = pl.struct(value.alias("v")).struct.json_encode()
            encoded = whole.str.slice(len('{"v"')).str.head(-1)
        pairs.append(pl.when(value.is_not_null()).then(key + encoded))
    if not pairs:
        return pl.lit(None, pl.String)
    joined = pl.concat_str(pairs, separator=",", ignore_nulls=True)
    return pl.when(joined != "").then("{" + joined + "}")
