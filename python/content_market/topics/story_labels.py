"""A few words that tell each story from the others."""

import polars as pl

from content_market.common.segmenting import closed_up
from content_market.common.words import content_words

_WORDS_IN_A_LABEL = 5


def label_stories(texts: pl.DataFrame) -> pl.DataFrame:
    """Each `story_id` with a `label`, from some of its texts.

    The words are those that most of its texts share and few other stories have, in the order in
    which they are written. Words that stand together in the texts have no comma between them.
    """
    words = (
        texts.lazy()
        .select("story_id", word=content_words(pl.col("text")).list.unique(maintain_order=True))
        .with_columns(
            place=pl.int_ranges(pl.col("word").list.len()),
            before=pl.col("word").list.shift(1),
        )
        .explode("word", "place", "before")
        .drop_nulls("word")
        .group_by("story_id", "word")
        .agg(pl.col("place").mean(), pl.col("before").drop_nulls(), texts=pl.len())
    )
    rarity = (1 + texts["story_id"].n_unique() / pl.len().over("word")).log()
    chosen = (
        words.with_columns(score=(pl.col("texts") - 0.75) * rarity)
        .sort("story_id", "score", "word", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("story_id") < _WORDS_IN_A_LABEL)
        .sort("story_id", "place", "word")
    )
    is_joined = pl.col("before").list.contains(pl.col("word").shift()).fill_null(False)
    return (
        chosen.with_columns(
            piece=pl.when(is_joined).then(pl.lit(" ")).otherwise(pl.lit(", ")) + pl.col("word")
        )
        .group_by("story_id")
        .agg(label=pl.col("piece").str.join().str.strip_chars_start(", "))
        .with_columns(pl.col("label").map_elements(closed_up, pl.String))
        .collect()
    )
