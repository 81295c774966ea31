"""The analyst's own topics, which overlay the others or take their place."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.common.words import tokens
from content_market.encoders import Vectors
from content_market.settings.topics import TopicQuery
from content_market.topics.geometry import is_readable


def query_topics(queries: Mapping[str, TopicQuery], first_id: int) -> pl.DataFrame:
    """One row for each query, numbered in the order of their names."""
    rows = [
        (topic_id, name, query.phrase, query.radius if query.phrase else None, query.keywords)
        for topic_id, (name, query) in enumerate(sorted(queries.items()), first_id)
    ]
    schema = ["topic_id", "name", "phrase", "radius", "keywords"]
    return pl.DataFrame(rows, schema, orient="row").with_columns(
        kind=pl.when(pl.col("phrase").is_null())
        .then(pl.lit("keywords"))
        .otherwise(pl.lit("phrase")),
        is_overlay=True,
    )


def texts_near_phrases(vectors: Vectors, topics: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The texts within each topic's `radius` of its `phrase`."""
    if topics.is_empty():
        return
    phrases = vectors.embed(topics["phrase"].to_list())
    if len(unread := topics.filter(~is_readable(phrases))):
        raise UserError(
            f"The encoder knows no word of the phrase of `topic_queries.{unread['name'][0]}`. "
            "Reword it, or give keywords."
        )
    for first, batch in vectors.batches():
        distance = np.sqrt(np.maximum(2 - 2 * batch @ phrases.T, 0))
        is_near = (distance <= topics["radius"].to_numpy()) & is_readable(batch)[:, None]
        rows, columns = np.nonzero(is_near)
        topic_ids = topics["topic_id"].gather(columns)
        yield pl.DataFrame(
            {"text_id": first + rows, "topic_id": topic_ids, "distance": distance[rows, columns]}
        )


def texts_with_keywords(
    batches: Iterable[pl.DataFrame], topics: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """The texts with any of a topic's `keywords`: whole words or, before `*`, their starts."""
    keywords = topics.explode("keywords").with_columns(words=_spaced(pl.col("keywords")))
    is_prefix = pl.col("keywords").str.ends_with("*")
    words = pl.when(is_prefix).then(pl.col("words").str.strip_chars_end()).otherwise("words")
    patterns = keywords.group_by("topic_id", maintain_order=True).agg(words).rows()
    for batch in batches:
        spaced = batch.select("text_id", words=_spaced(pl.col("text")))
        for topic_id, needles in patterns:
            matches = spaced.filter(pl.col("words").str.contains_any(needles))
            yield matches.select("text_id").with_columns(topic_id=topic_id)


def _spaced(text: pl.Expr) -> pl.Expr:
    """The words, each between spaces. A hashtag counts as its word."""
    return " " + tokens(text).list.join(" ").str.replace_all("#", "", literal=True) + " "
