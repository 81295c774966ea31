"""Streams every source of the input into Parquet in the work folder, in the plain format."""

import glob
import hashlib
import itertools
import os
import re
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

import duckdb
import polars as pl

from content_market.common.progress import progress_bar
from content_market.readers import limits
from content_market.readers.advice import Sample, with_advice
from content_market.readers.columns import PostLayout, plain, post_layout
from content_market.readers.completing import completed
from content_market.readers.documents import flat_columns
from content_market.readers.formats import mapped
from content_market.readers.formats.mapping import Format, paths_in
from content_market.readers.formats.twitter import ARCHIVE
from content_market.readers.kinds import KIND_COLUMNS, POST_COLUMNS
from content_market.readers.members import read_members
from content_market.readers.names import HAS_NO_ID, HAS_REPLY_FIELD, RECORD, SOURCE, MissingColumns
from content_market.readers.opening import open_raw
from content_market.readers.posts import checked
from content_market.readers.review import review
from content_market.readers.sources import Source, file_sources
from content_market.readers.tables import table_batches
from content_market.readers.x_archive import completed_from_archive
from content_market.settings import Settings
from content_market.settings.input import is_mongo_url

Item = TypeVar("Item")
Result = TypeVar("Result")

_FILES = pl.Schema(
    {
        **dict.fromkeys(["source", "content", "format"], pl.String),
        "bytes": pl.Int64,
        **dict.fromkeys(["checksum", "note"], pl.String),
    }
)


def read_input(settings: Settings) -> pl.DataFrame:
    """Stage the posts, users and follows, and return a row for each file or collection."""
    with _sources(settings) as sources, ThreadPoolExecutor(1) as thread:
        try:
            summed = thread.submit(_add_checksums, sources)
            _stage(sources, settings, size=None)
            summed.result()
        finally:
            # A change is also the cause of any other fault that was met.
            for source in sources:
                if source.content != "skipped":
                    source.check_unchanged()
    return pl.DataFrame(list(map(_file_row, sources)), schema=_FILES, orient="row")


def read_start(settings: Settings) -> list[Source]:
    """Stage only as much as is read in a moment: the start of each of a few sources."""
    with _sources(settings) as sources:
        posts = [source for source in sources if source.content == "posts"]
        seen = posts[:: -(-len(posts) // limits.GLANCE_SOURCES) or 1]
        for source in posts:
            if not any(source is other for other in seen):
                source.content, source.is_whole = "unseen", False
        # Small files leave their share to the large ones.
        sizes = sorted(source.size or limits.GLANCE_BYTES for source in seen)
        shares = (
            (limits.GLANCE_BYTES - sum(sizes[:n])) // (len(seen) - n) for n in range(len(seen))
        )
        _stage(sources, settings, size=max(shares, default=1))
    return sources


def _stage(sources: Sequence[Source], settings: Settings, size: int | None) -> None:
    folder = _folder(settings)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    users, follows = read_members(sources, settings)
    users.write_parquet(folder / "users.parquet")
    follows.write_parquet(folder / "follows.parquet")
    layout = post_layout(settings.columns)
    _stage_posts(sources, layout, settings, size, mastodon_by_address=False)
    if _spans_mastodon_servers(_scanned(folder)):
        _stage_posts(sources, layout, settings, size, mastodon_by_address=True)
    if (posts := completed(_scanned(folder))) is not None:
        posts.sink_parquet(folder / "completed", compression="lz4")
        _remove_posts(folder)
        (folder / "completed").rename(folder / "posts-completed.parquet")
    review(_scanned(folder), sources, layout, settings).write_parquet(folder / "sources.parquet")


def staged(
    session: duckdb.DuckDBPyConnection, settings: Settings, content: str
) -> duckdb.DuckDBPyRelation:
    """The `posts`, `users` or `follows` that `read_input` staged."""

    def read(pattern: str) -> duckdb.DuckDBPyRelation:
        # DuckDB reads every path as a glob, and a folder such as a=b as a column.
        paths = [glob.escape(str(path)) for path in sorted(_folder(settings).glob(pattern))]
        return session.read_parquet(paths, hive_partitioning=False)

    if content != "posts":
        return read(f"{content}.parquet")
    posts, sources = read("posts-*").set_alias("posts"), read("sources.*").set_alias("sources")
    return posts.join(sources, "source").select(KIND_COLUMNS).select(POST_COLUMNS)


def _folder(settings: Settings) -> Path:
    return settings.work_folder.absolute() / "input"


def _sources(settings: Settings) -> AbstractContextManager[list[Source]]:
    if not is_mongo_url(str(settings.input)):
        return nullcontext(file_sources(settings))
    from content_market.readers.mongo import collection_sources

    return collection_sources(settings)


def _scanned(folder: Path) -> pl.LazyFrame:
    return pl.scan_parquet(sorted(folder.glob("posts-*")), glob=False)


def _remove_posts(folder: Path) -> None:
    for path in folder.glob("posts-*"):
        path.unlink()


def _stage_posts(
    sources: Sequence[Source],
    layout: PostLayout,
    settings: Settings,
    size: int | None,
    *,
    mastodon_by_address: bool,
) -> None:
    _remove_posts(_folder(settings))
    sources = [source for source in sources if source.content == "posts"]
    flags = dict.fromkeys([HAS_REPLY_FIELD, HAS_NO_ID], pl.Boolean)
    frames = itertools.chain(
        [pl.DataFrame(schema={SOURCE: pl.String, RECORD: pl.Int64, **flags})],
        *(_table_posts(source, layout, settings, size) for source in sources if not source.records),
        _json_posts(sources, layout, size, mastodon_by_address),
    )

    def write(numbered: tuple[int, pl.DataFrame]) -> int:
        number, frame = numbered
        path = _folder(settings) / f"posts-{number:06}.parquet"
        checked(frame, settings).write_parquet(path, compression="lz4", statistics=False)
        return frame.height

    with progress_bar("Reading", total=None, unit="posts") as bar:
        for count in _in_threads(write, enumerate(_pooled(frames))):
            bar.update(count)


def _table_posts(
    source: Source, layout: PostLayout, settings: Settings, size: int | None
) -> Iterator[pl.DataFrame]:
    batches = table_batches(Path(source.place), layout, settings.encoding, size)
    unfit: set[str] = set()
    try:
        for frame in _start(batches, source, size):
            posts, origins = plain(source.note_header(frame), layout, str(source.format), unfit)
            source.origins = origins | source.origins
            yield posts.with_columns(pl.lit(source.name).alias(SOURCE))
    except MissingColumns as error:
        error = with_advice(error, Sample(source, layout, settings.encoding))
        if not (error.is_stray and source.may_be_stray):
            raise error from None
        source.skip(error.as_note)


def _json_posts(
    sources: Sequence[Source], layout: PostLayout, size: int | None, mastodon_by_address: bool
) -> Iterator[pl.DataFrame]:
    by_name = {source.name: source for source in sources}

    def to_plain(records: pl.DataFrame) -> Iterator[pl.DataFrame]:
        for known, frame in mapped(records, mastodon_by_address=mastodon_by_address):
            if known:
                origins = _origins(known)
                for name in frame[SOURCE].unique():
                    by_name[name].origins = origins | by_name[name].origins
            if known and known is not ARCHIVE:
                yield frame
                continue
            for (name,), rows in frame.group_by(SOURCE, maintain_order=True):
                source = by_name[name]
                if known:
                    yield completed_from_archive(rows, source)
                    continue
                flat = source.note_header(flat_columns(rows, layout.wanted))
                posts, origins = plain(
                    flat, layout, "mongoexport" if "_id" in flat else "json", set()
                )
                source.origins = origins | source.origins
                yield posts

    batches = (
        batch
        for source in sources
        if source.records
        for batch in _start(source.records(size), source, size)
    )
    for frames in _in_threads(lambda records: list(to_plain(records)), _pooled(batches)):
        yield from frames


def _origins(known: Format) -> dict[str, list[str]]:
    return {
        ours: list(dict.fromkeys(re.sub(r"\[\d+\]", "[]", path) for path in paths_in(sql)))
        for ours, sql in known.columns.items()
    }


def _start(
    batches: Iterable[pl.DataFrame], source: Source, size: int | None
) -> Iterator[pl.DataFrame]:
    """All the batches, or with a `size` those that hold about that many bytes."""
    done = 0.0
    for frame in batches:
        if size and done > size / 2 and frame.height:
            source.is_whole = False
            return
        done += frame.estimated_size() if size else 0
        yield frame


def _spans_mastodon_servers(posts: pl.LazyFrame) -> bool:
    """Whether the API's numeric ids could clash, or name a post that is also in an outbox."""
    found = (
        posts.filter(pl.col("format").str.starts_with("mastodon"), pl.col("problem").is_null())
        .select("format", "server", "user_id", "username")
        .unique()
        .collect(engine="streaming")
    )
    # One server gives each account one number, and each number to one account.
    accounts = found.filter(format="mastodon").select("user_id", "username").unique()
    return (
        found["server"].drop_nulls().n_unique() > 1
        or found["format"].n_unique() > 1
        or any(cells.is_duplicated().any() for cells in accounts)
    )


def _pooled(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Join small frames into batches, so that thousands of small files cost no more than one."""
    pool, size = [], 0.0
    for frame in frames:
        pool.append(frame)
        size += frame.estimated_size()
        if size > limits.BATCH_BYTES / 2 or len(pool) == 1000:
            yield pl.concat(pool, how="diagonal", rechunk=True)
            pool, size = [], 0
    if pool:
        yield pl.concat(pool, how="diagonal", rechunk=True)


def _in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, a few items ahead. `Executor.map` would take in the whole input at once."""
    workers = min(os.cpu_count() or 1, limits.BATCHES_AT_ONCE)
    with ThreadPoolExecutor(workers) as threads:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(threads.submit(function, item))
            if len(running) > workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _add_checksums(sources: Sequence[Source]) -> None:
    for source in sources:
        if source.path and source.content != "skipped":
            with open_raw(source.path) as stream:
                source.checksum = hashlib.file_digest(stream, "sha256").hexdigest()


def _file_row(source: Source) -> tuple:
    checksum = None if source.content == "skipped" else source.checksum
    content = "users" if source.content == "profiles" else source.content
    return source.name, content, source.format, source.size, checksum, source.note
