"""A community's topics, from whichever source the settings name."""

from collections.abc import Iterator

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.encoders import Vectors, open_vectors
from content_market.settings import Settings
from content_market.topics import queries, tables
from content_market.topics.fit import TopicFit, fit_topics
from content_market.topics.naming import for_clustering
from content_market.topics.stored import centre_rows, reuse_topics, stored_dimensions


def find_topics(
    settings: Settings,
    *,
    texts: DuckDBPyRelation,
    vectors_path: str | None,
    given: pl.DataFrame,
    scarcest: pl.DataFrame,
) -> dict[str, pl.DataFrame]:
    """The frames of `tables`. `given` counts the `posts` of each `name` in the `topic` column."""
    vectors = open_vectors(vectors_path) if vectors_path else None
    if settings.clustering == "queries":
        own = queries.query_topics(settings.topic_queries, first_id=0)
        return _as_only_topics(
            own, tables.stacked(_matches(own, texts, vectors), tables.OVERLAY_TEXTS)
        )
    fit: TopicFit | None = None
    if vectors is not None and settings.topics_from:
        # The stored centres show whether words counted in them.
        is_plain = stored_dimensions(settings.topics_from) == vectors.dimensions
        placed = vectors if is_plain else for_clustering(vectors, texts)
        fit = reuse_topics(settings.topics_from, placed, settings.ray_address)
    elif vectors is not None:
        posts = texts.select("text_id, posts").pl().sort("text_id")["posts"].to_numpy()
        fit = fit_topics(for_clustering(vectors, texts), settings, posts=posts, scarcest=scarcest)

    topics = [fit.topics] if fit else []
    if settings.clustering == "given":
        topics = [_given_topics(given)]
    overlay_texts = list(fit.overlay_texts) if fit else []
    if settings.topic_queries:
        first_id = max((max(frame["topic_id"], default=-1) + 1 for frame in topics), default=0)
        own = queries.query_topics(settings.topic_queries, first_id)
        topics.append(own.drop("phrase", "keywords"))
        overlay_texts += _matches(own, texts, vectors)
    return {
        "topics": tables.stacked(topics, tables.TOPICS),
        "texts": tables.stacked([fit.texts] if fit else [], tables.TEXTS),
        "overlay_texts": tables.stacked(overlay_texts, tables.OVERLAY_TEXTS),
        "centres": tables.stacked(centre_rows(fit.partition) if fit else [], tables.CENTRES),
    }


def _as_only_topics(own: pl.DataFrame, matches: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """A text's own topic is the rarest that holds it, and so says most. The others overlay it."""
    if len(unmatched := own.join(matches, on="topic_id", how="anti")) == len(own):
        raise UserError(
            f"No post fits any of `topic_queries`, such as `{unmatched['name'][0]}`. Check the "
            "keywords' spelling, or widen a phrase's `radius`."
        )
    ranked = matches.sort(pl.len().over("topic_id"), "topic_id", "text_id")
    is_own = pl.col("text_id").is_first_distinct()
    topics = own.drop("phrase", "keywords").with_columns(is_overlay=False)
    return {
        "topics": tables.stacked([topics], tables.TOPICS),
        "texts": tables.stacked([ranked.filter(is_own)], tables.TEXTS),
        "overlay_texts": ranked.filter(~is_own),
        "centres": tables.stacked([], tables.CENTRES),
    }


def _given_topics(given: pl.DataFrame) -> pl.DataFrame:
    if len(given) and given["name"].is_null().all():
        raise UserError(
            "`clustering: given` takes each post's topic from the input's `topic` column, and no "
            "post has one. Add the column, or choose another clustering."
        )
    # Other tools, too, write -1 for a post with no topic.
    names = given.filter(~pl.col("name").is_in(["-1", "-1.0"])).sort(
        "posts", "name", descending=[True, False]
    )
    topics = names.with_row_index("topic_id").drop("posts")
    return topics.with_columns(kind=pl.lit("topic"), is_overlay=False)


def _matches(
    own: pl.DataFrame, texts: DuckDBPyRelation, vectors: Vectors | None
) -> Iterator[pl.DataFrame]:
    if vectors is not None:
        yield from queries.texts_near_phrases(vectors, own.filter(kind="phrase"))
    if len(by_keywords := own.filter(kind="keywords")):
        batches = map(pl.DataFrame, texts.select("text_id, text").to_arrow_reader(100_000))
        yield from queries.texts_with_keywords(batches, by_keywords)
