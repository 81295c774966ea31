"""Every reader, from the file to checked posts in Parquet, against what researchers use today.

pandas only loads the file, and for the plain format reads its times. We also map and check it.
"""

import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
import polars as pl
import pymongo

from benchmarks.builds import INTERFACES, run
from benchmarks.harness import DATA, ROOT, Row, timed
from benchmarks.mongod import mongod
from content_market.readers.ingest import read_input
from content_market.readers.opening import zstd
from content_market.settings import Settings

# twarc-csv needs pandas below 3, so it has an environment of its own.
TWARC_PYTHON = Path(os.environ.get("TWARC_PYTHON", ROOT / ".venv" / "twarc" / "bin" / "python"))
TWARC = """
import sys, time
from csv_writer import CSVConverter
started = time.perf_counter()
with open(sys.argv[1]) as lines, open(sys.argv[2], "w") as table:
    CSVConverter(lines, table, hide_progress=True).process()
print(time.perf_counter() - started)
"""
# In a process of its own, so that the peak is this job's. It ends in a table, as a build does.
LOAD = """
import re, sys, duckdb
from content_market.readers.ingest import read_input, staged
from content_market.settings import Settings
settings = Settings(input=sys.argv[1], output=sys.argv[2])
read_input(settings)
staged(duckdb.connect(settings.output / "big.duckdb"), settings, "posts").create("posts")
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""

TWARC_SAMPLES = {"twarc pages": "twitter-v2/2sets.jsonl", "twarc flat": "twitter-v2/flat.jsonl"}
JSON_SAMPLES = {
    "Twitter v1.1": "twitter-v1/500-sample.jsonl.gz",
    "X archive": "x-archive/tweets.js.gz",
    "Zeeschuimer": "zeeschuimer/*.ndjson",
    "Bluesky": "bluesky/bluesky-posts.json",
    "Jetstream": "bluesky/bluesky-firehose-posts.json",
    "Mastodon": "mastodon/account_statuses.json",
    "mongoexport": "mongo/dirty_2.json",
}
CSV_SAMPLES = {"twarc-csv's CSV": "twarc-csv/noflat.csv", "rtweet's CSV": "rtweet-csv/tweets.csv"}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, command in INTERFACES.items():
            built = run(command(folder / "market", input=DATA / "formats", analyses="events"))
            yield Row(f"{name}, `events`", "a folder of every format's samples", built.seconds)
        _read(folder, DATA / "formats")  # Loads what is loaded on first use.
        yield from _twarc(folder)
        yield from _samples(folder)
        yield from _plain(folder)
        yield from _reddit(folder)
        yield from _live(folder)
        yield from _two_gigabytes(folder)


def _twarc(folder: Path) -> Iterator[Row]:
    for job, sample in TWARC_SAMPLES.items():
        for megabytes in (20, 200):
            path = _repeated(folder / "posts.jsonl", _lines(sample), megabytes)
            command = [TWARC_PYTHON, "-Wignore", "-c", TWARC, path, folder / "twarc.csv"]
            seconds = float(subprocess.check_output(list(map(str, command))))
            yield Row(job, _size(path), _read(folder, path), "twarc-csv", seconds)


def _samples(folder: Path) -> Iterator[Row]:
    for job, sample in JSON_SAMPLES.items():
        path = _repeated(folder / "posts.jsonl", _lines(sample), 50)
        yield _row(job, folder, path, partial(pd.read_json, path, lines=True))
    for job, sample in CSV_SAMPLES.items():
        header, rows = (DATA / "formats" / sample).read_text().split("\n", 1)
        path = _repeated(folder / "posts.csv", rows, 50, header + "\n")
        yield _row(job, folder, path, partial(pd.read_csv, path, dtype=str))


def _plain(folder: Path) -> Iterator[Row]:
    def with_times(load: Callable[[Path], pd.DataFrame], path: Path) -> None:
        pd.to_datetime(load(path)["created_at"], utc=True, format="ISO8601")

    formats: dict[str, tuple[Callable, Callable, tuple[int, ...]]] = {
        "csv": (pl.DataFrame.write_csv, partial(pd.read_csv, dtype=str), (50_000, 500_000)),
        "parquet": (pl.DataFrame.write_parquet, pd.read_parquet, (50_000, 500_000)),
        "jsonl": (
            pl.DataFrame.write_ndjson,
            partial(pd.read_json, lines=True, dtype=False, convert_dates=False),
            (50_000, 500_000),
        ),
        "xlsx": (_write_xlsx, partial(pd.read_excel, dtype=str), (20_000,)),
    }
    for suffix, (write, load, sizes) in formats.items():
        for size in sizes:
            path = folder / f"posts.{suffix}"
            write(_congress(size), path)
            peer = partial(with_times, load, path)
            yield _row(f"plain {suffix}", folder, path, peer, f"{size:,} posts")


def _reddit(folder: Path) -> Iterator[Row]:
    """Congress's texts as the comments of a dump, which has some 50 fields that nobody needs."""
    comments = _congress(200_000).select(
        "id",
        *(pl.lit(False).alias(f"field_{number}") for number in range(50)),
        author="user_id",
        body="text",
        created_utc=pl.col("created_at").str.to_datetime("%+").dt.epoch("s"),
        parent_id="t1_" + pl.col("id").shift(),
        subreddit=pl.lit("politics"),
    )
    path = folder / "comments.zst"
    path.write_bytes(zstd.compress(comments.write_ndjson().encode()))
    peer = partial(pd.read_json, io.BytesIO(zstd.decompress(path.read_bytes())), lines=True)
    yield _row("Reddit", folder, path, peer, f"{comments.height:,} comments")


def _live(folder: Path) -> Iterator[Row]:
    if not shutil.which("mongod"):
        return
    (folder / "mongod").mkdir()
    client: pymongo.MongoClient
    with mongod(folder / "mongod") as port, pymongo.MongoClient("127.0.0.1", port) as client:
        posts = _congress(100_000).with_columns(pl.col("created_at").str.to_datetime("%+"))
        collection: pymongo.collection.Collection = client.study.original_tweets
        collection.insert_many(posts.to_dicts())
        peer_seconds, _ = timed(lambda: pd.DataFrame(list(collection.find())))
        seconds = _read(folder, f"mongodb://127.0.0.1:{port}/study")
    yield Row("live MongoDB", "100,000 posts", seconds, "pymongo and pandas", peer_seconds)


def _two_gigabytes(folder: Path) -> Iterator[Row]:
    header, rows = _congress(100_000).write_csv().split("\n", 1)
    for job, name, text, top in [
        ("Twitter v1.1", "big.jsonl", _lines(JSON_SAMPLES["Twitter v1.1"]), ""),
        ("plain csv", "big.csv", rows, header + "\n"),
    ]:
        path = _repeated(folder / name, text, 2_000, top, has_new_ids=False)
        command = [sys.executable, "-c", LOAD, str(path), str(folder / name.replace(".", "_"))]
        seconds, printed = timed(partial(subprocess.check_output, command))
        note = f"into DuckDB; peak memory {int(printed.split()[-1]) / 1e6:.2f} GB"
        yield Row(job, _size(path), seconds, note=note)
        inspected = run([sys.executable, "-m", "content_market", "inspect", str(path)])
        yield Row(f"`inspect`, {job}", _size(path), inspected.seconds)
        path.unlink()


def _row(job: str, folder: Path, path: Path, peer: Callable[[], object], size: str = "") -> Row:
    return Row(job, size or _size(path), _read(folder, path), "pandas", timed(peer)[0])


def _read(folder: Path, place: Path | str) -> float:
    return timed(partial(read_input, Settings(input=str(place), output=folder / "output")))[0]


def _size(path: Path) -> str:
    return f"{path.stat().st_size / 1e6:,.0f} MB"


def _congress(size: int) -> pl.DataFrame:
    posts = pl.read_parquet(DATA / "congress-2020" / "posts.parquet")
    return pl.concat([posts] * (size // posts.height + 1)).head(size)


def _write_xlsx(posts: pl.DataFrame, path: Path) -> None:
    posts.to_pandas().to_excel(path, index=False, engine="openpyxl")


def _lines(sample: str) -> str:
    """A sample as JSON Lines."""
    path = next((DATA / "formats").glob(sample))
    text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    if text.startswith("{"):
        return text.rstrip() + "\n"
    return "".join(json.dumps(record) + "\n" for record in json.loads(text[text.index("[") :]))


def _repeated(
    path: Path, text: str, megabytes: int, top: str = "", *, has_new_ids: bool = True
) -> Path:
    """Write `text` until the file has that size. twarc-csv would skip a post that it has seen."""
    pieces = re.split(r'(?<="1\d{14})\d{3}(?=\d")', text) if has_new_ids else [text]
    with path.open("w") as stream:
        stream.write(top)
        for copy in range(-(-megabytes * 10**6 // len(text.encode()))):
            stream.write(f"{copy % 1000:03}".join(pieces))
    return path
