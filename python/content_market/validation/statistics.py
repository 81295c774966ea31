"""Shares from a weighted sample, and agreement between coders, with 95% intervals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Floats = NDArray[np.float64]
_TAIL = 0.025
_RESAMPLES = 1000


class Estimate(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None


def weighted_share(
    weights: Floats, hits: Floats, misses: Floats, *, unseen_hit: float, unseen_miss: float
) -> Estimate:
    """The weighted hits, as a share of the weighted hits and misses.

    Each total is taken as a gamma variable. Each bound adds one more text against itself, of the
    largest weight that such a text could have, as Fay and Feuer do for a weighted rate. So a large
    stratum with no miss in the sample still leaves doubt. With equal weights this is the exact
    interval of Clopper and Pearson.
    """
    if not weights @ (hits + misses):
        return Estimate()

    def bound(hit: float, miss: float, tail: float) -> float:
        totals = np.array([weights @ hits + hit, weights @ misses + miss])
        if not totals.all():
            return float(totals[0] > 0)
        scales = np.array([weights**2 @ hits + hit**2, weights**2 @ misses + miss**2]) / totals
        share = stats.beta.ppf(tail, *totals / scales)
        return float(scales[0] * share / (scales @ [share, 1 - share]))

    value = float(weights @ hits / (weights @ (hits + misses)))
    low, high = bound(0, unseen_miss, _TAIL), bound(unseen_hit, 0, 1 - _TAIL)
    return Estimate(value, min(low, value), max(high, value))


def alpha(votes: Floats) -> Estimate:
    """Krippendorff's nominal alpha, from how many coders gave each text (row) each answer.

    The interval is from resampling the texts. Coders who never differ give it nothing to go on.
    """
    votes = votes[votes.sum(axis=1) > 1]
    if np.count_nonzero(votes.sum(axis=0)) < 2:
        return Estimate()
    coders = votes.sum(axis=1)
    differences = (coders**2 - np.square(votes).sum(axis=1)) / (coders - 1)
    if not differences.any():
        return Estimate(1.0)
    texts = len(votes)
    draws = np.random.default_rng(0).multinomial(texts, np.full(texts, 1 / texts), _RESAMPLES)
    draws = np.vstack([np.ones(texts), draws])
    totals = draws @ votes
    answers = totals.sum(axis=1)
    expected = (answers**2 - np.square(totals).sum(axis=1)) / (answers - 1)
    found = 1 - (draws @ differences)[expected > 0] / expected[expected > 0]
    return Estimate(float(found[0]), *map(float, np.quantile(found[1:], [_TAIL, 1 - _TAIL])))


def pair_agreement(votes: Floats) -> float | None:
    """How often two coders of one text gave the same answer."""
    votes = votes[votes.sum(axis=1) > 1]
    coders = votes.sum(axis=1)
    alike = (votes * (votes - 1)).sum(axis=1) / (coders * (coders - 1))
    return float(alike.mean()) if len(votes) else None
