"""Samples, folds, calibration and accuracy, for troll-like style and authorship alike."""

import numpy as np
import polars as pl
from scipy import optimize, special

from content_market.common.sampling import shuffled

_Z_95 = 1.96


def deal(key: pl.Expr, folds: int, seed: int) -> pl.Expr:
    """Deal the distinct keys into folds like shuffled cards, so that the folds are even."""
    return ((shuffled(key, seed).rank("dense") - 1) % folds).cast(pl.Int32)


def take_in_turns(
    texts: pl.DataFrame, account: pl.Expr, *, turns: int | None = None, characters: int
) -> pl.DataFrame:
    """Every account's first text, then its second, up to that many turns and characters in all.

    So no account sets the norm, and memory is bounded. The rows keep their order.
    """
    turn = pl.int_range(pl.len()).over(account)
    return (
        texts.with_columns(turn=turn, place=pl.int_range(pl.len()))
        .filter(pl.col("turn") < (turns or texts.height))
        .sort("turn", "place")
        .filter(pl.col("text").str.len_chars().cast(pl.Int64).cum_sum() <= characters)
        .sort("place")
        .drop("turn", "place")
    )


def fit_choices(
    evidence: np.ndarray,
    chosen: np.ndarray,
    weights: np.ndarray,
    *,
    floors: list[float | None],
    is_open: np.ndarray | bool = True,
) -> np.ndarray:
    """The coefficients of a conditional logit (McFadden, 1974), each at or above its floor.

    `evidence` is cases by options by features, each of about unit size. A normal prior keeps a
    few lucky cases from giving certainty.
    """
    prior_variance = 9.0
    closed = np.where(is_open, 0.0, -np.inf)
    observed = weights @ evidence[np.arange(len(chosen)), chosen]

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        utilities = evidence @ coefficients + closed
        totals = special.logsumexp(utilities, axis=1)
        chances = np.exp(utilities - totals[:, None]) * weights[:, None]
        pull = coefficients / prior_variance
        value = weights @ totals - observed @ coefficients + pull @ coefficients / 2
        return value, np.tensordot(chances, evidence, 2) - observed + pull

    bounds = [(floor, None) for floor in floors]
    return optimize.minimize(loss, np.zeros(len(floors)), jac=True, bounds=bounds).x


def share_with_interval(is_hit: pl.Expr, name: str) -> list[pl.Expr]:
    """Aggregates: the share of hits as `name`, and its 95% interval (Wilson, 1927)."""
    share, pull = is_hit.mean(), _Z_95**2 / is_hit.count()
    half = (pull * share * (1 - share) + pull**2 / 4).sqrt()
    return [
        share.alias(name),
        ((share + pull / 2 - half) / (1 + pull)).clip(0, 1).alias("ci_low"),
        ((share + pull / 2 + half) / (1 + pull)).clip(0, 1).alias("ci_high"),
    ]
