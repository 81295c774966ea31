"""A watchlist: the words, accounts and places of one kind of local incident."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Self

import polars as pl
import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from content_market.common.errors import UserError
from content_market.readers.tables import read_lines
from content_market.settings.types import Names, Width, as_list

_MOST_BYTES = 1_000_000

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


def folded(text: pl.Expr) -> pl.Expr:
    """Words without case, accents or punctuation, with a space before and after each."""
    plain = text.str.normalize("NFKD").str.replace_all(r"[\x{300}-\x{36F}]", "")
    words = plain.str.to_lowercase().str.replace_all(r"[^\p{L}\p{M}\p{N}]+", " ")
    return " " + words.str.strip_chars() + " "


def _one_kind(keywords: Any) -> Any:
    return keywords if isinstance(keywords, dict) else {"incident": keywords}


def _without_nicknames(places: Any) -> Any:
    return places if isinstance(places, dict) else {str(place): [] for place in as_list(places)}


class Box(BaseModel):
    model_config = ConfigDict(extra="forbid")

    south: Latitude
    west: Longitude
    north: Latitude
    east: Longitude

    @model_validator(mode="after")
    def _upright(self) -> Self:
        if self.south >= self.north or self.west >= self.east:
            raise ValueError("south must be less than north, and west less than east")
        return self


class Watchlist(BaseModel):
    """See docs/events.md."""

    model_config = ConfigDict(extra="forbid")

    name: str
    keywords: Annotated[dict[str, Names], BeforeValidator(_one_kind)] = {}
    accounts: Names = []
    official_accounts: Names = []
    places: Annotated[dict[str, Names], BeforeValidator(_without_nicknames)] = {}
    bounding_box: Box | None = None
    maturing_window: Width = timedelta(minutes=30)
    official_window: Width = timedelta(hours=3)
    radius_meters: float = Field(500, gt=0)

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if not (self.keywords or self.accounts):
            raise ValueError("add `keywords` or `accounts`, which say that a post is a report")
        if not (self.places or self.bounding_box):
            raise ValueError("add `places` or `bounding_box`, which say where an incident is")
        spellings(self.keywords)
        spellings(self.places)
        return self


def spellings(variants: dict[str, list[str]]) -> dict[str, str]:
    """Each folded spelling, also run together as in a hashtag, with the name that it stands for."""
    pairs = [(name, each) for name, others in variants.items() for each in (name, *others)]
    frame = pl.DataFrame(pairs, {"name": pl.String, "spelling": pl.String}, orient="row")
    found: dict[str, str] = {}
    for name, spelling, key in frame.with_columns(key=folded(pl.col("spelling"))).iter_rows():
        if not key.strip():
            raise ValueError(f"{spelling!r}, under {name!r}, has no letters or digits")
        if found.setdefault(key, name) != name:
            raise ValueError(f"{spelling!r} stands for both {found[key]!r} and {name!r}: keep one")
    return {f" {key.replace(' ', '')} ": name for key, name in found.items()} | found


class _Loader(yaml.BaseLoader):
    """Every value stays text, so that `no` and `007` can be names, and no entry is lost."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value in seen:
                raise yaml.MarkedYAMLError(None, None, f"{key.value!r} comes twice", key.start_mark)
            seen.add(key.value if isinstance(key.value, str) else None)
        return super().construct_mapping(node, deep)


def read_watchlists(paths: Sequence[Path]) -> list[Watchlist]:
    watchlists = [_read(path) for path in paths]
    names = [watchlist.name for watchlist in watchlists]
    for path, name in zip(paths, names, strict=True):
        if names.count(name) > 1:
            raise UserError(f"{path} shares the name {name!r} with another. Give each a `name`.")
    return watchlists


def _read(path: Path) -> Watchlist:
    if path.stat().st_size > _MOST_BYTES:
        raise UserError(f"{path} is past the limit of {_MOST_BYTES:,} bytes. Split the watchlist.")
    entries = f"A watchlist's entries are: {', '.join(Watchlist.model_fields)}."
    try:
        content = yaml.load("\n".join(read_lines(path)), _Loader)
    except yaml.YAMLError as error:
        raise UserError(
            f"{path} is not valid YAML: {str(error).replace('<unicode string>', path.name)}\n"
            "Indent with spaces, and put quotes around names that start with @ or #."
        ) from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply. {entries}") from None
    if not isinstance(content, dict):
        raise UserError(f"{path} is not a watchlist in YAML. {entries}")
    given = {key.lower(): value for key, value in content.items() if value != ""}
    try:
        return Watchlist.model_validate({"name": path.stem} | given)
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f", under `{part}`" for part in problem["loc"] if isinstance(part, str))
        complaint = problem["msg"].removeprefix("Value error, ")
        raise UserError(f"{path}{place}: {complaint}. {entries}") from None
