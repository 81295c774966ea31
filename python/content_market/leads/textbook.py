"""The textbook Granger F-test, for many topics at once. It equals statsmodels' `ssr_ftest`."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import fdtrc

from content_market.leads.order import SMALLEST_P

BATCH_CELLS = 200_000
# Lets Cholesky pass a column that repeats others, which then shows as a pivot near zero.
RIDGE = 1e-12
NEGLIGIBLE = 1e-9


def textbook_p_values(effect: np.ndarray, causes: np.ndarray, lags: int) -> np.ndarray:
    """(topic, cause), for an effect of (topic, bucket) and causes of (topic, cause, bucket).

    NaN where statsmodels refuses: too few buckets, a constant column, or a perfect fit.
    """
    if effect.shape[1] <= 3 * lags + 1:
        return np.full(causes.shape[:2], np.nan)
    size = -(-BATCH_CELLS // (causes[0].size + causes.shape[1] * 4 * lags**2))
    batches = (slice(i, i + size) for i in range(0, len(effect), size))
    return np.concatenate([_p_values(effect[batch], causes[batch], lags) for batch in batches])


def _p_values(effect: np.ndarray, causes: np.ndarray, lags: int) -> np.ndarray:
    rows = effect.shape[1] - lags
    own, other = (_centred(series) for series in (effect[:, None], causes[..., :-1]))
    gram: np.ndarray = np.zeros((*causes.shape[:2], 2 * lags + 1, 2 * lags + 1))
    # Ordered as own lags, cause's lags, present, the factor's last row has both sums of squares.
    # Cholesky reads only the lower triangle.
    own_gram, cross = _lag_covariances(own, own, rows), _lag_covariances(other, own, rows)
    gram[..., :lags, :lags] = own_gram[..., :-1, :-1]
    gram[..., lags:-1, :lags] = cross[..., :-1]
    gram[..., lags:-1, lags:-1] = _lag_covariances(other, other, rows)
    gram[..., -1, :lags] = own_gram[..., -1, :-1]
    gram[..., -1, lags:-1] = cross[..., -1]
    gram[..., -1, -1] = own_gram[..., -1, -1]

    squares = gram.diagonal(axis1=-2, axis2=-1)
    is_constant = (squares < NEGLIGIBLE * rows).any(axis=-1)
    scale = np.sqrt(squares.clip(min=NEGLIGIBLE))
    identity = np.eye(2 * lags + 1)
    gram /= scale[..., None] * scale[..., None, :]
    gram[is_constant] = identity
    try:
        factor: np.ndarray = np.linalg.cholesky(gram)
    except np.linalg.LinAlgError:
        factor = np.linalg.cholesky(gram + RIDGE * identity)

    pivots = factor.diagonal(axis1=-2, axis2=-1) ** 2
    explained, unexplained = (factor[..., -1, lags:-1] ** 2).sum(axis=-1), pivots[..., -1]
    freedom = rows - 1 - (pivots[..., :-1] > NEGLIGIBLE).sum(axis=-1)
    p = fdtrc(lags, freedom, explained / lags / (unexplained / freedom)).clip(min=SMALLEST_P)
    return np.where(is_constant | (unexplained < NEGLIGIBLE), np.nan, p)


def _centred(series: np.ndarray) -> np.ndarray:
    """By a whole number, so that the sums below stay small and exact."""
    return series - series.mean(axis=-1, keepdims=True).round()


def _lag_covariances(left: np.ndarray, right: np.ndarray, rows: int) -> np.ndarray:
    """Sums of centred products between each run of `rows` buckets of one series and of the other.

    Moving both runs on by a bucket drops one product and adds one, so only the first row and
    column are summed in full.
    """
    lefts, rights = (sliding_window_view(series, rows, axis=-1) for series in (left, right))
    first_row = np.vecdot(lefts[..., :1, :], rights)
    sums = np.empty((*first_row.shape[:-1], lefts.shape[-2], rights.shape[-2]))
    sums[..., 0, :] = first_row
    sums[..., 0] = first_row if left is right else np.vecdot(lefts, rights[..., :1, :])
    sums[..., 1:, 1:] = left[..., rows:, None] * right[..., None, rows:]
    sums[..., 1:, 1:] -= left[..., :-rows, None] * right[..., None, :-rows]
    for run in range(1, sums.shape[-2]):
        sums[..., run, 1:] += sums[..., run - 1, :-1]
    return sums - _run_sums(left, rows)[..., None] * _run_sums(right, rows)[..., None, :] / rows


def _run_sums(series: np.ndarray, rows: int) -> np.ndarray:
    first = series[..., :rows].sum(axis=-1, keepdims=True)
    return np.concatenate([first, series[..., rows:] - series[..., :-rows]], axis=-1).cumsum(
        axis=-1
    )
