"""How much posts write like a labelled set of trolls."""

from functools import partial

import numpy as np
import polars as pl

from content_market.common.batches import map_batches
from content_market.common.progress import progress_bar
from content_market.style.cleaning import copy_key, numbered_lines, without_artefacts
from content_market.style.evaluation import deal, share_with_interval
from content_market.style.troll_labels import FEWEST_EXAMPLES, usable_examples
from content_market.style.troll_models import METHODS, Method, Model
from content_market.style.troll_training import (
    FOLDS,
    Examples,
    Scorer,
    adapt,
    gather_examples,
    train_on_labels,
)

_BATCH = 20_000
_PHRASES = 50
_PHRASE_SCHEMA = pl.Schema(
    {"kind": pl.String(), "phrase": pl.String(), "weight": pl.Float64(), "texts": pl.Int64()}
)


def score_style(
    labels: pl.DataFrame,
    posts: pl.DataFrame,
    lines: list[str],
    *,
    model: str = "characters",
    seed: int = 0,
    ray_address: str | None = None,
) -> dict[str, pl.DataFrame]:
    """The frames `posts`, `lines`, `phrases` and `accuracy`.

    `posts` holds what accounts wrote themselves: `post_id`, `user_id`, `username` and `text`.
    A text without words, or in an alphabet that no ordinary example uses, has a null score. So has
    every text, if there is nothing ordinary to compare the trolls with.
    """
    method = METHODS[model]
    posts = _cleaned(posts).with_columns(fold=deal(pl.col("user_id"), FOLDS, seed))
    given = numbered_lines(lines)
    texts = _cleaned(given)
    examples = gather_examples(method, usable_examples(labels, seed), posts, seed)
    sources = examples.table["source"]

    strength = float(np.median(method.strengths))
    labels_only = adapted = None
    if (sources == "ordinary").sum() >= FEWEST_EXAMPLES:
        labels_only, strength = train_on_labels(method, examples, is_used=bool(lines), seed=seed)
    if (sources != "troll").sum() >= FEWEST_EXAMPLES:
        adapted = adapt(method, examples, strength=strength, seed=seed)
    return {
        "posts": _score_posts(method, examples, adapted, posts, ray_address),
        "lines": given.with_columns(_score_lines(method, examples, adapted, labels_only, texts)),
        "phrases": _phrases(examples, adapted.models if adapted else []),
        "accuracy": _accuracy({"labels_only": labels_only, "adapted": adapted}),
    }


def _cleaned(frame: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("text")
    cleaned = frame.lazy().with_columns(without_artefacts(text.fill_null("")))
    return cleaned.with_columns(key=copy_key(text)).collect(engine="streaming")


def _margins(method: Method, models: list[Model], texts: pl.Series) -> np.ndarray:
    """A row for each text, and a column for each model."""
    margins = np.zeros((len(texts), len(models)))
    for first in range(0, len(texts), _BATCH):
        counts = models[0].vocabulary.count(method.prepare(texts.slice(first, _BATCH)))
        margins[first : first + _BATCH] = np.column_stack([one.margins(counts) for one in models])
    return margins


def _score_posts(
    method: Method,
    examples: Examples,
    scorer: Scorer | None,
    posts: pl.DataFrame,
    ray_address: str | None,
) -> pl.DataFrame:
    scores = np.full(posts.height, np.nan)
    with progress_bar("Scoring troll-like style", total=posts.height, unit="posts") as progress:
        for fold, model in enumerate(scorer.models if scorer else []):
            rows = ((posts["fold"] == fold) & posts["key"].is_not_null()).arg_true().to_numpy()
            batches = np.array_split(rows, len(rows) // _BATCH + 1)
            texts = [posts["text"].gather(batch) for batch in batches]
            found = map_batches(partial(_margins, method, [model]), texts, ray_address=ray_address)
            for batch, scored, margins in zip(batches, texts, found, strict=True):
                scores[batch] = np.where(examples.can_judge(scored, fold), margins[:, 0], np.nan)
                progress.update(len(batch))
    return posts.select("post_id", "key", score=_scores(scorer, scores))


def _score_lines(
    method: Method,
    examples: Examples,
    adapted: Scorer | None,
    labels_only: Scorer | None,
    texts: pl.DataFrame,
) -> list[pl.Series]:
    """`score`, from the folds' models that never saw the line, and `labels_only_score`."""
    models = [model for scorer in (adapted, labels_only) if scorer for model in scorer.models]
    margins = np.full((texts.height, FOLDS + 1), np.nan)
    if models:
        margins[:, : len(models)] = _margins(method, models, texts["text"])
    is_judged = texts["key"].is_not_null() & examples.can_judge(texts["text"], 0)
    margins[~is_judged.to_numpy()] = np.nan
    hidden_from = texts["key"].replace_strict(
        examples.table["key"], examples.table["hidden_from"], default=2**FOLDS - 1
    )
    is_unseen = hidden_from.cast(pl.Int64).to_numpy()[:, None] >> np.arange(FOLDS) & 1
    mean = (margins[:, :FOLDS] * is_unseen).sum(axis=1) / is_unseen.sum(axis=1)
    return [
        _scores(adapted, mean).alias("score"),
        _scores(labels_only, margins[:, FOLDS]).alias("labels_only_score"),
    ]


def _scores(scorer: Scorer | None, margins: np.ndarray) -> pl.Series:
    return pl.Series(scorer.to_score(margins) if scorer else margins).round(6).fill_nan(None)


def _phrases(examples: Examples, models: list[Model]) -> pl.DataFrame:
    """The n-grams with the largest mean coefficients, on either side."""
    weights = np.mean([model.coefficients for model in models], axis=0) if models else np.zeros(0)
    order = np.argsort(weights, kind="stable")
    columns = np.union1d(order[:_PHRASES], order[-_PHRASES:])
    columns = columns[weights[columns] != 0]
    if not len(columns):
        return _PHRASE_SCHEMA.to_frame()
    holders = examples.counts[:, columns].tocsc()
    texts = np.diff(holders.indptr)
    # Rare n-grams share columns with common ones, so a few of a column's texts vote on its wording.
    voters = holders.indices[holders.indptr[:-1, None] + np.arange(9) * texts[:, None] // 9]
    votes = examples.vocabulary.spell(examples.symbols.gather(voters.ravel()), columns.repeat(9))
    return (
        votes.group_by(pl.int_range(pl.len()).alias("column") // 9, maintain_order=True)
        .agg(pl.col("kind").first(), phrase=pl.col("feature").mode().min())
        .select("kind", "phrase", weight=weights[columns], texts=texts)
        .cast(_PHRASE_SCHEMA)
    )


def _accuracy(scorers: dict[str, Scorer | None]) -> pl.DataFrame:
    nothing = pl.DataFrame(schema={"source": pl.String, "score": pl.Float64})
    scores = pl.concat(
        (scorer.held_out if scorer else nothing).with_columns(stage=pl.lit(stage))
        for stage, scorer in scorers.items()
    )
    return (
        scores.group_by("stage", "source")
        .agg(pl.len().alias("texts"), *share_with_interval(pl.col("score") > 0.5, "share"))
        .sort("stage", "source")
    )
