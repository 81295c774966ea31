"""Habits of writing: small choices, of which a post makes at most one each."""

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common.markup import HASHTAG
from content_market.style.cleaning import LINK, MENTION


def habit_choices(texts: pl.Series) -> tuple[sparse.csr_array, np.ndarray]:
    """A column for each choice that a text made, and the habit that each column belongs to."""
    text = pl.col("text")
    # In a manual retweet, the words are somebody else's.
    words = text.str.replace_all(f"{LINK}|{MENTION}:?|{HASHTAG}", "").str.strip_chars()
    frame = texts.to_frame("text").with_columns(
        body=pl.when(~text.str.contains(r"\bRT\b")).then(words),
        shape=_shape(text.str.replace_all(LINK, "§").str.replace_all(MENTION, "@")),
    )
    frame = frame.with_columns(body_shape=_shape(pl.col("body")))
    choices = frame.select(
        habit.cast(pl.String).rank("dense").fill_null(0).cast(pl.Int32).alias(name)
        for name, habit in _habits().items()
    ).to_numpy()
    options = choices.max(axis=0, initial=0)
    is_made = choices > 0
    columns = (choices - 1 + np.cumsum(options) - options)[is_made]
    offsets = np.cumsum(np.append(0, is_made.sum(axis=1)))
    made = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, offsets), shape=(len(texts), options.sum())
    )
    return made, np.repeat(np.arange(len(options)), options)


def _shape(text: pl.Expr) -> pl.Expr:
    return (
        text.str.replace_all(r"\p{Lu}+", "A")
        .str.replace_all(r"\p{Ll}+", "a")
        .str.replace_all(r"\d+", "0")
    )


def _habits() -> dict[str, pl.Expr]:
    """Each is null where the post had no occasion for it."""
    text, body, shape, body_shape = (
        pl.col(name).str for name in ("text", "body", "shape", "body_shape")
    )
    words = body.count_matches(r"\b\w").clip(1)
    return {
        "length": text.len_chars() // 25,
        "use of the old limit of 140": text.len_chars().clip(134, 141),
        "opening": shape.head(2),
        "last sign": shape.tail(1),
        "closing": shape.tail(3),
        "first word": body_shape.head(2),
        "last punctuation": body_shape.extract(r"([^Aa0]*)$").str.tail(3),
        "after a stop": body_shape.extract(r"a[.!?]+( *[Aa])"),
        "capitals": body.count_matches(r"\b\p{Lu}") * 5 // words,
        "shouting": body.contains(r"\p{Lu}{3}"),
        "word length": (body.len_chars() * 2 // words).clip(8, 15),
        "commas": body.contains(","),
        "exclaiming": body.contains("!"),
        "run of marks": body.extract(r"([!?]{1,4})"),
        "run of dots": body_shape.extract(r"(\.{2,}.?)"),
        "apostrophe": body.extract(r"(?i)\b(?:i|don|can|didn|that|won|isn|doesn)(['’]?)[mts]\b"),
        "I": body.extract(r"\b([iI])\b"),
        "person": body.to_lowercase().str.extract(r"\b(i|my|me|we|our)\b|$", 0),
        "you": body.to_lowercase().str.extract(r"\b(you|u|ya|ur|your)\b"),
        "and": body.extract(r" (and|&|n) "),
        "laughter": body.extract(r"(?i)\b(lol|lmf?ao|ha(?:ha)+|hehe)"),
        "face": body.extract(r"([:;=]-?[()DPp]|\p{Extended_Pictographic})"),
        "hashtags": text.count_matches("#").clip(0, 3),
        "mentions": text.extract("^(@|RT|)") + text.count_matches("@").clip(0, 3).cast(pl.String),
        "credit": text.replace_all(MENTION, "@").str.extract(r"(.?RT:? ?@:?|\(?via @)"),
        "linking": shape.contains("§"),
        "before a link": shape.extract("(.{0,3})§"),
        "site": text.extract(r"://([^/\s]+)"),
        "form of link": text.extract(r"://(\S{1,20})").str.replace_all("[A-Za-z0-9]", "x"),
    }
