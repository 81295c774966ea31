"""Congress from posts to verdicts: cold, beside a researcher's script, and then built again."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.builds import by_command, by_dbt, run, run_info, seconds_in
from benchmarks.harness import DATA, Row

CONGRESS = DATA / "congress-2020"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "input"), Path(scratch, "output")
        source.mkdir()
        shutil.copyfile(CONGRESS / "users.csv", source / "users.csv")
        posts = pl.read_parquet(CONGRESS / "posts.parquet").sort("created_at", "id")

        # The cold build lacks the latest hundredth of the posts, which the next one adds.
        earlier = posts.head(len(posts) * 100 // 101)
        earlier.write_parquet(source / "posts.parquet")
        size = f"{len(earlier):,} Congress posts"
        cold = run(by_dbt(output, input=source, analyses="market"))
        info = run_info(output)
        embedding = seconds_in("vectors", output)
        shape = [str(info[name]) for name in ("topics", "bucket", "lags")]
        peer = run([sys.executable, "-m", "benchmarks.researcher_script", str(source), *shape])
        yield Row(
            "cold `dbt build`, `analyses: [market]`",
            size,
            cold.seconds,
            "pandas, sentence-transformers, KMeans, statsmodels",
            peer.seconds,
            f"{cold.memory}; the peer's {peer.gigabytes:.1f} GB",
        )
        yield Row("of which embedding", size, embedding, note=f"{info['texts_embedded']:,} texts")
        for job, seconds in {
            "of which clustering": info["timings"]["int_topic_fit"],
            "of which stories, series, tests, controls and robustness": sum(
                seconds_in(folder, output) for folder in ("stories", "series", "leads", "structure")
            ),
        }.items():
            yield Row(job, size, seconds, note=f"{seconds / embedding:.0%} of the embedding")

        posts.write_parquet(source / "posts.parquet")
        size = f"{len(posts):,} Congress posts"
        for job, command in {
            "again, with 1% more posts": by_dbt(output, input=source, analyses="market"),
            "again, by the command, with `events` and `bucket: 1d`": by_command(
                output, input=source, bucket="1d"
            ),
        }.items():
            again = run(command)
            embedded = run_info(output)["texts_embedded"]
            note = (
                f"{again.seconds / cold.seconds:.0%} of the cold build; {embedded:,} texts embedded"
            )
            yield Row(job, size, again.seconds, note=f"{note}; {again.memory}")
        events = seconds_in("events", output)
        yield Row(
            "of which events", size, events, note=f"{events / cold.seconds:.0%} of the cold build"
        )
