"""Opens a file, compressed or not, and says which kind of container it is."""

import bz2
import gzip
import io
import json
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, TextIO

from content_market.common.errors import UserError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Container = Literal["csv", "xlsx", "parquet", "json", "rds"]

_OPENERS: dict[str, Any] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Reddit's dumps are packed with a window of 2 GB, which a reader must allow.
    ".zst": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}
# R packs its files without saying so in their names.
_MAGIC = {b"\x1f\x8b": ".gz", b"BZ": ".bz2", b"\xfd7": ".xz", b"\x28\xb5": ".zst"}
_CONTAINERS: dict[str, Container] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "xlsx"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    ".rds": "rds",
}
_JSON_START = re.compile(r'\s*(window\.YTD\.|(\[\s*)?\{\s*")')


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in _OPENERS


def suffix(path: Path) -> str:
    """The extension under that of any compression: `.csv` for `posts.CSV.gz`."""
    return (Path(path.stem) if is_compressed(path) else path).suffix.lower()


def container(path: Path) -> Container | None:
    """Go by the extension. API dumps often have none, so other files may still be JSON."""
    if suffix(path) in _CONTAINERS:
        return _CONTAINERS[suffix(path)]
    return "json" if _JSON_START.match(first_characters(path)) else None


def first_characters(path: Path) -> str:
    with open_utf8(path, errors="replace", may_be_cut=True) as stream:
        return stream.read(256).decode(errors="replace")


@contextmanager
def open_raw(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes as they are stored. A fault while reading them names the file."""
    try:
        with path.open("rb") as stream:
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"{path} cannot be read: {cause}. Check the file.") from None


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes, decompressed."""
    with open_raw(path) as raw:
        packing = path.suffix.lower()
        opener = _OPENERS.get(_MAGIC.get(raw.peek(2)[:2], "") if packing == ".rds" else packing)
        with opener(raw, "rb") if opener else raw as stream:
            yield stream


@contextmanager
def open_utf8(
    path: Path, encoding: str | None = None, *, errors: str = "strict", may_be_cut: bool = False
) -> Iterator[io.BufferedReader]:
    """The file's text as UTF-8 bytes. It is Unicode, unless `encoding` names another encoding.

    A file that is UTF-8 already passes through unchecked, at full speed, for the caller to decode.
    """
    with open_bytes(path) as stream:
        encoding = encoding or json.detect_encoding(stream.read(4))
        stream.seek(0)
        if may_be_cut and is_compressed(path):
            stream = open_pieces(_up_to_cut(stream))
        if encoding != "utf-8":
            text = io.TextIOWrapper(stream, encoding, errors, newline="")
            stream = open_pieces(iter(lambda: text.read(1 << 16).encode(), b""))
        try:
            yield stream
        except UnicodeError:
            raise UserError(
                f"{path} is not {encoding} text. Save it as UTF-8 (in Excel, 'CSV UTF-8'). "
                "For the files of `input` you can set `encoding` instead, such as cp1252."
            ) from None


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, *, errors: str = "strict"
) -> Iterator[TextIO]:
    with open_utf8(path, encoding, errors=errors) as stream:
        yield io.TextIOWrapper(stream, "utf-8", errors, newline="")


def open_pieces(pieces: Iterator[bytes]) -> io.BufferedReader:
    """A stream of the bytes that an iterator gives."""
    return io.BufferedReader(_Pieces(filter(None, pieces)))


def _up_to_cut(stream: Any) -> Iterator[bytes]:
    """A compressed stream whose collector was killed ends where it was cut, on a cut line."""
    try:
        yield from iter(lambda: stream.read1(1 << 20), b"")
    except EOFError:
        yield b"{"


class _Pieces(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self.pieces, self.piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self.piece.readinto(buffer):
            return size
        self.piece = io.BytesIO(next(self.pieces, b""))
        return self.piece.readinto(buffer)
