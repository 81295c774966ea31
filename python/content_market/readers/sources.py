"""Finds the files that `input` names, and what each one holds."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.common.workspace import EXPORTS, MARKET, REPORT
from content_market.readers.documents import json_records
from content_market.readers.opening import container, first_characters, suffix
from content_market.readers.unread import unread_format
from content_market.settings import Settings

_ARCHIVED_POSTS = re.compile(r"\s*window\.YTD\.(tweets?|community_tweet)\.")
_LONG_TEXTS = re.compile(r"\s*window\.YTD\.note_tweet\.")
_RESULTS = {".work", MARKET, f"{MARKET}.wal", REPORT, *EXPORTS}


@dataclass
class Source:
    """A file or collection. Reading it fills in what is not known beforehand."""

    name: str
    content: str  # posts, users, profiles, follows or skipped
    path: Path | None = None
    # For JSON and collections. It may be given the bytes in a batch.
    records: Callable[..., Iterator[pl.DataFrame]] | None = None
    may_be_stray: bool = False
    format: str | None = None
    size: int | None = None
    checksum: str | None = None
    note: str | None = None
    header: dict[str, None] = field(default_factory=dict)  # Its columns, in order.
    origins: dict[str, list[str]] = field(default_factory=dict)  # Its columns for each of ours.
    is_whole: bool = True  # Whether it was read to its end.
    stamp: tuple[int, ...] | None = None  # Its file's size, time and identity, before reading.

    @property
    def place(self) -> str:
        """How a message names it."""
        return str(self.path or f"Collection {self.name}")

    def note_header(self, frame: pl.DataFrame) -> pl.DataFrame:
        self.header.update(dict.fromkeys(name for name in frame.columns if " " not in name))
        return frame

    def remark(self, sentence: str) -> None:
        self.note = f"{self.note} {sentence}" if self.note else sentence

    def check_unchanged(self) -> None:
        if self.path and self.stamp and self.stamp != _stamp(self.path):
            raise UserError(
                f"{self.path} changed while it was being read. Wait until it has been written, "
                "or build from a copy."
            )

    def skip(self, why: str) -> "Source":
        self.content, self.note, self.format = "skipped", why, None
        return self


def content_of(name: str, settings: Settings) -> str:
    """What a file or collection holds, by its name."""
    contents = {
        **dict.fromkeys(map(str.lower, settings.profile_collections), "profiles"),
        **dict.fromkeys(map(str.lower, settings.user_collections), "users"),
        "users": "users",
        "follows": "follows",
    }
    return contents.get(name.lower(), "posts")


def file_sources(settings: Settings) -> list[Source]:
    """Every file under `input`, with the users and follows files beside a file or glob."""
    given = Path(str(settings.input)).expanduser().absolute()
    matches = [given]
    if not given.exists():
        # Relative to where we stand, whose own name may hold characters such as `[`.
        names = glob.glob(str(Path(str(settings.input)).expanduser()), recursive=True)  # noqa: PTH207
        matches = [Path(name).absolute() for name in names]
    if not matches:
        raise UserError(f"There is no file or folder at {given}. Check the `input` setting.")
    folders = {match if match.is_dir() else match.parent for match in matches}
    root = Path(os.path.commonpath(folders))
    beside = [
        path
        for folder in folders
        for path in folder.glob("*.*")
        if content_of(_base_name(path), settings) != "posts" and path.is_file()
    ]
    found = {
        path: why
        for match in [*matches, *beside]
        for path, why in _walk(match, root, settings, given)
    }
    sources = []
    for path, why in sorted(found.items()):
        name = path.relative_to(root).as_posix().encode(errors="replace").decode()
        # Spark and Dask write a table as a folder of parts.
        table = path.parent if path.parent.suffix in (".parquet", ".csv") else path
        content = content_of(_base_name(table), settings)
        source = Source(name, content, path, may_be_stray=path != given)
        sources.append(source.skip(why) if why else _opened(source, path))
    return sources


def _walk(
    path: Path, root: Path, settings: Settings, given: Path
) -> Iterator[tuple[Path, str | None]]:
    """Each file, with any reason to skip it. What this build itself writes is no input."""
    real, output = path.resolve(), settings.output.resolve()
    if path != given:
        # The demo is itself in the output folder, and so is input that shares that folder.
        if _is_result(path, output) or any(
            real.is_relative_to(own) and not root.resolve().is_relative_to(own)
            for own in (output, output / ".work")
        ):
            return
        if why := _why_not_input(path, settings):
            yield path, why
            return
    if not path.is_dir():
        yield path, None
        return
    try:
        children = list(path.iterdir())
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    for child in children:
        yield from _walk(child, root, settings, given)


def _is_result(path: Path, output: Path) -> bool:
    """Whether this build or an earlier one wrote it, in a folder that holds input too."""
    if (path / "run_info.csv").is_file():  # A folder that `share` wrote.
        return True
    if (path / "versions.json").is_file() and (path / "design").is_dir():  # Or `package`.
        return True
    is_beside_results = path.parent.resolve() == output or (path.parent / ".work").is_dir()
    return path.name in _RESULTS and is_beside_results


def _why_not_input(path: Path, settings: Settings) -> str | None:
    if path.name.startswith((".", "~$", "__MACOSX")):
        return "hidden"
    for name, value in settings:
        named = [
            item
            for item in (value if isinstance(value, list) else [value])
            if isinstance(item, Path)
        ]
        if name != "output" and any(item.resolve() == path.resolve() for item in named):
            return f"named by the setting `{name}`"
    if not path.is_dir():
        return None if path.is_file() or path.is_symlink() else "not a regular file"
    if path.resolve() in (parent.resolve() for parent in path.parents):
        return "a link to a folder above it"
    return "the output of another build" if (path / ".work").is_dir() else None


def _opened(source: Source, path: Path) -> Source:
    if advice := unread_format(suffix(path)):
        return source.skip(advice)
    source.stamp = _stamp(path)
    source.format = container(path)
    if source.format is None and source.may_be_stray and suffix(path) != ".txt":
        return source.skip("not a format that can be read")
    source.format = source.format or "csv"
    source.size = source.stamp[0]
    if source.size == 0:
        return source.skip("empty")
    if source.format == "json":
        start = first_characters(path)
        if _LONG_TEXTS.match(start):
            return source.skip("the long texts of an X archive, which are given to its posts")
        if start.lstrip().startswith("window.YTD") and not _ARCHIVED_POSTS.match(start):
            return source.skip("a part of an X archive that holds no posts")
        source.records = partial(json_records, path, source.name)
    return source


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except OSError:
        return (-1,)
    return found.st_size, found.st_mtime_ns, found.st_ino


def _base_name(path: Path) -> str:
    return path.name.split(".")[0]
