"""The words and phrases that set each topic apart."""

import re
from collections import Counter

import polars as pl

from content_market.common.segmenting import closed_up, segmented
from content_market.common.words import ACRONYMS, cut

_TERMS = 10
_LABEL_TERMS = 3
_CANDIDATES = 40
# A phrase stands in for a word when it accounts for this share of the word's texts.
_PHRASE_SHARE = 0.5
# Lets frequency decide among words that are no commoner here than elsewhere, as with one topic.
_FREQUENCY_WEIGHT = 0.02
# Below this share of the best score, words say more about the sample than about the topic.
_LEAST_SCORE = 0.03
_LEAST_COVER = 0.125
_STEM_LENGTH = 5


def top_terms(texts: pl.DataFrame) -> dict[int, list[str]]:
    """Each topic's most distinctive terms, best first, from rows of `topic_id` and `text`.

    A word scores its part in the Kullback-Leibler divergence of the topic from all the texts.
    """
    words = cut(texts["text"]).with_columns(pl.col("word").str.strip_prefix("#"))
    words = words.with_columns(texts["topic_id"].gather(words["row"]))
    sizes = texts.group_by("topic_id").agg(size=pl.len())
    share = pl.col("texts") / pl.col("size")
    overall = pl.col("texts").sum().over("word") / len(texts)
    candidates = (
        _count_texts(words.filter("is_content"), "word")
        .join(sizes, on="topic_id")
        .with_columns(score=share * ((share / overall).log().clip(0) + _FREQUENCY_WEIGHT))
        .filter(pl.col("score") >= _LEAST_SCORE * pl.col("score").max().over("topic_id"))
        .sort("score", "word", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("topic_id") < _CANDIDATES)
    )
    phrases = (
        _phrases(words)
        .join(candidates, on=["topic_id", "word"], suffix="_of_word")
        .filter(pl.col("texts") >= _PHRASE_SHARE * pl.col("texts_of_word"))
        .sort("length", "texts", "phrase", descending=[True, True, False])
        .unique(["topic_id", "word"], keep="first")
        .select("topic_id", "word", "phrase")
    )
    terms = (
        candidates.join(phrases, on=["topic_id", "word"], how="left", maintain_order="left")
        .group_by("topic_id")
        .agg(pl.coalesce("phrase", "word"))
    )
    return {topic_id: _without_repeats(found) for topic_id, found in terms.rows()}


def label_from(terms: list[str], texts: pl.Series) -> str:
    """The first few terms, each in the spelling that the texts use most.

    A topic that few texts name by these terms, such as one of short remarks, is called mixed.
    """
    texts = pl.select(segmented(pl.lit(texts))).to_series()
    found = [_spellings(term, texts) for term in terms[:_LABEL_TERMS]]
    label = ", ".join(
        " ".join(max(sorted(spellings), key=spellings.__getitem__, default=term).split())
        for term, spellings in zip(terms, found, strict=False)
    )
    label = closed_up(label)
    if sum(spellings.total() for spellings in found) < _LEAST_COVER * len(texts):
        return f"Mixed: {label}"
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def _count_texts(terms: pl.DataFrame, term: str) -> pl.DataFrame:
    return terms.select("row", "topic_id", term).unique().group_by("topic_id", term).len("texts")


def _phrases(words: pl.DataFrame) -> pl.DataFrame:
    """Runs of two or three words that recur, with a row for each of their words."""
    word, row, is_content = pl.col("word"), pl.col("row"), pl.col("is_content")
    is_bridge = (is_content | word.is_in(["of", "and", "for", "the", "by", "to"])).shift(-1)
    runs = [
        words.with_columns(
            phrase=pl.concat_str([word.shift(-at) for at in range(last + 1)], separator=" ")
        ).filter(is_content & is_content.shift(-last) & is_bridge & (row == row.shift(-last)))
        for last in (1, 2)
    ]
    return (
        _count_texts(pl.concat(runs), "phrase")
        .filter(pl.col("texts") > 1)
        .with_columns(word=pl.col("phrase").str.split(" "))
        .with_columns(length=word.list.len())
        .explode("word")
    )


def _without_repeats(terms: list[str]) -> list[str]:
    """Drop a term that shares a stem with a better one, as `voting` does with `voters`."""
    kept: list[str] = []
    seen: set[str] = set()
    for term in terms:
        stems = {_stem(word) for word in term.split() if len(word) > 3 or word == term}
        if not stems & seen and term not in kept:
            kept.append(term)
            seen |= stems | {_stem(word) for word in term.split()}
    return kept[:_TERMS]


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ing|ers?|ed|es|[es])$", "", word)[:_STEM_LENGTH]


def _spellings(term: str, texts: pl.Series) -> Counter[str]:
    words = r"(?:['’]s)?[\s.#-]+".join(
        f"(?-i:{word.upper()})" if word.upper() in ACRONYMS else pl.escape_regex(word)
        for word in term.split()
    )
    return Counter(texts.str.extract(rf"(?i)(?:^|[^\w@])(#?{words})\b").drop_nulls())
