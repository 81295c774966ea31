"""Guesses from a file's values which of its columns hold what, for a refusal to name the mend."""

import json
import re
import shlex
from collections.abc import Collection, Mapping

import polars as pl
import yaml

from content_market.common.errors import UserError
from content_market.common.markup import ADDRESSED_NAME, RETWEETED_NAME
from content_market.readers import values
from content_market.readers.aliases import KIND_WORDS
from content_market.readers.cells import holds_objects, with_fields
from content_market.readers.columns import PostLayout, plain
from content_market.readers.dates import read_times
from content_market.readers.names import KINDS, PROBLEM, Layout, MissingColumns, is_data
from content_market.readers.sources import Source
from content_market.readers.tables import json_batches, table_batches
from content_market.readers.values import share

_SAMPLE_BYTES, _SAMPLE_ROWS = 1_000_000, 2_000
# Words in a column's name that speak for a meaning, and those that rule it out.
_FOR = {
    "id": "id$|key|url|link|uri|ref|num|code",
    "user_id": "user|aut[heo]|account|from|sender|by|who|owner|poster|channel|page|handle|name",
    "created_at": "time|date|creat|publi|post|sent|when|utc|fecha|dat[au]|zeit",
    "text": "text|body|content|message|caption|tweet|post|comment|title|say",
    "retweet": "retw|^rt|repost|reblog|share|forward|fwd|boost",
    "quote": "quot|^qt",
}
_AGAINST = {
    "user_id": "(?<!ac)count|lang|loca|type|source|topic|image|reply|retw|quot|parent|mention|zone",
    "created_at": "user|auth|account|page|join|collect|harvest|retriev|scrap|edit|updat|"
    "parent|retw|quot",
    "text": "bio|loca|name|zone|parent|retw|quot|source|transl|(user|auth|account|page).*descr",
}
_TELLING_WORDS = f"{KIND_WORDS['retweet']} {KIND_WORDS['reply']}".split()
_PARTS = ("id", "user_id", "username")
_MEANINGS = {"user_id": "author", "created_at": "time", "text": "words"}


class Sample:
    """The start of a source, with the fields of its objects as columns."""

    def __init__(self, source: Source, layout: PostLayout, encoding: str | None) -> None:
        self.layout = layout
        batches = (
            json_batches(source.records(_SAMPLE_BYTES))
            if source.records
            else table_batches(source.path, Layout(()), encoding, _SAMPLE_BYTES)  # type: ignore[arg-type]
        )
        try:
            frame = next(batches, pl.DataFrame({PROBLEM: []}, {PROBLEM: pl.String}))
        except UserError:
            frame = pl.DataFrame({PROBLEM: []}, {PROBLEM: pl.String})
        frame = frame.filter(pl.col(PROBLEM).is_null()).head(_SAMPLE_ROWS)
        self.header = [name for name in frame.columns if " " not in name]
        self.origins: Mapping[str, list[str]] = {}
        if frame.height and not is_data(self.header):
            self.origins = plain(frame, layout, "json", set())[1]
        self.columns = {
            cells.name: cells.to_frame("a").select(values.label(pl.col("a")))["a"]
            for cells in with_fields(frame.select(self.header), None)
            if not holds_objects(cells)
        }

    def advice(self, faulty: Collection[str]) -> str | None:
        """A `columns` setting that reads these fields from other columns, if all can be."""
        guessed = self.guess(faulty)
        if not all(ours in guessed for ours in faulty):
            return None
        return (
            f"By their values, other columns fit: {as_setting({**self.layout.chosen, **guessed})}"
        )

    def guess(self, faulty: Collection[str]) -> dict[str, str]:
        """A column for each faulty field that has one, and for any links that are not yet read."""
        known = {ours: names[0] for ours, names in self.origins.items() if names}
        # A handle may serve as the user's id too, and a clock go with another date.
        free = {*faulty, "username", "time"}
        taken = {name for ours, names in self.origins.items() if ours not in free for name in names}
        taken -= {*self.origins.get("username", [])[-1:]}
        taken |= {names[0] for ours in faulty if len(names := self.origins.get(ours, [])) == 1}
        guessed: dict[str, str] = {}
        for ours in ("created_at", "text", "user_id", "id"):
            if ours in faulty or (ours == "id" and ours not in known):
                scores = {
                    name: _score(ours, name, cells)
                    for name, cells in self.columns.items()
                    if name not in {*taken, *guessed.values()}
                }
                if scores and scores[best := max(scores, key=scores.__getitem__)] > 0:
                    guessed[ours] = best
        if clock := self.clock({**known, **guessed}):
            guessed["time"] = clock
        return guessed | self.links({**known, **guessed})

    def holds_parents(self, name: str) -> bool:
        """Whether any post names its parent by a value of this column."""
        links = (self.origins.get(f"{kind}_id", []) for kind in (*KINDS, "parent"))
        return any(
            self.columns[link].is_in(self.columns[name].implode()).any()
            for names in links
            for link in names
            if link in self.columns
        )

    def has_clock(self, name: str) -> bool:
        return share(self.columns[name], r"[1-9]\d?:\d\d:|[ T]\d?[1-9]:|:\d?[1-9]|^\d{9}") > 0

    def clock(self, known: Mapping[str, str]) -> str | None:
        """The column that has the time of day, where `created_at` has only the date."""
        dates = known.get("created_at", "")
        if "time" in known or dates not in self.columns or self.has_clock(dates):
            return None
        clocks = (
            name for name, cells in self.columns.items() if share(cells, r"^\d\d?:\d\d") > 0.9
        )
        return next(clocks, None)

    def links(self, known: Mapping[str, str]) -> dict[str, str]:
        """Columns that are not yet read, and that give a post's kind or name its parent."""
        found: dict[str, str] = {}
        for name, cells in self.columns.items():
            filled = cells.drop_nulls().str.to_lowercase()
            if name in known.values() or not len(filled):
                continue
            if filled.is_in(_TELLING_WORDS).any() and filled.n_unique() < 8:
                found["kind"] = name
            elif _is_named("retweet", name) and not re.search("count|s$|^n", name):
                found |= {"is_retweet": name} if filled.is_in(values.FLAGS).all() else {}
        for name in [
            name for name in self.columns if name not in {*known.values(), *found.values()}
        ]:
            part = next((part for part in _PARTS if self._points_at(name, known.get(part))), None)
            if part and (kind := self._kind(name, known, found)):
                found.setdefault(f"{kind}_{part}", name)
        return {ours: name for ours, name in found.items() if ours not in known}

    def _points_at(self, name: str, other: str | None) -> bool:
        """A parent's column is empty for originals, and holds the values of other rows."""
        cells, own = self.columns[name], self.columns.get(other or "")
        if own is None or not 0 < cells.count() < len(cells) or (cells == own).all():
            return False
        return cells.is_in(own.implode()).sum() > cells.count() / 5

    def _kind(self, name: str, known: Mapping[str, str], found: Mapping[str, str]) -> str | None:
        """Which kind of parent a column holds. Its name or the texts must say."""
        for kind in KINDS[:2]:
            if _is_named(kind, name):
                return kind
        if re.search("repl|answer|respon", name):
            return "reply"
        if {"kind", "is_retweet"} & {*known, *found}:
            return "parent"
        if (texts := self.columns.get(known.get("text", ""))) is not None:
            for kind, start in (("retweet", RETWEETED_NAME), ("reply", ADDRESSED_NAME)):
                if share(texts.filter(self.columns[name].is_not_null()), start) > 0.5:
                    return kind
        return None


def with_advice(error: MissingColumns, sample: Sample) -> MissingColumns:
    """The refusal of a table of posts, with the mend that its own values suggest."""
    if is_data(sample.header):
        advice = _header_advice(sample) or error.advice
    else:
        missing = sample.layout.missing(sample.header)
        guessed = sample.guess(missing)
        lacking = " or ".join(_MEANINGS[ours] for ours in missing if ours not in guessed)
        advice = sample.advice(missing) or f"No column seems to hold each post's {lacking}."
        if lacking and not error.is_stray:
            advice += " Collect the posts again with that, or keep the file out of the input."
    return MissingColumns(error.source, error.finding, advice, is_stray=error.is_stray)


def as_setting(columns: Mapping[str, str]) -> str:
    def quoted(name: str) -> str:
        is_plain = re.fullmatch(r"\w[\w.]*", name) and yaml.safe_load(name) == name
        return name if is_plain else json.dumps(name, ensure_ascii=False)

    pairs = ", ".join(f"{ours}: {quoted(theirs)}" for ours, theirs in columns.items())
    return f"set `columns: {{{pairs}}}`, as with --set {shlex.quote(f'columns={{{pairs}}}')}."


def _header_advice(sample: Sample) -> str | None:
    guessed = {name: ours for ours, name in sample.guess(["created_at", "text", "user_id"]).items()}
    if not {*guessed.values()} >= {"created_at", "text", "user_id"}:
        return None
    authors = sample.columns[next(name for name in guessed if guessed[name] == "user_id")]
    for name, cells in sample.columns.items():
        is_handle = share(cells, r"^@?\pL[\w.]*$") > 0.9
        if is_handle and name not in guessed and cells.n_unique() == authors.n_unique():
            guessed[name] = "username"
            break
    names = [guessed.get(name, f"column_{place}") for place, name in enumerate(sample.header, 1)]
    return f"Add a first row that names the columns. By their values, it is `{','.join(names)}`."


def _score(ours: str, name: str, cells: pl.Series) -> float:
    """How well a column's values and name fit one of ours. Zero rules it out."""
    filled = cells.drop_nulls()
    is_sparse = len(filled) <= (0.5 if ours == "text" else 0.95) * len(cells)
    if is_sparse or re.search(_AGAINST.get(ours, "^$"), name):
        return 0
    is_named = _is_named(ours, name)
    fit = {"text": _as_text, "created_at": _as_time, "id": _as_id, "user_id": _as_user}[ours]
    return (3 if is_named else 1) * fit(filled, filled.n_unique() / len(filled), is_named)


def _as_text(cells: pl.Series, variety: float, is_named: bool) -> float:
    length = int(cells.str.len_chars().clip(0, 200).sum()) / len(cells)
    if variety < 0.3 and not is_named:
        return 0
    return variety * length * share(cells, r"\pL.*\s.*\pL|[^\x00-\u2fff]{4}")


def _as_time(cells: pl.Series, variety: float, is_named: bool) -> float:
    times = read_times(cells, timezone="UTC", order="auto")
    is_read = times["created_at"].count() + times["unclear_zone"].count() > 0.9 * len(cells)
    # Ids and counts pass for times. A date alone has less variety than a whole time.
    is_number = share(cells, r"^[\d.]+$") > 0.5 and share(cells, r"^1\d{9}(\d{3})?(\.\d+)?$") < 1
    return variety * (is_read and (is_named or not is_number))


def _as_id(cells: pl.Series, variety: float, is_named: bool) -> float:
    is_unique = variety > 0.9 and _is_key(cells) and share(cells, r"\s") == 0
    return is_unique and (is_named or share(cells, r"\d{6}") > 0.9)


def _as_user(cells: pl.Series, variety: float, is_named: bool) -> float:
    is_count = share(cells, r"^-?[\d.]{1,4}$") > 0.9
    is_constant = cells.n_unique() < 3 and len(cells) > 10
    is_prose = share(cells, r"\s.*\s.*\s") > 0.2
    if (
        is_prose
        or not _is_key(cells)
        or (not is_named and (is_count or is_constant or variety == 1))
    ):
        return 0
    # An id outlives a handle, and a handle is unique where a display name is not.
    return 2 - share(cells, r"\s") + share(cells, r"^\d+$") / 2 - variety / 4


def _is_named(meaning: str, name: str) -> bool:
    return bool(re.search(_FOR[meaning], name))


def _is_key(cells: pl.Series) -> bool:
    """Whether the cells are neither times nor rounded numbers."""
    is_lost = values.is_rounded(pl.first()) | values.lost_digits(pl.first())
    is_time = share(cells, r"\d\d:\d\d|^\d+[-/]\d+[-/]\d+$") > 0.5
    return not is_time and not cells.to_frame().select(is_lost.any()).item()
