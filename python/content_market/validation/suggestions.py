"""What each of the analyst's issues probably misses, and the texts at its edge."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from content_market.common.errors import UserError
from content_market.common.words import cut
from content_market.validation.population import ISSUES, Population

WORDS, HASHTAGS, STORIES, EDGE = "Words", "Hashtags", "Stories", "Edge"
FEWEST_TEXTS = 10
_MOST_TEXTS = 200_000
_SHOWN = 15
_FOLDS = 3
# The model sees at most this many texts on each side of an issue, which bounds its time.
_MOST_SEEN = 30_000
_FEWEST_USES = 3
# A word that is hardly ever outside an issue is part of its rule, and says nothing of its subject.
_RULE_SHARE = 0.98

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class _Corpus:
    """Which texts (rows) use which `terms` (columns). A hashtag is a term apart from its word."""

    texts: pl.DataFrame
    terms: pl.Series
    uses: sparse.csr_array

    @classmethod
    def of(cls, population: Population) -> Self:
        texts = population.texts.sort(population.items).head(_MOST_TEXTS)
        words = cut(texts["text"]).filter("is_content").select("row", "word").unique()
        words = words.filter(pl.len().over("word") >= _FEWEST_USES).sort("row", "word")
        terms = words["word"].unique().sort()
        cells = words["row"].to_numpy(), words["word"].cast(pl.Enum(terms)).to_physical().to_numpy()
        rows, columns = (each.astype(np.int32) for each in cells)
        uses = sparse.csr_array((np.ones(len(words)), (rows, columns)), (len(texts), len(terms)))
        return cls(texts, terms, uses)


def suggest(population: Population) -> dict[str, pl.DataFrame]:
    """Tables by title, each best first within an `issue`. Too small an issue has no rows."""
    issues = population.topics.filter(question=ISSUES)
    if issues.is_empty():
        raise UserError("This build has no issues to improve. Build with `topic_queries` first.")
    corpus = _Corpus.of(population)
    found: dict[str, list[pl.DataFrame]] = {WORDS: [], HASHTAGS: [], STORIES: [], EDGE: []}
    for topic_id, label in issues.select("topic_id", "label").rows():
        is_inside = corpus.texts["topic_ids"].list.contains(topic_id).to_numpy()
        if min(is_inside.sum(), (~is_inside).sum()) < FEWEST_TEXTS:
            continue
        texts = corpus.texts.with_columns(
            is_inside=is_inside, likeness=_likeness(corpus, is_inside)
        )
        terms, is_tag = _terms(corpus, texts), pl.col("term").str.starts_with("#")
        tables = terms.filter(~is_tag), terms.filter(is_tag), _stories(texts, population.stories)
        for title, table in zip(
            found, (*(t.head(_SHOWN) for t in tables), _edge(texts)), strict=True
        ):
            found[title].append(table.select(pl.lit(label).alias("issue"), pl.all()))
    if not found[EDGE]:
        raise UserError(
            f"No issue has {FEWEST_TEXTS} texts inside it, and as many outside, to learn from. "
            "Change the keywords or the `radius`, and build again."
        )
    return {title: pl.concat(tables) for title, tables in found.items()}


def _likeness(corpus: _Corpus, is_inside: Mask) -> NDArray[np.float64]:
    """How much each text is like those inside, from 0 to 1, by its words other than the rule's."""
    is_rule = is_inside @ corpus.uses >= _RULE_SHARE * corpus.uses.sum(axis=0)
    lengths = np.sqrt(corpus.uses @ ~is_rule + 5.0)
    features = sparse.csr_array(
        sparse.hstack([corpus.uses[:, ~is_rule] / lengths[:, None], np.ones((len(lengths), 1))])
    )
    is_seen = np.where(is_inside, is_inside.cumsum(), (~is_inside).cumsum()) <= _MOST_SEEN
    model = LogisticRegression(class_weight="balanced", solver="liblinear", random_state=0)
    seen, answers = features[is_seen], is_inside[is_seen]
    likeness = model.fit(seen, answers).predict_proba(features)[:, 1]
    # A model would find the texts that it was fitted on to be just what it was told.
    folds = StratifiedKFold(_FOLDS)
    likeness[is_seen] = cross_val_predict(model, seen, answers, cv=folds, method="predict_proba")[
        :, 1
    ]
    return likeness


def _terms(corpus: _Corpus, texts: pl.DataFrame) -> pl.DataFrame:
    """Terms that would add many texts like the issue's own, and few that are not."""
    is_inside, likeness = texts["is_inside"].to_numpy(), texts["likeness"].to_numpy()
    # A text is alike if it is more so than the issue's own median text.
    is_alike = ~is_inside & (likeness >= max(np.median(likeness[is_inside]), 0.5))
    counts = {"inside": is_inside, "would_add": ~is_inside, "of_them_alike": is_alike}
    terms = pl.DataFrame(
        {"term": corpus.terms}
        | {name: (rows @ corpus.uses).astype(np.int64) for name, rows in counts.items()}
    ).with_row_index("column")
    alike, added = pl.col("of_them_alike"), pl.col("would_add")
    usual = is_alike.sum() / (~is_inside).sum()
    best = (
        terms.filter(alike >= _FEWEST_USES, alike / added > min(3 * usual, 0.5))
        .sort(-alike.sqrt() * alike / (added + _FEWEST_USES), "term")
        .filter(pl.int_range(pl.len()).over(pl.col("term").str.starts_with("#")) < _SHOWN)
    )
    users = corpus.uses[:, best["column"].to_numpy()].toarray() > 0
    # The texts are in a random order, so the first is a fair example.
    examples = texts["text"].gather((users & ~is_inside[:, None]).argmax(axis=0))
    return best.drop("column").with_columns(example=examples)


def _stories(texts: pl.DataFrame, stories: pl.DataFrame) -> pl.DataFrame:
    """Stories whose texts outside the issue are like those inside, or are the few left out."""
    is_inside, added = pl.col("is_inside"), pl.col("would_add")
    return (
        texts.group_by("story_id")
        .agg(
            inside=is_inside.sum(),
            would_add=(~is_inside).sum(),
            likeness=pl.col("likeness").filter(~is_inside).mean(),
            share=is_inside.mean(),
            example=pl.col("text").filter(~is_inside).first(),
        )
        .join(stories, on="story_id")
        .filter(added > 0, (pl.col("likeness") > 0.5) | (pl.col("share") > 0.5))
        .sort(-added.sqrt() * pl.col("likeness") ** 4 * (1 + pl.col("share")), "story_id")
        .select("story_id", "label", "inside", "would_add", "example")
    )


def _edge(texts: pl.DataFrame) -> pl.DataFrame:
    """The texts outside that are most like the issue, and those inside that are least so."""
    ranked = texts.sort("likeness", "post_id")
    sides = {
        "outside": ranked.filter(~pl.col("is_inside")).tail(_SHOWN).reverse(),
        "inside": ranked.filter("is_inside").head(_SHOWN),
    }
    return pl.concat(
        rows.select(pl.lit(side).alias("side"), pl.col("likeness").round(2), "post_id", "text")
        for side, rows in sides.items()
    )
