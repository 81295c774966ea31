"""Tagging against TextBlob, and both kinds of training against scikit-learn."""

import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.builds import INTERFACES, run
from benchmarks.harness import DATA, Row, timed
from benchmarks.quality.style_data import authors, blended_authors, first_guesses, trolls
from benchmarks.quality.style_trolls import is_called_troll
from content_market.style.authorship import attribute
from content_market.style.cleaning import LINK, MENTION, without_artefacts
from content_market.style.tags import mask_subjects


def measure() -> Iterator[Row]:
    # A child inherits its parent's peak memory, so the builds come first.
    yield from _builds()
    attribute(blended_authors(3, 30), ["Loads the compiled code."])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        yield fresh_process.submit(_many_authors, 10_000, 330_000).result()
    yield from _tagging()
    yield from _troll_training()
    yield from _attribution()


def _builds() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        output, lines = Path(scratch, "output"), Path(scratch, "lines.txt")
        lines.write_text("\n".join(authors("test")["text"].head(1_000)), encoding="utf-8")
        files: dict[str, dict[str, Path]] = {
            "troll_style": {"troll_labels": DATA / "trolls" / "train.parquet"},
            "authorship": {"unattributed": lines},
        }
        for (name, command), analysis in zip(INTERFACES.items(), files, strict=True):
            posts = DATA / "congress-2020"
            built = run(command(output, input=posts, analyses=analysis, **files[analysis]))
            yield Row(f"{name}, `{analysis}`", "Congress", built.seconds, note=built.memory)


def _many_authors(count: int, posts: int) -> Row:
    corpus = blended_authors(count, posts + 1_000)
    seconds, _ = timed(partial(attribute, corpus.head(posts), corpus["text"][posts:].to_list()))
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
    size = f"{count:,} made-up authors, {posts:,} posts"
    return Row("train, calibrate and attribute", size, seconds, note=f"peak {peak:.1f} GB")


def _clean(texts: pl.Series) -> pl.Series:
    return pl.select(without_artefacts(pl.lit(texts))).to_series()


def _tagging() -> Iterator[Row]:
    from textblob.en.taggers import PatternTagger

    def ours(texts: pl.Series) -> None:
        mask_subjects(_clean(texts))

    def peer(texts: pl.Series) -> None:
        for text in texts:
            PatternTagger().tag(text)

    everything = trolls("train")["text"]
    ours(everything.head(10))  # Each side reads the lexicon once.
    peer(everything.head(10))
    for texts in (everything.head(10_000), everything):
        seconds, _ = timed(partial(ours, texts))
        peer_seconds, _ = timed(partial(peer, texts))
        note = f"{len(texts) / seconds:,.0f} posts a second; the peer only tags"
        size = f"{len(texts):,} posts"
        yield Row("clean, tag and mask", size, seconds, "TextBlob", peer_seconds, note)


def _troll_training() -> Iterator[Row]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    def masked(texts: pl.Series) -> list[str]:
        return _clean(texts).str.replace_all(LINK, "").str.replace_all(MENTION, "@").to_list()

    def peer(train: pl.DataFrame, texts: pl.Series) -> np.ndarray:
        ngrams = TfidfVectorizer(analyzer="char", ngram_range=(1, 5), lowercase=False, min_df=2)
        pipeline = make_pipeline(ngrams, LogisticRegression(C=10, solver="liblinear"))
        return pipeline.fit(masked(train["text"]), train["is_troll"]).predict(masked(texts))

    for share in (0.1, 1.0):
        train, test = (trolls(split).sample(fraction=share, seed=0) for split in ("train", "test"))
        seconds, ours = timed(partial(is_called_troll, "characters", train, test["text"]))
        peer_seconds, theirs = timed(partial(peer, train, test["text"]))
        right = [np.mean(called == test["is_troll"].to_numpy()) for called in (ours, theirs)]
        yield Row(
            "learn troll-like style and score",
            f"{train.height:,} labelled posts",
            seconds,
            "scikit-learn tf-idf and logistic regression",
            peer_seconds,
            f"accuracy {right[0]:.3f} against {right[1]:.3f}; ours also calibrates",
        )


def _attribution() -> Iterator[Row]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    def peer(train: pl.DataFrame, lines: list[str]) -> np.ndarray:
        tfidf = partial(TfidfVectorizer, min_df=2, sublinear_tf=True)
        ngrams = make_union(
            tfidf(ngram_range=(1, 2)), tfidf(analyzer="char", ngram_range=(2, 4), lowercase=False)
        )
        pipeline = make_pipeline(ngrams, LinearSVC(random_state=0))
        return pipeline.fit(train["text"].to_list(), train["user_id"].to_list()).predict(lines)

    for count in (200, 1_000):
        chosen = authors("train")["user_id"].unique().sort().head(count).implode()
        train, test = (
            authors(s).filter(pl.col("user_id").is_in(chosen)) for s in ("train", "test")
        )
        lines = test["text"].to_list()
        seconds, found = timed(partial(attribute, train, lines))
        peer_seconds, theirs = timed(partial(peer, train, lines))
        ours = first_guesses(found["guesses"], test["user_id"])["is_right"].to_numpy().mean()
        peers = np.mean(theirs == test["user_id"].to_numpy())
        yield Row(
            "train, calibrate and attribute",
            f"{count:,} authors, {train.height:,} posts",
            seconds,
            "scikit-learn n-grams and LinearSVC",
            peer_seconds,
            f"first guess {ours:.3f} against {peers:.3f}; the peer does not calibrate",
        )
