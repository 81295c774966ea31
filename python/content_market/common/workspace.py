"""The private `.work` folder: one build at a time, and nothing trusted that an earlier one left."""

import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile

import duckdb
from filelock import BaseFileLock, FileLock, Timeout

from content_market.common.errors import UserError

DATABASE, LOCK, DBT, VECTORS = "work.duckdb", "build.lock", "dbt", "vectors"
# What is published beside that folder. Only some builds write the exports.
MARKET, REPORT = "market.duckdb", "report.html"
LEAD_TABLES = "lead_tables.duckdb"
EXPORTS = ("event_clusters.csv", "encoder.tweet2vec", LEAD_TABLES)


def claim(work: Path) -> BaseFileLock:
    """Lock the output folder. The system frees the lock when the process ends, however it ends."""
    lock = FileLock(work / LOCK, thread_local=False)
    try:
        work.mkdir(parents=True, exist_ok=True)
        for folder in (work.parent, work):
            TemporaryFile(dir=folder).close()
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(
            f"Another build is writing to {work.parent}. Wait for it to end, "
            "or choose another `output`."
        ) from None
    except OSError as error:
        raise UserError(
            f"The `output` folder {work.parent} cannot be written to: {error.strerror}. "
            "Choose another, or give yourself permission to write there."
        ) from None
    return lock


def reset_database(work: Path, *, keeps_sound_one: bool) -> None:
    """Remove the working database, with its log and its spilled data."""
    if keeps_sound_one and _opens(work / DATABASE):
        return
    for path in work.glob(f"{DATABASE}*"):
        remove(path)


def sweep(folder: Path, *, keep: Collection[str]) -> None:
    """Remove everything from a folder but the names in `keep`."""
    for path in folder.glob("*"):
        if path.name not in keep:
            remove(path)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _opens(database: Path) -> bool:
    try:
        with duckdb.connect(database) as connection:
            connection.execute("from duckdb_tables()").fetchall()
    except duckdb.Error:
        return False
    return True
