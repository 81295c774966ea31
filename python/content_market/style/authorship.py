"""The likely authors of unattributed texts, and how far to trust the guesses."""

import dataclasses
import math
from collections.abc import Iterator
from typing import Literal

import numpy as np
import polars as pl

from content_market.common.progress import progress_bar
from content_market.style.author_corpus import usable_posts
from content_market.style.author_models import METHODS
from content_market.style.author_odds import Odds, estimate_stranger_share, stranger_chances
from content_market.style.author_pairs import similar_pairs
from content_market.style.author_shortlists import Shortlists, Texts, Trained
from content_market.style.cleaning import as_typed, copy_key, numbered_lines
from content_market.style.evaluation import deal, share_with_interval
from content_market.style.features import Vocabulary

GUESSES = 5
CONFIDENT = 0.8
_FEATURES = 8
_FOLDS = 10
_STRANGER_FOLDS = 20
_ENOUGH_HELD_OUT, _ENOUGH_STRANGERS = 2_000, 10
_MOST_HELD_OUT = 5_000

_SCHEMAS: dict[str, dict[str, type[pl.DataType]]] = {
    "guesses": {
        "line": pl.Int64,
        "rank": pl.Int32,
        "user_id": pl.String,
        "probability": pl.Float64,
    },
    "features": {"line": pl.Int64, "kind": pl.String, "feature": pl.String, "weight": pl.Float64},
    "pairs": {"user_id": pl.String, "other_user_id": pl.String, "similarity": pl.Float64},
    "accuracy": {"measure": pl.String, "posts": pl.Int64, "authors": pl.Int64}
    | dict.fromkeys(["share", "ci_low", "ci_high", "unknown_author_share"], pl.Float64),
}


def attribute(
    corpus: pl.DataFrame,
    lines: list[str],
    *,
    model: str = "habits",
    unknown_author_share: float | Literal["auto"] = "auto",
    seed: int = 0,
) -> dict[str, pl.DataFrame]:
    """The frames `lines`, `guesses`, `features`, `pairs` and `accuracy`.

    `corpus` has `user_id` and `text`. An empty line keeps its number and gets no guess; with fewer
    than two authors, no line does.
    """
    posts = usable_posts(corpus, seed)
    user_ids = posts["user_id"].unique().sort()
    text = as_typed(pl.col("text"))
    status = "attributed" if len(user_ids) > 1 else "too_little_data"
    given = numbered_lines(lines).with_columns(
        status=pl.when(text == "").then(pl.lit("empty")).otherwise(pl.lit(status)),
        is_known_text=copy_key(text).is_in(posts["key"].implode()),
        unknown_probability=pl.lit(None, pl.Float64),
    )
    asked = given.filter(status="attributed").select("line", text)
    if asked.is_empty():
        return {"lines": given, **_typed({})}

    texts = Texts(METHODS[model], pl.concat([posts["text"], asked["text"]]), len(user_ids))
    authors = np.append(posts["author"].to_numpy(), np.full(asked.height, -1))
    rounds = list(held_out_rounds(posts, seed))
    total = len(user_ids) * (len(rounds) + 1)
    with progress_bar("Learning authors", total=total, unit="authors") as progress:
        trials = []
        for one in rounds:
            seen = authors.copy()
            seen[one.hidden] = -1
            trials.append(texts.train(seen, one.tested, seed=seed, progress=progress).shortlists)
        final = texts.train(authors, np.flatnonzero(authors < 0), seed=seed, progress=progress)

    held_out = Shortlists(*map(np.concatenate, zip(*map(dataclasses.astuple, trials), strict=True)))
    truths = np.concatenate([one.truths for one in rounds])
    post_counts = np.bincount(authors[authors >= 0])
    odds = Odds(held_out, truths, post_counts)
    share = unknown_author_share
    if share == "auto":
        share = estimate_stranger_share(odds.weigh(final.shortlists)[1])
    guessed, chances, unknown = _guess(odds, final.shortlists, share)

    line = asked["line"].to_numpy()
    guesses = {
        "line": line.repeat(guessed.shape[1]),
        "rank": np.tile(np.arange(guessed.shape[1]) + 1, len(line)),
        "user_id": user_ids.gather(guessed.ravel()),
        "probability": chances.ravel(),
    }
    is_fair = np.concatenate([np.full(len(one.tested), one.is_fair) for one in rounds])
    accuracy = _accuracy(*_guess(odds, held_out, share)[:2], truths, is_fair)
    pairs = similar_pairs(final.totals, post_counts, seed)
    frames = {
        "guesses": pl.DataFrame(guesses),
        "features": _features(texts.vocabulary, final, asked, guessed[:, 0]),
        "accuracy": accuracy.with_columns(authors=len(user_ids), unknown_author_share=share),
        "pairs": pairs.with_columns(
            user_id=user_ids.gather(pairs["author"]), other_user_id=user_ids.gather(pairs["other"])
        ),
    }
    given = given.update(asked.select("line", unknown_probability=unknown), on="line")
    return {"lines": given, **_typed(frames)}


@dataclasses.dataclass(frozen=True)
class Round:
    """Rows kept from training, those of them that are tested, and their authors (-1: a stranger).

    A round `is_fair` when so few authors are hidden that it is as hard as the real task.
    """

    hidden: np.ndarray
    tested: np.ndarray
    truths: np.ndarray
    is_fair: bool


def held_out_rounds(posts: pl.DataFrame, seed: int) -> Iterator[Round]:
    """Each round hides a tenth of the posts, with their copies, and a twentieth of the authors."""
    authors, keys = posts["author"].to_numpy(), posts["key"].to_numpy()
    folds, stranger_folds = posts.select(
        deal(pl.col("key"), _FOLDS, seed), deal(pl.col("user_id"), _STRANGER_FOLDS, seed)
    )
    count = authors.max() + 1
    needed = max(
        _ENOUGH_HELD_OUT * _FOLDS / len(authors), _ENOUGH_STRANGERS * _STRANGER_FOLDS / count
    )
    is_few = count < _STRANGER_FOLDS
    for index in range(min(math.ceil(needed), _FOLDS)):
        # Among few authors, one fewer makes the task easier, so only every other round hides one.
        hidden_fold = (index // 2 if index % 2 else -1) if is_few else index
        is_stranger = (stranger_folds == hidden_fold).to_numpy()
        is_drawn = (folds == index).to_numpy()
        is_hidden = is_stranger | is_drawn
        is_read = np.isin(authors, authors[~is_hidden])
        is_new = is_hidden & ~np.isin(keys, keys[~is_hidden]) & is_read.any()
        known, strangers = (np.flatnonzero(is_new & kind) for kind in (is_read, is_stranger))
        tested = np.append(known[:_MOST_HELD_OUT], strangers[: _MOST_HELD_OUT // 2])
        truths = np.where(is_stranger, -1, authors)[tested]
        yield Round(np.flatnonzero(is_hidden), tested, truths, not (is_few and is_stranger.any()))


def _guess(
    odds: Odds, shortlists: Shortlists, share: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The likeliest authors, their probabilities, and the probability of none of the known."""
    chances, log_ratios = odds.weigh(shortlists)
    unknown = stranger_chances(log_ratios, share)
    best = np.argsort(-chances, axis=1, kind="stable")[:, :GUESSES]
    chances = np.take_along_axis(chances, best, 1) * (1 - unknown[:, None])
    return np.take_along_axis(shortlists.authors, best, 1), chances, unknown


def _accuracy(
    guessed: np.ndarray, chances: np.ndarray, truths: np.ndarray, is_fair: np.ndarray
) -> pl.DataFrame:
    is_right, is_known = guessed == truths[:, None], (truths >= 0) & is_fair
    is_confident = chances[:, 0] >= CONFIDENT
    hits = {
        "first_guess": is_right[is_known, 0],
        "top_five": is_right[is_known].any(axis=1),
        "confident_guess": is_right[is_known & is_confident, 0],
        "stranger_misattributed": is_confident[truths < 0],
    }
    return pl.concat(
        pl.DataFrame({"hit": hit}).select(
            *share_with_interval(pl.col("hit"), "share"), measure=pl.lit(measure), posts=pl.len()
        )
        for measure, hit in hits.items()
    )


def _features(
    vocabulary: Vocabulary, final: Trained, asked: pl.DataFrame, authors: np.ndarray
) -> pl.DataFrame:
    """The n-grams of each line that its first author also uses, and that add most to the score."""
    parts = []
    for first in range(0, len(authors), 1000):
        batch = slice(first, first + 1000)
        added = final.asked_rows[batch].multiply(final.weights[authors[batch]]).tocoo()
        frame = pl.DataFrame({"row": added.row + first, "column": added.col, "weight": added.data})
        is_top = pl.col("weight").rank("ordinal", descending=True).over("row") <= _FEATURES
        parts.append(frame.filter(is_top, pl.col("weight") > 0))
    top = pl.concat(parts)
    found = asked[top["row"]]
    spelt = vocabulary.spell(found["text"], top["column"].to_numpy())
    return spelt.with_columns(found["line"], top["weight"])


def _typed(frames: dict[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    return {
        name: pl.DataFrame(schema=schema)
        if name not in frames
        else frames[name].select(pl.col(column).cast(kind) for column, kind in schema.items())
        for name, schema in _SCHEMAS.items()
    }
