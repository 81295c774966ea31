"""Gives a table of posts the plain format's columns, by its collector, names and values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from content_market.common.markup import RETWEETED_NAME
from content_market.readers import values
from content_market.readers.aliases import ALIASES, HANDLES, HINTS, KIND_WORDS, LINKS
from content_market.readers.cells import holds_objects, unescaped, with_fields
from content_market.readers.documents import query
from content_market.readers.formats.collectors import Collector, collector_of, fields_of
from content_market.readers.formats.mapping import paths_in, with_paths
from content_market.readers.names import (
    ADVERT,
    FORMAT,
    HAS_NO_ID,
    HAS_REPLY_FIELD,
    KIND,
    KINDS,
    PARENT_TEXT,
    PROBLEM,
    ZONE,
    Layout,
    has_path,
    letters,
    unused,
    with_absent,
)
from content_market.readers.zones import is_zone
from content_market.settings.input import REQUIRED_COLUMNS

_PARENT = ("id", "user_id", "username")
_NAMED = [*ALIASES, "source", "topic"]
_WORDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}
_STATUS_LINK = r"^https?://[\w.]+/(\w+)/status(?:es)?/(\d+)"
_PATHS = [name for names in (*ALIASES.values(), *HINTS.values()) for name in names.split()]


@dataclass(frozen=True)
class PostLayout(Layout):
    """The columns of posts. `chosen` is the `columns` setting."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    def missing(self, header: Iterable[str]) -> list[str]:
        """Posts need no id, and a handle can stand for a user's."""
        header = list(header)
        found = {*self.match(header).values()}
        if not found.issuperset(self.required[1:]):
            spellings = set(map(letters, header))
            found |= {ours for ours, path in self.chosen.items() if has_path(spellings, path)}
            found |= {*fields_of(collector_of(header), header)}
            found |= {"user_id"} if "username" in found else set()
        return [name for name in self.required[1:] if name not in found]

    def wanted(self, header: Sequence[str]) -> list[str]:
        """The columns that are worth reading. A collector's record may have a hundred."""
        if not (collector := collector_of(header)):
            return list(header)
        paths = [*_PATHS, *_NAMED, *collector.paths]
        heads = {
            letters(name)
            for path in [*paths, *self.chosen.values()]
            for name in (path, path.split(".")[0])
        }
        return [name for name in header if letters(name) in heads or collector.keeps(name)]


def post_layout(chosen: Mapping[str, str]) -> PostLayout:
    names = {}
    for ours in _NAMED:
        others = ALIASES.get(ours, "").split()
        own = [] if ours in others else [ours]
        names[ours] = [*([chosen[ours]] if ours in chosen else []), *own, *others]
    optional = [name for name in _NAMED if name not in REQUIRED_COLUMNS]
    return PostLayout(REQUIRED_COLUMNS, optional, names, chosen=chosen)


def plain(
    frame: pl.DataFrame, layout: PostLayout, container: str, unfit: set[str]
) -> tuple[pl.DataFrame, dict[str, list[str]]]:
    """The table under the plain names, and for each of ours the columns that it came from.

    `unfit` gathers the columns whose values belie their names, for the table's later batches.
    """
    header, collector = frame.columns, collector_of(frame.columns)
    paths = [*_PATHS, *layout.chosen.values(), *(collector.paths if collector else [])]
    frame = with_fields(frame, [path for path in paths if "." in path])
    by_letters = {letters(name): name for name in sorted(frame.columns, key=len, reverse=True)}
    chosen = {
        ours: by_letters[letters(theirs)]
        for ours, theirs in layout.chosen.items()
        if letters(theirs) in by_letters and (ours in _NAMED or ours in HINTS)
    }
    unfit |= _unfit(frame, by_letters) - {*chosen.values()}
    fit = [name for name in frame.columns if name not in unfit]

    origins = {ours: [theirs] for theirs, ours in layout.match(fit).items()}
    for ours, names in HINTS.items():
        found = (by_letters.get(letters(name)) for name in names.split())
        if hints := [name for name in found if name in fit and [name] not in origins.values()]:
            origins[ours] = hints
    fields = {ours: [frame[name] for name in names] for ours, names in origins.items()}
    used = {names[0] for ours, names in origins.items() if ours not in HINTS}
    for ours, (cells, made_of) in _collected(frame, collector, by_letters).items():
        # A table that its user has reshaped may have the field under a common name instead.
        if ours not in REQUIRED_COLUMNS or (cells != "").any():
            fields[ours], origins[ours] = [cells], made_of
    for ours, theirs in chosen.items():
        fields[ours], origins[ours] = [frame[theirs]], [theirs]
    _find_stand_ins(frame, by_letters, fields, origins)
    posts = _posts(frame, fields, origins, is_table=container not in ("json", "mongoexport"))

    left = [name for name in header if name not in used and name != "_id" and " " not in name]
    left = [name for name in left if [name] != origins.get("time")]
    left = [name for name in left if not collector or collector.keeps(name)]
    own = frame.select(name for name in header if " " in name and name != PROBLEM)
    # One that lost its name to a better match gains `_input`.
    covariates = (
        frame[name].alias(unused(f"{name}_input", header) if name in _NAMED else name)
        for name in left
    )
    name = pl.lit(collector.name if collector else container).alias(FORMAT)
    return posts.with_columns(*own, *covariates, name), origins


def _unfit(frame: pl.DataFrame, by_letters: Mapping[str, str]) -> set[str]:
    def named(names: str) -> list[pl.Series]:
        found = dict.fromkeys(by_letters.get(letters(name)) for name in names.split())
        return [frame[name] for name in found if name]

    def filled(cells: pl.Series) -> pl.Series:
        return cells.unique().to_frame("a").select(values.label(pl.col("a")))["a"].drop_nulls()

    unfit = set()
    # A display name has spaces. It is the username only for want of a handle.
    names = [cells for cells in named(HANDLES) if cells.count()]
    spaced = [cells for cells in names if values.share(cells.head(1000), r"\S \S") > 0.1]
    if len(spaced) < len(names):
        unfit |= {cells.name for cells in spaced}
    for cells in named(" ".join(ALIASES[f"{kind}_username"] for kind in KINDS)):
        unfit |= {cells.name} if holds_objects(cells) else set()
    # `retweet` may be a count, and `timezone` the one on the user's profile.
    for cells in named("retweet"):
        is_count = named("reply like likes favorite") and filled(cells).is_in(["0", "1"]).all()
        if is_count or not filled(cells).str.to_lowercase().is_in(values.FLAGS).all():
            unfit.add(cells.name)
    for cells in named(HINTS["timezone"]):
        unfit |= set() if all(map(is_zone, filled(cells))) else {cells.name}
    return unfit


def _collected(
    frame: pl.DataFrame, collector: Collector | None, by_letters: Mapping[str, str]
) -> dict[str, tuple[pl.Series, list[str]]]:
    """The fields that the collector places, each with the columns that it is made of."""
    if not (expressions := fields_of(collector, frame.columns)):
        return {}

    def names(*sql: str) -> list[str]:
        found = (by_letters.get(letters(path)) for path in paths_in(*sql))
        return [name for name in dict.fromkeys(found) if name]

    used = names(*expressions.values())

    def cell(path: str) -> str:
        name = by_letters.get(letters(path))
        return f"c{used.index(name)}" if name else "null::varchar"

    cells = ", ".join(f"nullif(nullif(c{n}, ''), 'NA') as c{n}" for n in range(len(used)))
    selected = ", ".join(
        f'({with_paths(sql, cell)})::varchar as "{ours}"' for ours, sql in expressions.items()
    )
    table = pl.DataFrame({f"c{place}": frame[name] for place, name in enumerate(used)})
    found = query(f"select {selected} from (select {cells} from records)", table)
    return {ours: (found[ours], names(sql)) for ours, sql in expressions.items()}


def _find_stand_ins(
    frame: pl.DataFrame,
    by_letters: Mapping[str, str],
    fields: dict[str, list[pl.Series]],
    origins: dict[str, list[str]],
) -> None:
    """Take a missing id from the post's link, and let ids and handles stand for each other."""
    links = [by_letters[letters(name)] for name in LINKS.split() if letters(name) in by_letters]
    for name in links:
        if origins.get("id", [name]) == [name] and frame[name].str.contains(_STATUS_LINK).all():
            fields["id"], origins["id"] = [frame[name].str.extract(_STATUS_LINK, 2)], [name]
    if "user_id" not in fields and "username" in fields:
        fields["user_id"], origins["user_id"] = fields["username"], origins["username"]
    if "username" not in fields and "user_id" in fields:
        # Beside a column of ids, `author` is a handle.
        beside = [by_letters[name] for name in ("author", "user") if name in by_letters]
        handles = [
            *filter(_is_handle, origins["user_id"]),
            *(name for name in beside if name not in origins["user_id"]),
        ]
        if handles and not holds_objects(frame[handles[0]]):
            fields["username"], origins["username"] = [frame[handles[0]]], handles[:1]


def _is_handle(name: str) -> bool:
    return letters(name) in map(letters, HANDLES.split())


def _posts(
    frame: pl.DataFrame,
    fields: Mapping[str, list[pl.Series]],
    origins: dict[str, list[str]],
    *,
    is_table: bool,
) -> pl.DataFrame:
    def hints(ours: str) -> list[pl.Expr]:
        return [pl.lit(cells) for cells in fields.get(ours, [])]

    def first(ours: str) -> pl.Expr:
        filled = (pl.when(values.label(hint).is_not_null()).then(hint) for hint in hints(ours))
        return pl.coalesce(*filled, pl.lit(None, pl.String))

    def is_flagged(ours: str) -> pl.Expr:
        return pl.any_horizontal(False, *map(values.is_true, hints(ours)))

    if is_table:
        fields = {
            ours: list(map(unescaped, found)) if "text" in ours else found
            for ours, found in fields.items()
        }
    named = {ours: cells[0] for ours, cells in fields.items() if ours not in HINTS}
    posts = pl.DataFrame({**named, "the fault": frame[PROBLEM]})
    posts = with_absent(posts, [*_NAMED, PROBLEM])

    words = [
        hint.str.to_lowercase().str.replace_all("[^a-z]", "").replace_strict(_WORDS, default=None)
        for hint in hints("kind")
    ]
    flags = [pl.when(is_flagged(f"is_{kind}")).then(pl.lit(kind)) for kind in KINDS]
    posts = posts.with_columns(
        pl.coalesce(*words, *flags).cast(pl.String).alias(KIND),
        pl.coalesce(
            "the fault", PROBLEM, pl.when(is_flagged("is_advert")).then(pl.lit(ADVERT))
        ).alias(PROBLEM),
        first("timezone").str.strip_chars().alias(ZONE),
        first("parent_text").alias(PARENT_TEXT),
        pl.lit("id" not in fields).alias(HAS_NO_ID),
        text=pl.coalesce(first("long_text"), "text"),
    )
    for clock in hints("time")[:1]:
        is_clock = clock.str.contains(r"^\s*\d\d?:\d\d")
        date = pl.col("created_at").str.replace(r"[T ]00:00(:00(\.0+)?)?$", "")
        both = pl.when(is_clock, ~date.str.contains(r":|\d{9}")).then(date + " " + clock)
        if posts.select(both.is_not_null().any()).item():
            posts = posts.with_columns(created_at=pl.coalesce(both, "created_at"))
        else:
            del origins["time"]
    if not posts[KIND].count():
        origins.pop("kind", None)

    posts = _with_parents(posts, origins)
    has_reply_field = any("reply" in ours or ours == "parent_id" for ours in fields)
    return posts.drop("the fault", *(f"parent_{part}" for part in _PARENT)).with_columns(
        (pl.col(KIND).eq("reply").any() | has_reply_field).alias(HAS_REPLY_FIELD)
    )


def _with_parents(posts: pl.DataFrame, origins: Mapping[str, list[str]]) -> pl.DataFrame:
    """Put each parent under its kind, and keep of a parent's author what can be matched."""
    kind = pl.col(KIND)
    # Twitter names a user even when a post merely starts with their name.
    if "is_reply" in origins or "reply_id" in origins:
        is_reply = kind.eq_missing("reply") | values.label(pl.col("reply_id")).is_not_null()
        is_plain = origins.get("reply_user_id", ["reply_user_id"]) == ["reply_user_id"]
        names = ["reply_username", *([] if is_plain else ["reply_user_id"])]
        posts = posts.with_columns(pl.when(is_reply).then(pl.col(names)))
    if any(f"parent_{part}" in origins for part in _PARENT):
        is_shared = pl.col("text").str.contains(RETWEETED_NAME)
        role = pl.coalesce(kind, pl.when(is_shared).then(pl.lit("retweet")), pl.lit("reply"))
        has_parent = pl.col("parent_id").ne_missing(pl.col("id")) | pl.col("id").is_null()
        posts = posts.with_columns(
            pl.coalesce(
                values.label(pl.col(f"{name}_{part}")),
                pl.when(role == name, has_parent).then(f"parent_{part}"),
            )
            for name in KINDS
            for part in _PARENT
        )
    # Where handles stand for the users' ids, no number can name a member.
    if _is_handle(origins.get("user_id", [""])[0]):
        numbered = {
            name: pl.col(f"{name}_user_id").str.contains(r"^[1-9][\d.,E+]*$") for name in KINDS
        }
        posts = posts.with_columns(
            pl.coalesce(kind, *(pl.when(numbered[name]).then(pl.lit(name)) for name in KINDS)),
            *(pl.when(~numbered[name]).then(f"{name}_user_id") for name in KINDS),
        )
    return posts
