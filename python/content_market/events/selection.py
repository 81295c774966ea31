"""From candidate clusters to events: the size threshold, the burst filter, noise and merging."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np
import polars as pl

from content_market.events.bursts import Floats, Integers, find_bursts
from content_market.events.merging import merge_clusters
from content_market.settings.events import EventSettings

# A cluster is the work of one or two accounts, or wordings, when they make this share of it.
_MOST = 0.8
# Among the Congress posts, clear events lie above this and vague clusters below.
_LEAST_COHESION = 0.3
# A post may open an event when it fits this well, next to the median post. At the start of
# Congress's events, most strays that share a name with the story lie below this.
_OPENING_FIT = 0.6

Cohesion = Callable[[Integers], float]
Fits = Callable[[Integers], Floats]


@dataclass(frozen=True)
class Candidates:
    """`clusters` holds `cluster`, `entities`, and, if given, `names`: its proper names.

    `posts` holds each cluster's posts: `cluster`, `position`, `place` (on the community's clock),
    `created_at`, `author`, `wording`, `is_relay` (a retweet of words already seen) and `is_noise`.
    `cohesion` tells how alike the posts at some positions are. Only given clusters have it, and
    only they are pooled: the others were grouped by what they say already. `fits` tells how well
    each such post fits them all. Only found clusters have it, with each post's `origin`, and only
    they lose the strays at their start.
    """

    clusters: pl.DataFrame
    posts: pl.DataFrame
    cohesion: Cohesion | None = None
    fits: Fits | None = None


@dataclass(frozen=True)
class Rules:
    """One cell of the grid. Without a `window` nothing merges."""

    min_posts: int
    window: timedelta | None
    bursts_only: bool
    drops_noise: bool

    @classmethod
    def of(cls, settings: EventSettings) -> "Rules":
        return cls(
            settings.event_min_posts, settings.event_window, settings.event_bursts_only, True
        )


def select_events(
    candidates: Candidates, rules: Rules, settings: EventSettings
) -> tuple[Candidates, pl.DataFrame]:
    """The events, as merged clusters, and the posts of noisy clusters, with a `reason`.

    Noise goes before merging, so that spam does not ride into an event on its hashtag.
    """
    if rules.drops_noise:
        candidates = replace(candidates, posts=candidates.posts.filter(~pl.col("is_noise")))
    is_large = pl.len().over("cluster") > rules.min_posts
    kept = replace(candidates, posts=candidates.posts.filter(is_large))
    if rules.window and candidates.cohesion and settings.event_pool_small:
        small = replace(candidates, posts=candidates.posts.filter(~is_large))
        pools = _pools(small, candidates.cohesion, rules.min_posts, rules.window)
        large = kept.clusters.join(kept.posts, on="cluster", how="semi").select(
            "cluster", "entities"
        )
        kept = Candidates(pl.concat([large, pools.clusters]), pl.concat([kept.posts, pools.posts]))
    posts = kept.posts
    if rules.bursts_only:
        posts = posts.filter(pl.col("cluster").is_in(_bursting(posts, settings)))
    noise = _noisy_clusters(posts if rules.drops_noise else posts.clear())
    kept = replace(kept, posts=posts.join(noise, on="cluster", how="anti"))
    if rules.window:
        kept = _merged(kept, rules.window)
    if candidates.fits:
        opened = _from_their_openings(kept.posts, candidates.fits)
        kept = replace(kept, posts=opened.filter(is_large))
    return kept, posts.join(noise, on="cluster").select("cluster", "position", "reason")


def _from_their_openings(posts: pl.DataFrame, fits: Fits) -> pl.DataFrame:
    """Each event from its first post that is really about it, without the retweets of earlier ones.

    A loose fit is enough at a story's height, when most posts that name it are about it. Before it
    breaks, they are not.
    """
    openings = {}
    worded = posts.group_by("cluster").agg(pl.col("origin").unique().sort())
    for cluster, positions in worded.iter_rows():
        openings[cluster] = positions[np.argmax(fits(np.array(positions)) >= _OPENING_FIT)]
    opening = pl.col("cluster").replace_strict(openings, return_dtype=pl.Int64)
    return posts.filter(pl.min_horizontal("origin", "position") >= opening)


def _pools(small: Candidates, cohesion: Cohesion, min_posts: int, window: timedelta) -> Candidates:
    """Stories that were cut into several small clusters, by the spellings of a name.

    Small clusters are many, so common words would chain them all: only names link them. Namesakes
    still do, so a pool's posts must also be alike.
    """
    named = replace(small, clusters=small.clusters.with_columns(entities="names"))
    pools = _merged(named, window)
    rows = pools.posts.group_by("cluster").agg(pl.col("position").sort())
    alike = [
        cluster
        for cluster, positions in rows.filter(pl.col("position").list.len() > min_posts).iter_rows()
        if cohesion(np.array(positions)) >= _LEAST_COHESION
    ]
    return replace(pools, posts=pools.posts.filter(pl.col("cluster").is_in(alike)))


def _merged(candidates: Candidates, window: timedelta) -> Candidates:
    # Whole milliseconds add up exactly, in any order.
    milliseconds = pl.col("created_at").dt.epoch("ms").cast(pl.Int128)
    means = candidates.posts.group_by("cluster").agg(
        mean_at=(milliseconds.sum() // pl.len()).cast(pl.Int64).cast(pl.Datetime("ms"))
    )
    clusters = candidates.clusters.join(means, on="cluster").sort("cluster")
    firsts = merge_clusters(clusters, window=window)
    clusters = clusters.with_columns(merged=clusters["cluster"].gather(firsts))
    posts = candidates.posts.join(clusters.select("cluster", "merged"), on="cluster")
    return Candidates(
        clusters.group_by(cluster="merged").agg(
            pl.col("entities").explode().drop_nulls().unique().sort()
        ),
        posts.with_columns(cluster="merged").drop("merged").unique(["cluster", "position"]),
    )


def _bursting(posts: pl.DataFrame, settings: EventSettings) -> list[int]:
    """The clusters with over a third of their posts in bursts.

    One burst is too little to ask: at γ = 0.6, most steady streams of 100 posts have a short one.
    """
    bursting = []
    for (cluster,), members in posts.group_by("cluster"):
        places = members["place"].sort().to_numpy()
        level, first, last = find_bursts(places, s=settings.burst_s, gamma=settings.burst_gamma).T
        if 3 * np.sum((last - first + 1)[level == 1]) > len(places):
            bursting.append(cluster)
    return bursting


def _noisy_clusters(posts: pl.DataFrame) -> pl.DataFrame:
    def is_mostly_two(column: str) -> pl.Expr:
        return pl.col(column).unique_counts().top_k(2).sum() >= _MOST * pl.len()

    # A cluster of retweets alone is judged by what it retweets.
    written = posts.filter(~pl.col("is_relay") | pl.col("is_relay").all().over("cluster"))
    reasons = written.group_by("cluster").agg(
        reason=pl.when(is_mostly_two("author"))
        .then(pl.lit("few_accounts"))
        .when(is_mostly_two("wording"))
        .then(pl.lit("near_duplicate"))
    )
    return reasons.drop_nulls()
