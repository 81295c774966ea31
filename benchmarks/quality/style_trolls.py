"""The figures in docs/troll_style.md: python -m benchmarks.quality.style_trolls [CHECK ...]"""

import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from benchmarks.harness import DATA
from benchmarks.quality.style_data import authors, trolls

from content_market.common.markup import RETWEET_PREFIX
from content_market.style.cleaning import LINK, without_artefacts
from content_market.style.troll_labels import usable_examples
from content_market.style.troll_models import METHODS
from content_market.style.troll_training import gather_examples, train_on_labels

NO_POSTS = pl.DataFrame(
    schema=dict.fromkeys(["post_id", "user_id", "username", "text"], pl.String)
    | {"key": pl.UInt64, "fold": pl.Int32}
)
# Stand-ins that survive cleaning, to measure what the cleaning takes away.
_MARKS = {r"^'@": "QQQ @", "\ufffd": " ZZZ ", "\ufe0f": " VVV ", "…": " EEE "}


def is_called_troll(model: str, labels: pl.DataFrame, texts: pl.Series) -> np.ndarray:
    """What a build gives as `labels_only_score` above 0.5, without the adapted models."""
    method = METHODS[model]
    examples = gather_examples(method, usable_examples(labels, 0), NO_POSTS, 0)
    scorer, _ = train_on_labels(method, examples, is_used=True, seed=0)
    cleaned = pl.select(without_artefacts(pl.lit(texts))).to_series()
    margins = scorer.models[0].margins(examples.vocabulary.count(method.prepare(cleaned)))
    return scorer.to_score(margins) > 0.5


def _accuracy(name: str, model: str, train: pl.DataFrame, test: pl.DataFrame) -> None:
    is_right = test.with_columns(
        right=is_called_troll(model, train, test["text"]) == test["is_troll"].to_numpy()
    )
    shares = dict(is_right.group_by("corpus").agg(pl.mean("right")).iter_rows())
    balanced = (shares["ira"] + shares["sentiment140"]) / 2
    overall = is_right["right"].to_numpy().mean()
    print(f"{model}, {name}: all {overall:.4f}, Sentiment140 {balanced:.4f}")


def labels_only() -> None:
    train, test = trolls("train"), trolls("test")
    is_paired = pl.col("corpus").is_in(["ira", "sentiment140"])
    marked = pl.col("text")
    for mark, stand_in in _MARKS.items():
        marked = marked.str.replace_all(mark, stand_in)
    linkless = pl.col("text").str.replace_all(LINK, "")
    for model in METHODS:
        _accuracy("as built", model, train, test)
        _accuracy("artefacts kept", model, train.with_columns(marked), test.with_columns(marked))
    train, test = train.filter(is_paired), test.filter(is_paired)
    _accuracy("two corpora", "subject_blind", train, test)
    _accuracy(
        "no links", "subject_blind", train.with_columns(linkless), test.with_columns(linkless)
    )


def _mixed_in(name: str, model: str, community: pl.DataFrame) -> None:
    """Build with 30 of the test trolls' accounts, cut to 20 posts each, among the community."""
    turn = pl.int_range(pl.len()).shuffle(0).over("account")
    guests = trolls("test").filter("is_troll").filter(pl.len().over("account") >= 20, turn < 20)
    chosen = guests["account"].unique().sort().sample(30, seed=0)
    guests = guests.filter(pl.col("account").is_in(chosen.implode()))
    posts = pl.concat(
        [community, guests.select("text", user_id="troll:" + pl.col("account"))], how="diagonal"
    )
    with tempfile.TemporaryDirectory() as name_of_folder:
        folder = Path(name_of_folder)
        posts = posts.with_row_index("id").with_columns(created_at=pl.lit("2020-10-01T00:00Z"))
        posts.write_parquet(folder / "posts.parquet")
        labels = DATA / "trolls" / "train.parquet"
        settings = {"analyses": "troll_style", "troll_model": model, "troll_labels": labels}
        command = [sys.executable, "-m", "content_market", "build", str(folder / "posts.parquet")]
        command += [f"--output={folder / 'out'}", *(f"--set={k}={v}" for k, v in settings.items())]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with duckdb.connect(folder / "out" / "market.duckdb", read_only=True) as market:
            counts = """
                select user_id like 'troll:%' as is_troll, status, count(*) as accounts
                from fct_troll_accounts group by all order by all
            """
            print(name, model, market.sql(counts), market.sql("from rpt_troll_accuracy"), sep="\n")


def _congress() -> pl.DataFrame:
    posts = pl.read_parquet(DATA / "congress-2020" / "posts.parquet")
    is_own = pl.col("retweet_id").is_null() & pl.col("retweet_user_id").is_null()
    return posts.filter(is_own).select("user_id", "text")


def congress() -> None:
    _mixed_in("Congress", "characters", _congress())


def congress_subject_blind() -> None:
    _mixed_in("Congress", "subject_blind", _congress())


def public() -> None:
    posts = authors("train").filter(~pl.col("text").str.contains(RETWEET_PREFIX))
    _mixed_in("1,000 accounts of 2009", "characters", posts)


if __name__ == "__main__":
    checks = {f.__name__: f for f in (labels_only, congress, congress_subject_blind, public)}
    for check in sys.argv[1:] or checks:
        checks[check]()
