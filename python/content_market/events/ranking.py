"""Scores events, puts them in order and labels them."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np
import polars as pl

from content_market.events.bursts import Integers
from content_market.events.labels import Sample, pieces
from content_market.events.source import EventPosts
from content_market.events.terms import TermMatrix

_SAMPLE_POSTS = 60
_LABEL_TERMS, _LIFT_TERMS = 14, 5
# Past this, a lift only tells that a hashtag was coined for the day. The floor keeps scores over 0.
_LIFT_RANGE = (1.2, 20)
_MEASURES = pl.Schema({"cohesion": pl.Float64(), "lift": pl.Float64(), "terms": pl.List(pl.String)})


def rank_events(
    posts: pl.DataFrame, positions: pl.Series, matrix: TermMatrix, source: EventPosts
) -> pl.DataFrame:
    """Each cluster's `event_id`, `label`, `entities` and `score`, with the score's factors.

    `positions` are those of the rows of `matrix`.
    """
    rows = positions.to_frame().with_row_index("row")
    worded = posts.join(rows, on="position").sort("cluster", "position")
    users = posts.group_by("cluster").agg(users=pl.col("poster").n_unique())
    events = worded.group_by("cluster").agg("row").join(users, on="cluster").sort("cluster")
    measures = [_measures(members.to_numpy(), matrix) for members in events["row"]]
    events = events.hstack(pl.DataFrame(measures, _MEASURES, orient="row"))
    words = [
        sample.describe(terms)
        for sample, terms in zip(_samples(worded, source), events["terms"].to_list(), strict=True)
    ]
    score = pl.col("users") * pl.col("cohesion") ** 1.5 * pl.col("lift").clip(*_LIFT_RANGE).log()
    return (
        events.select("cluster", "cohesion", "lift", score=score)
        .hstack(pl.DataFrame(words, {"label": pl.String, "entities": pl.String}, orient="row"))
        .sort(-pl.col("score"), "cluster")
        .with_row_index("event_id", offset=1)
    )


def _measures(rows: Integers, matrix: TermMatrix) -> tuple[float, float, list[str]]:
    """How alike the posts are, how sharply their main terms rise, and those terms."""
    centroid = matrix.centroid(rows)
    main = centroid.columns[np.argsort(-centroid.weights, kind="stable")]
    # Rows are in order of time, so their range counts all that the community posted meanwhile.
    early, late = np.quantile(rows, [0.1, 0.9])
    meanwhile = max((late - early) / 0.8, len(rows))
    leading = main[:_LIFT_TERMS]
    lifts = matrix.counts(rows, leading) / (matrix.usual_shares[leading] * meanwhile)
    return (
        matrix.cohesion(rows),
        float(np.max(lifts, initial=0)),
        matrix.terms.gather(main[:_LABEL_TERMS]).to_list(),
    )


def _samples(posts: pl.DataFrame, source: EventPosts) -> Iterator[Sample]:
    """For each cluster in order, posts taken evenly from its first to its last."""
    step = (pl.len() + _SAMPLE_POSTS - 1) // _SAMPLE_POSTS
    wanted = posts.filter((pl.int_range(pl.len()) % step == 0).over("cluster"))
    batches = source.read(
        wanted.select("cluster", "position"), "cluster, clean_text", "cluster, position"
    )
    split = (
        post
        for batch in batches
        for part in batch.iter_slices(2000)
        for post in part.select("cluster", *pieces(pl.col("clean_text"))).iter_rows()
    )
    for _, sample in groupby(split, key=itemgetter(0)):
        yield Sample(post[1:] for post in sample)
