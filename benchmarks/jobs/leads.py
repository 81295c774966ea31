"""The tests of all twelve pairs in every topic, against a loop over statsmodels."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl
from statsmodels.tsa.stattools import grangercausalitytests

from benchmarks.harness import Row, timed
from benchmarks.quality.leads import BUCKET, LAGS, LEVEL, PAIRS, contest, simulated_posts
from content_market.leads.findings import topic_rows
from content_market.leads.lead import Timing
from content_market.leads.pair import DAY
from content_market.leads.textbook import textbook_p_values
from content_market.simulation import World

WORLDS = [World(days=182, topics=40), World(days=364, topics=200, steps_per_day=4)]


def measure() -> Iterator[Row]:
    _calibrated(simulated_posts(World(days=20, topics=3), seed=0))
    for world in WORLDS:
        posts, buckets = simulated_posts(world, seed=0), world.days * DAY // BUCKET
        size = f"{len(posts):,} posts, {world.topics} topics, {buckets:,} buckets, 12 pairs"
        counts = [tuple(contest(posts, pair).counts(world.topics, buckets)) for pair in PAIRS]

        seconds, ours = timed(partial(_textbook, counts, LAGS))
        loop_seconds, theirs = timed(partial(_textbook_loop, counts, LAGS))
        note = f"p-values within {np.abs(ours - theirs).max():.0e}"
        yield Row("textbook Granger tests", size, seconds, "statsmodels loop", loop_seconds, note)

        seconds, _ = timed(partial(_calibrated, posts))
        note = "ours starts from the posts, and adds each pair's pattern and hours"
        yield Row("calibrated tests", size, seconds, "statsmodels loop", loop_seconds, note)


def _textbook(counts: list[tuple[np.ndarray, ...]], lags: int) -> np.ndarray:
    return np.ravel([textbook_p_values(effect, cause[:, None], lags) for cause, effect in counts])


def _textbook_loop(counts: list[tuple[np.ndarray, ...]], lags: int) -> np.ndarray:
    return np.array(
        [
            grangercausalitytests(np.column_stack([effect, cause]), [lags])[lags][0]["ssr_ftest"][1]
            for causes, effects in counts
            for cause, effect in zip(causes, effects, strict=True)
        ]
    )


def _calibrated(posts: pl.DataFrame) -> None:
    for pair in (pair for pair in PAIRS if pair[0] < pair[1]):
        timing = Timing(contest(posts, pair).pair(), LAGS * BUCKET, LEVEL)
        timing.lead_hours()
        for test in timing.tests:
            topic_rows(test, with_intervals=False)
