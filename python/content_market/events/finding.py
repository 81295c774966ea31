"""Runs the steps that find events, from posts or given clusters to ranked events."""

from collections.abc import Iterator

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.progress import progress_bar
from content_market.common.stop_words import STOP_WORDS
from content_market.events.bursts import community_clock
from content_market.events.candidates import find_candidates
from content_market.events.files import write_clusters
from content_market.events.judgements import score_grid
from content_market.events.ranking import rank_events
from content_market.events.selection import Candidates, Rules, select_events
from content_market.events.source import EventPosts
from content_market.events.terms import TermMatrix, proper_names, term_matrix
from content_market.settings import Settings


def find_events(
    source: EventPosts, given: DuckDBPyRelation, judgements: DuckDBPyRelation, settings: Settings
) -> dict[str, pl.DataFrame]:
    """The `events` in order of score, their `posts`, the `noise` and the `scores` of the grid."""
    columns = "position, created_at, origin, poster, author, wording, is_relay, is_noise"
    posts = source.facts.select(columns).order("position").pl()
    posts = posts.with_columns(place=community_clock(posts["created_at"]))
    worded = posts.select("position", "created_at", "author")
    if not settings.event_clusters:
        worded = worded.filter(~posts["is_noise"] & ~posts["is_relay"])
    matrix = term_matrix(_texts(source, worded), settings.ray_address)
    if settings.event_clusters:
        names = proper_names(_texts(source, worded))
        clusters, members = _given_clusters(source.positioned(given), names)
        candidates = Candidates(clusters, members.join(posts, on="position"), matrix.cohesion)
    else:
        clusters, members = _found_clusters(posts, worded, matrix, settings)
        places = worded["position"].to_numpy()
        candidates = Candidates(
            clusters,
            members.join(posts, on="position"),
            fits=lambda positions: matrix.fits(places.searchsorted(positions)),
        )
    kept, noise = select_events(candidates, Rules.of(settings), settings)
    events = rank_events(kept.posts, worded["position"], matrix, source)
    event_posts = kept.posts.join(events, on="cluster").select("event_id", "cluster", "position")
    entities = kept.clusters.select("cluster", pl.col("entities").list.join(" "))
    columns = "event_id, entities, post_id, created_at, user_id, tokens, clean_text, text"
    exported = source.read(event_posts.join(entities, on="cluster"), columns, "event_id, position")
    write_clusters(exported, settings.exports_folder / "event_clusters.csv")
    return {
        "events": events.drop("cluster"),
        "posts": event_posts.drop("cluster"),
        "noise": noise.join(clusters.select("cluster", "cluster_id"), on="cluster").drop("cluster"),
        "scores": score_grid(candidates, source.positioned(judgements), settings),
    }


def _texts(source: EventPosts, posts: pl.DataFrame) -> Iterator[pl.Series]:
    with progress_bar("Finding names", total=len(posts), unit="posts") as bar:
        for batch in source.read(posts.select("position"), "clean_text", "position"):
            yield batch["clean_text"]
            bar.update(len(batch))


def _given_clusters(rows: pl.DataFrame, names: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    rows = rows.with_columns(cluster=pl.col("cluster_id").rank("dense").cast(pl.Int64))
    entities = pl.col("entities").str.to_lowercase().str.extract_all(r"\S+")
    clusters = rows.group_by("cluster", "cluster_id").agg(entities.explode().unique().sort())
    # "Bank of Spain" and "Isle of Man" share no entity.
    clusters = clusters.with_columns(
        pl.col("entities").list.filter(~pl.element().is_in(sorted(STOP_WORDS)))
    ).with_columns(names=pl.col("entities").list.filter(pl.element().is_in(names.implode())))
    return clusters, rows.select("cluster", "position").unique()


def _found_clusters(
    posts: pl.DataFrame, worded: pl.DataFrame, matrix: TermMatrix, settings: Settings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    found = find_candidates(worded, matrix, settings)
    found = found.with_columns(cluster=pl.int_range(pl.len()) + 1)
    clusters = found.select(
        "cluster",
        "entities",
        cluster_id=pl.col("cluster").cast(pl.String),
    )
    rows = found.select("cluster", "rows").explode("rows")
    origins = worded[rows["rows"]].select(
        cluster=rows["cluster"],
        origin="position",
        closes_at=pl.col("created_at").max().over(rows["cluster"]) + settings.event_window,
    )
    # Retweets follow the post that they repeat, while the story lasts.
    members = posts.select("position", "origin", "created_at").join(origins, on="origin")
    members = members.filter(pl.col("created_at") <= pl.col("closes_at"))
    return clusters, members.select("cluster", "position")
