"""Matches a file's column names to the names that we use."""

import difflib
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import polars as pl

from content_market.common.errors import UserError

# Columns of our own. `normal_name` never gives a name with a space, so no input can clash.
SOURCE, RECORD, FORMAT = "the source", "the record", "the format"
PROBLEM, DETAIL = "the problem", "the detail"
KIND, PARENT_TEXT, ZONE, SERVER = "the kind", "the parent text", "the zone", "the server"
HAS_REPLY_FIELD, HAS_NO_ID = "has reply field", "has no id"
# The id of an edited post's first version, and a number that grows with each edit.
EDIT_OF, REVISION = "the first version", "the revision"
OTHER_USER_ID = "the other user id"

KINDS = ("retweet", "quote", "reply")  # The first that fits a post wins.

CUT_LINE, UNREADABLE_JSON = "cut line", "unreadable JSON"
# Reasons to reject a record that do not make it a bad one.
NOTICE, DIRECT_MESSAGE, ADVERT = "notice", "direct message", "advert"
DELETED_ACCOUNT, CARRIED, PROFILE = "deleted account", "carried parent", "profile"
TOPIC_OPENED = "notice of a new topic"
HARMLESS = [NOTICE, DIRECT_MESSAGE, ADVERT, DELETED_ACCOUNT, CARRIED, PROFILE, TOPIC_OPENED]


class MissingColumns(UserError):
    """A table lacks required columns. A stray table is one that was never meant to have them."""

    def __init__(self, source: object, finding: str, advice: str, *, is_stray: bool) -> None:
        super().__init__(f"{source} {finding} {advice}")
        self.source, self.finding, self.advice, self.is_stray = source, finding, advice, is_stray
        self.as_note = f"{finding} {advice}"


@lru_cache(maxsize=4096)
def normal_name(name: str) -> str:
    """`User ID`, ` user-id` and `USER_ID` are all `user_id`."""
    return re.sub(r"[\s_-]+", "_", name.replace("\ufeff", "").strip().lower())


@lru_cache(maxsize=4096)
def letters(name: str) -> str:
    """What two spellings of one name share: `userId`, `user_id` and `user/id` are `userid`."""
    return re.sub("[_./]", "", normal_name(name))


def has_path(spellings: Container[str], path: str) -> bool:
    """Whether a table has the column `a.b`, or a column `a` that may hold it."""
    return letters(path) in spellings or letters(path.split(".")[0]) in spellings


def is_data(header: Iterable[str]) -> bool:
    """A date among the names shows a table that has lost its header."""
    return any(re.search(r"\d\d:\d\d|^\d+[-/]\d+[-/]\d+|^1\d{9}$", name) for name in header)


@dataclass(frozen=True)
class Layout:
    """The columns that a table should have.

    `aliases` lists other names for a column, best first. Our own name comes before them unless
    the list places it. `advice` is given a missing column as `ours`, and the likeliest as `theirs`.
    """

    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    advice: str = "If `{theirs}` holds it, rename that column to `{ours}`."

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        others = {ours: self.aliases.get(ours, ()) for ours in (*self.required, *self.optional)}
        return {
            ours: list(map(letters, names if ours in names else (ours, *names)))
            for ours, names in others.items()
        }

    def match(self, header: Iterable[str]) -> dict[str, str]:
        """Our name for each of the header's columns that has one."""
        # Of `id` and MongoDB's `_id`, the shorter is meant.
        free = {letters(theirs): theirs for theirs in sorted(header, key=len, reverse=True)}
        matched = {}
        for ours, spellings in self._spellings.items():
            if best := next(filter(free.__contains__, spellings), None):
                matched[free.pop(best)] = ours
        return matched

    def missing(self, header: Iterable[str]) -> list[str]:
        found = self.match(header).values()
        return [name for name in self.required if name not in found]

    def check(self, header: Sequence[str], source: object) -> None:
        if not (missing := self.missing(header)):
            return
        names = [name[:40] for name in header if name.strip() and name.isprintable()]
        wanted = ", ".join(f"`{name}`" for name in missing)
        finding = f"has no column {wanted}. Its columns are: {', '.join(names[:30]) or 'none'}."
        matched = self.match(header)
        free = [name for name in names if name not in matched]
        closest = difflib.get_close_matches(missing[0], free, n=1, cutoff=0)
        advice = self.advice.format(ours=missing[0], theirs=closest[0]) if free else "Add it."
        if is_data(header):
            finding = "has no header: its first row holds a date."
            advice = f"Add a first row that names the columns, with {wanted} among them."
        is_stray = len({*matched.values()} & {*self.required}) < 2 and not is_data(header)
        raise MissingColumns(source, finding, advice, is_stray=is_stray)

    def rename(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Give columns our names. One that loses its name to a better match gains `_input`."""
        matched = self.match(frame.columns)
        displaced = {name: unused(f"{name}_input", frame.columns) for name in matched.values()}
        return frame.rename({**displaced, **matched}, strict=False)


def unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name


def column(name: str) -> pl.Expr:
    """A column that a user named. `pl.col` would read `*` and `^a$` as patterns."""
    return pl.selectors.matches(f"^{pl.escape_regex(name)}$").as_expr()


def with_absent(frame: pl.DataFrame, names: Iterable[str]) -> pl.DataFrame:
    """Add a null text column for each name that the frame lacks."""
    return frame.with_columns(pl.lit(None, pl.String).alias(n) for n in names if n not in frame)
