"""What tweet2vec learns from: a text without its hashtags, and those hashtags."""

import polars as pl

from content_market.common.errors import UserError

# A hashtag has a letter, so `#1` is none.
_HASHTAG = r"\B#\w*\p{L}\w*"
_FEWEST_USES = 5
_FEWEST_TEXTS = 100
_MOST_TAGS = 1000


def split_hashtags(texts: pl.Series) -> pl.DataFrame:
    """Each distinct `text` that is left without its hashtags, and its `tags`, in lower case."""
    lower = pl.col("text").str.to_lowercase()
    return (
        texts.to_frame("text")
        .select(
            lower.str.replace_all(_HASHTAG, " ").str.replace_all(r"\s+", " ").str.strip_chars(),
            tags=lower.str.extract_all(_HASHTAG),
        )
        .filter(pl.col("text") != "", pl.col("tags").list.len() > 0)
        # Texts that differ only in their hashtags would otherwise be both learnt and held out.
        .explode("tags")
        .group_by("text", maintain_order=True)
        .agg(pl.col("tags").unique().sort())
    )


def common_tags(examples: pl.DataFrame) -> pl.Series:
    """The hashtags that are used often enough to be learnt, commonest first."""
    uses = examples["tags"].explode().drop_nulls().value_counts()
    common = uses.filter(pl.col("count") >= _FEWEST_USES)
    return common.sort("count", "tags", descending=[True, False])["tags"].head(_MOST_TAGS)


def make_examples(texts: pl.Series) -> pl.DataFrame:
    """The texts that have a common hashtag, with only those as their `tags`."""
    examples = split_hashtags(texts)
    tags = common_tags(examples)
    examples = examples.with_columns(pl.col("tags").list.filter(pl.element().is_in(tags.to_list())))
    examples = examples.filter(pl.col("tags").list.len() > 0)
    if len(tags) < 2 or examples.height < _FEWEST_TEXTS:
        raise UserError(
            f"encoder: tweet2vec learns from hashtags, and these posts have too few. It needs "
            f"{_FEWEST_TEXTS} different texts under at least 2 hashtags that are each used "
            f"{_FEWEST_USES} times, and found {examples.height} under {len(tags)}. Use "
            "`encoder: auto`, or a .tweet2vec file saved from a larger community."
        )
    return examples
