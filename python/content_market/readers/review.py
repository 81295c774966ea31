"""Judges each source once it has been read: what it is, and whether it can be trusted."""

import difflib
from collections.abc import Callable, Sequence

import polars as pl

from content_market.common.errors import UserError
from content_market.readers import values
from content_market.readers.advice import Sample, as_setting, with_advice
from content_market.readers.columns import PostLayout
from content_market.readers.dates import DAY_FIRST, EITHER, MONTH_FIRST
from content_market.readers.names import (
    CUT_LINE,
    HARMLESS,
    KINDS,
    UNREADABLE_JSON,
    MissingColumns,
    letters,
)
from content_market.readers.posts import (
    ID_COLUMNS,
    LINK_COLUMNS,
    NESTED_ID,
    NO_ID,
    NO_USER_ID,
    UNCLEAR_ZONE,
    UNREADABLE_DATE,
)
from content_market.readers.remarks import remark_on
from content_market.readers.sources import Source
from content_market.readers.zones import zone_advice
from content_market.settings import Settings

# A source stops the build when its bad records pass both of these.
BAD_SHARE, BAD_COUNT = 0.05, 5

_IDS = ["post_id", *ID_COLUMNS[1:]]
_FLAT_JSON = {"json", "mongoexport", "mongodb"}
_ADVICE = {
    values.ROUNDED_ID: values.ROUNDED_ADVICE,
    UNREADABLE_DATE: "Write `created_at` as in 2024-01-31T09:30:00Z. If the day and month are "
    "swapped, check the `date_order` setting.",
    NESTED_ID: "Name the field inside it with a setting: `columns: {user_id: user.id}`.",
    "more cells than columns": "Put quotes around each text that holds the separator.",
}
# The field that another column may have to give, after each fault.
_FAULTY = {UNREADABLE_DATE: "created_at", NO_USER_ID: "user_id", NO_ID: "id"}

Sampler = Callable[[Source], Sample]


def review(
    posts: pl.LazyFrame, sources: Sequence[Source], layout: PostLayout, settings: Settings
) -> pl.DataFrame:
    """Stop on a source that would mislead. Give the facts that hold for each whole source."""

    def sample(source: Source) -> Sample:
        return Sample(source, layout, settings.encoding)

    tallies = _tallies(posts)
    by_name = {tally["source"]: tally for tally in tallies.iter_rows(named=True)}
    for source in sources:
        if source.content == "posts" and (tally := by_name.get(source.name)):
            _name_format(source, tally, layout, sample)
            if source.content == "posts":
                _check_records(posts.filter(source=source.name), source, tally, sample)
    _check_named_columns(sources, settings)
    read = [source for source in sources if source.content == "posts"]
    tallies = tallies.filter(pl.col("source").is_in([source.name for source in read]))
    if not tallies["good"].sum():
        raise _no_posts(posts, sources, settings, sample)
    tallied = [(source, by_name[source.name]) for source in read if source.name in by_name]
    for source, tally in tallied:
        tally["rounded links"] = _rounded_by_javascript(posts, source, tally)
        tally["is midnight"] = _is_all_midnight(posts, source, tally, settings.timezone)
    remark_on(tallied, sample)
    rounded = [by_name[name]["rounded links"] for name in tallies["source"]]
    return tallies.select(
        "source",
        "has_reply_field",
        has_retweet_field=pl.col("marked retweet") > 0,
        is_month_first=pl.col(MONTH_FIRST) > 0,
        no_link=_no_link(),
        names_retweeter=_names_retweeter(read, settings),
        rounded=pl.Series(rounded, dtype=pl.List(pl.String)),
    )


def _tallies(posts: pl.LazyFrame) -> pl.DataFrame:
    problem, parent = pl.col("problem"), pl.col("retweet_user_id")

    def is_marked(kind: str) -> pl.Expr:
        links = (pl.col(f"{kind}_{part}") != "0" for part in ("id", "user_id", "username"))
        return pl.any_horizontal(pl.col("stated_kind") == kind, *links).fill_null(False)

    counts = {
        "good": problem.is_null(),
        "bad": ~problem.is_in(HARMLESS),
        "cut": problem == CUT_LINE,
        "unreadable": problem == UNREADABLE_JSON,
        "rounded": problem == values.ROUNDED_ID,
        "lost links": pl.col("has_lost_link"),
        "retweets": parent.is_not_null(),
        "own_retweets": parent == pl.col("user_id"),
        "worded": pl.col("is_worded"),
        "unmarked": pl.col("starts_as_retweet") & ~is_marked("retweet"),
        # In any zone, midnight is on a quarter hour of UTC.
        "round times": pl.col("created_at").cast(pl.Int64) % 900_000_000 == 0,
        **{f"marked {kind}": is_marked(kind) for kind in KINDS},
        **{order: pl.col("date_order") == order for order in (DAY_FIRST, MONTH_FIRST, EITHER)},
        **{f"long {name}": pl.col(name).str.len_bytes() >= 18 for name in _IDS},
        **{f"zeros {name}": pl.col(name).str.ends_with("0") for name in _IDS},
        **{f"naught {name}": pl.col(name) == "0" for name in _IDS},
        **{f"filled {name}": pl.col(name).is_not_null() for name in _IDS},
    }
    return (
        posts.group_by("source")
        .agg(
            *(count.sum().alias(name) for name, count in counts.items()),
            pl.col("has_reply_field").any(),
            formats=pl.col("format").unique(),
        )
        .collect(engine="streaming")
    )


def _name_format(source: Source, tally: dict, layout: PostLayout, sample: Sampler) -> None:
    """JSON has no header, so only now is it known whether it lacks a column, or is a stray."""
    formats = set(tally["formats"]) - {"notices"}
    if formats and formats <= _FLAT_JSON and (source.header or tally["bad"] > tally["cut"]):
        try:
            layout.check(list(source.header), source.place)
        except MissingColumns as error:
            # A file without one readable record is broken, unless it is too short to tell.
            if not source.header and tally["unreadable"] > BAD_COUNT:
                return
            error = with_advice(error, sample(source))
            if not (error.is_stray and source.may_be_stray):
                raise error from None
            source.skip(error.as_note)
            return
    if source.format != "mongodb":
        source.format = ", ".join(sorted(formats - _FLAT_JSON or formats)) or source.format


def _check_records(posts: pl.LazyFrame, source: Source, tally: dict, sample: Sampler) -> None:
    total = tally["good"] + tally["bad"]
    is_too_bad = _is_too_many(tally["bad"], total)
    if is_too_bad and tally["rounded"] < tally["bad"] / 2:
        raise UserError(
            f"{source.place}: {tally['bad']:,} of {total:,} records are bad, which is more than "
            f"{BAD_SHARE:.0%}. {_reasons(posts, sample(source))}"
        )
    _check_rounding(posts, source, tally, sample, is_too_bad=is_too_bad)
    orders = [order for order in (DAY_FIRST, MONTH_FIRST) if tally[order]]
    if tally[EITHER] and not orders and not source.is_whole:
        source.remark(
            "Its first dates could have the day or the month first. Later ones must show which."
        )
    elif tally[EITHER] and len(orders) != 1:
        first = (
            posts.filter(date_order=EITHER).bottom_k(1, by="record").collect().row(0, named=True)
        )
        raise UserError(
            f"{source.place}, line {first['record']}: the date {first['detail']!r} could be "
            f"day-first or month-first, and the file's other dates "
            f"{'go both ways' if orders else 'do not show which'}. "
            f"Set `date_order` to day_first or month_first.{_order_advice(posts)}"
        )
    has_links = any(tally[f"filled {kind}_id"] for kind in KINDS)
    if has_links and not tally["filled post_id"]:
        guessed = sample(source).guess(["id"])
        if "id" in guessed and sample(source).holds_parents(guessed["id"]):
            raise UserError(
                f"{source.place} has no column `id`, and its posts name their parents by "
                f"`{guessed['id']}`: {as_setting({**sample(source).layout.chosen, **guessed})}"
            )


def _check_rounding(
    posts: pl.LazyFrame, source: Source, tally: dict, sample: Sampler, *, is_too_bad: bool
) -> None:
    """Rounding takes a whole column. Rejecting only the retweets would leave no demand."""
    lost = {}
    for name in _IDS:
        id_ = pl.col(name)
        if tally["rounded"] or 0 < tally[f"long {name}"] <= tally[f"zeros {name}"]:
            is_lost = values.is_rounded(id_) | values.lost_digits(id_)
            if name in LINK_COLUMNS:
                is_lost &= pl.col(name.split("_")[0] + "_username").is_null()
            bad = posts.filter(is_lost).select("record", name).sort("record").collect()
            is_padded = bad[name].str.contains(r"^\d+$").any()
            if (
                is_padded
                or _is_too_many(bad.height, tally[f"filled {name}"])
                or (is_too_bad and bad.height)
            ):
                lost[name.removeprefix("post_")] = bad
    # With handles for the users' ids, the parents' authors go by name too.
    own = [name for name in lost if not (name.endswith("_user_id") and "user_id" in lost)]
    for name, bad in lost.items():
        advice = sample(source).advice(own) if {*own} <= {"id", "user_id"} else None
        raise UserError(
            f"{source.place}: {bad.height:,} values of `{name}` are rounded, such as "
            f"{bad.row(0)[1]} on line {bad['record'][0]}. {advice or values.ROUNDED_ADVICE}"
        )


def _order_advice(posts: pl.LazyFrame) -> str:
    """Posts are collected over days in a row, so the reading that keeps them closer is likelier."""
    day, month = pl.col("created_at"), pl.coalesce("month_first_at", "created_at")
    spans = posts.select(day.max() - day.min(), (month.max() - month.min()).alias("month"))
    days = [span.days + 1 for span in spans.collect().row(0)]
    if days[0] == days[1]:
        return ""
    order = DAY_FIRST if days[0] < days[1] else MONTH_FIRST
    return f" With `date_order: {order}` they span {min(days):,} days, and else {max(days):,}."


def _is_too_many(bad: int, total: int) -> bool:
    return bad > max(BAD_COUNT, BAD_SHARE * total)


def _reasons(posts: pl.LazyFrame, sample: Sample) -> str:
    """The commonest reasons, each with its first case, and how to mend the first."""
    reasons = (
        posts.filter(~pl.col("problem").is_in(HARMLESS))
        .group_by("problem")
        .agg(pl.len(), pl.col("record").min(), pl.col("detail").min_by("record"))
        .sort("len", "problem", descending=True)
        .collect()
    )
    cases = [
        f"{count:,} with {problem} (first on line {line}{f': {detail!r}' if detail else ''})"
        for problem, count, line, detail in reasons.head(3).iter_rows()
    ]
    problem, _, _, detail = reasons.row(0)
    if problem == UNCLEAR_ZONE:
        advice: str | None = zone_advice(detail)
    elif problem == NESTED_ID:
        advice = sample.advice([detail]) if detail in ("id", "user_id") else None
    else:
        advice = sample.advice([_FAULTY[problem]]) if problem in _FAULTY else None
    return f"{'; '.join(cases)}. {advice or _ADVICE.get(problem, 'Mend or remove them.')}"


def _check_named_columns(sources: Sequence[Source], settings: Settings) -> None:
    """A misspelt name for `retweet_id` would quietly turn every retweet into an original."""
    if not settings.columns or any(source.content == "unseen" for source in sources):
        return
    names = {name for source in sources for name in source.header}
    names |= {
        name
        for source in sources
        if source.header
        for found in source.origins.values()
        for name in found
    }
    for ours, theirs in settings.columns.items():
        if letters(theirs) not in map(letters, names):
            close = difflib.get_close_matches(theirs.lower(), sorted(names), n=1)
            mend = f"Did you mean `{close[0]}`?" if close else "Check its spelling."
            raise UserError(
                f"The `columns` setting reads `{ours}` from `{theirs}`, but no table in the input "
                f"has that column. {mend}"
            )


def _no_posts(
    posts: pl.LazyFrame, sources: Sequence[Source], settings: Settings, sample: Sampler
) -> UserError:
    causes = []
    for source in sorted(
        sources, key=lambda source: (source.content != "posts", -(source.size or 0))
    )[:5]:
        own = posts.filter(source=source.name)
        problems = own.select(pl.col("problem").unique().sort()).collect().to_series()
        if source.content == "posts" and not problems.is_in(HARMLESS).all():
            causes.append(f"{source.name}: {_reasons(own, sample(source))}")
        else:
            found = f"no post, only: {', '.join(problems)}" if len(problems) else "no post records"
            causes.append(f"{source.name}: {(source.note or found).rstrip('.')}.")
    return UserError("\n".join([f"There are no readable posts in {settings.input}.", *causes]))


def _rounded_by_javascript(posts: pl.LazyFrame, source: Source, tally: dict) -> list[str]:
    """The columns of links whose long ids all kept only 17 digits, unlike those that they name."""

    def padded_share(name: str) -> float:
        id_ = pl.col(name)
        long = posts.filter(id_.str.len_bytes() >= 18, source=source.name)
        return long.select(values.is_padded(id_).mean().fill_null(0)).collect().item()

    return [
        name
        for name in LINK_COLUMNS
        if 2 < tally[f"long {name}"] <= tally[f"zeros {name}"]
        and padded_share(name) == 1
        and padded_share("user_id" if name.endswith("user_id") else "post_id") < 0.5
    ]


def _is_all_midnight(posts: pl.LazyFrame, source: Source, tally: dict, timezone: str) -> bool:
    if not tally["round times"] >= tally["good"] > BAD_COUNT:
        return False
    utc = pl.col("created_at").dt.replace_time_zone("UTC")
    clocks = (
        (time.dt.time() == pl.time(0)).all() for time in (utc, utc.dt.convert_time_zone(timezone))
    )
    return posts.filter(source=source.name).select(pl.any_horizontal(clocks)).collect().item()


def _no_link() -> pl.Expr:
    """The id 0, where it stands for no parent: it is nobody's, and its column has no empty cell."""
    is_nobodys = (pl.col("naught post_id") + pl.col("naught user_id")).sum() == 0
    fills_a_column = pl.any_horizontal(
        (pl.col(f"naught {name}") > 0) & (pl.col(f"filled {name}") >= pl.col("good"))
        for name in LINK_COLUMNS
    )
    return pl.when(is_nobodys & fills_a_column).then(pl.lit("0"))


def _names_retweeter(sources: Sequence[Source], settings: Settings) -> pl.Expr:
    """Whether a source's `retweet_user_id` is the retweeter, and not the parent's author.

    Real users seldom retweet themselves. Each collection is judged alone. Plain files are judged
    together, so that the way in which they are split cannot matter.
    """
    collections = [
        source.name
        for source in sources
        if source.format in ("mongodb", "mongoexport")
        or (source.path and source.path.name.split(".")[0] in settings.post_collections)
    ]
    plain = [
        source.name
        for source in sources
        if source.format in ("csv", "xlsx", "parquet", "json") and source.name not in collections
    ]
    own, retweets = pl.col("own_retweets"), pl.col("retweets")
    is_plain = pl.col("source").is_in(plain)
    own_in_plain = own.filter(is_plain).sum()
    return (pl.col("source").is_in(collections) & (own > retweets / 2)) | (
        is_plain & (own_in_plain > BAD_COUNT) & (own_in_plain == retweets.filter(is_plain).sum())
    )
