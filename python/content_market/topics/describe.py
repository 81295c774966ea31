"""Give each topic its label, terms and typical posts, and apply the analyst's edits."""

from pathlib import Path

import polars as pl

from content_market.common.words import content_words
from content_market.topics.edits import Edits, resolve_edits
from content_market.topics.terms import label_from, top_terms

_TYPICAL_POSTS = 5


def describe_topics(
    topics: pl.DataFrame, sample: pl.DataFrame, *, edits_file: Path | None
) -> dict[str, pl.DataFrame]:
    """`sample` has a `post_id`, `text` and `distance` for some texts of each `topic_id`.

    Gives the `topics` that remain, the `merges` from found ids to theirs, and `typical` posts.
    """
    topics, sample = topics.sort("topic_id"), sample.sort("topic_id", "post_id")
    terms = top_terms(sample)
    topics = topics.with_columns(label=_labels(topics, terms, sample))
    edits = resolve_edits(edits_file, topics) if edits_file else Edits()
    merged_id = pl.col("topic_id").replace(edits.merged_into)
    merges = topics.select(found_topic_id="topic_id", topic_id=merged_id)
    if edits.merged_into:
        sample = sample.with_columns(merged_id).unique(["topic_id", "text"], keep="first")
        terms = top_terms(sample)
    is_whole = pl.len().over(merged_id) == 1
    topics = (
        topics.with_columns(pl.when(is_whole).then(pl.col("radius", "stability")))
        .filter(pl.col("topic_id") == merged_id)
        .with_columns(
            pl.col("parent_topic_id").replace(edits.merged_into),
            found_label="label",
            label=pl.coalesce(_by_topic(edits.labels), "label"),
            top_terms=_by_topic({key: ", ".join(found) for key, found in terms.items()}),
        )
    )
    return {"topics": topics, "merges": merges, "typical": _typical(sample, topics)}


def _labels(topics: pl.DataFrame, terms: dict[int, list[str]], sample: pl.DataFrame) -> pl.Expr:
    texts = sample.partition_by("topic_id", as_dict=True)
    found = {
        topic_id: label_from(terms[topic_id], texts[topic_id,]["text"])
        for topic_id in topics.filter(pl.col("name").is_null())["topic_id"]
        if topic_id in terms
    }
    label = pl.coalesce("name", _by_topic(found), pl.format("Topic {}", "topic_id"))
    return (
        pl.when(label.is_first_distinct())
        .then(label)
        .otherwise(pl.format("{} ({})", label, "topic_id"))
    )


def _by_topic(values: dict[int, str]) -> pl.Expr:
    return pl.col("topic_id").replace_strict(values, default=None, return_dtype=pl.String)


def _typical(sample: pl.DataFrame, topics: pl.DataFrame) -> pl.DataFrame:
    """The posts nearest the middle or, with no vectors, those with most of the top terms."""
    words = content_words(pl.col("text"))
    terms = pl.col("top_terms").str.extract_all(r"[^, ]+")
    rank = (pl.int_range(pl.len(), dtype=pl.Int32) + 1).over("topic_id")
    return (
        sample.join(topics.select("topic_id", "top_terms"), on="topic_id")
        .with_columns(words=words)
        .with_columns(
            matches=pl.col("words").list.set_intersection(terms).list.len(),
            opening=pl.col("words").list.head(5).list.join(" "),
        )
        .sort("distance", "matches", "post_id", descending=[False, True, False])
        # Near copies lie close together, and five of them would show nothing.
        .unique(["topic_id", "opening"], keep="first", maintain_order=True)
        .select("topic_id", "post_id", rank=rank)
        .filter(pl.col("rank") <= _TYPICAL_POSTS)
    )
