"""How covariates change the themes' weights, with intervals.

The fitted weights are shrunk towards a prior that was itself fitted to the covariates, so a plain
regression on them is far too sure of itself on short posts. And a user's posts resemble each other.
The intervals allow for both.
"""

import copy
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.special import stdtr, stdtrit

from content_market.themes.model import StructuralTopicModel
from content_market.themes.posterior import centred_logs

PROBES, NUDGE = 1_000, 0.1
# Words that themes share leave the scale of the weights uncertain, however many documents there
# are: planted effects come out some 5% off. Stretching the ends never changes their signs.
STRETCH = 1.05
LEVERAGE = 0.01  # A user with less pull than this needs no jackknife correction.
CERTAIN = 1 - 1e-6
DOMINANT = 0.2  # The share of a contrast that may rest on something seen only once.
# Fewer effective users cannot show how users differ, so they give no effect for their group.
FEWEST_USERS = 5


@dataclass(frozen=True)
class Effects:
    """Contrasts by themes. A contrast that the data cannot determine is NaN throughout."""

    estimate: np.ndarray
    std_error: np.ndarray
    ci_low: np.ndarray
    ci_high: np.ndarray
    p_value: np.ndarray
    is_one_user: np.ndarray  # for each contrast: it is about single users, and not about a group


def estimate_effects(
    model: StructuralTopicModel,
    counts: sparse.csr_array,
    weights: np.ndarray,
    prevalence: np.ndarray,
    *,
    content: np.ndarray | None = None,
    users: np.ndarray | None = None,
    contrasts: np.ndarray | None = None,
) -> Effects:
    """Regress each theme's share of a document's words on the covariates; 95% intervals.

    `weights` are the model's for these documents. A row of `contrasts` has a weight for the
    intercept and for each column of `prevalence`; by default there is one for each column.
    """
    shares, offsets = _word_shares(model, counts, weights, prevalence)
    unshrunk = shares + offsets @ _feedback(model, counts, weights, prevalence, content)
    design = np.column_stack([np.ones(len(shares)), prevalence])
    effects = regress(
        shares,
        unshrunk,
        design,
        np.arange(len(shares)) if users is None else np.unique(users, return_inverse=True)[1],
        np.eye(design.shape[1])[1:] if contrasts is None else contrasts,
    )
    low, high = effects.ci_low, effects.ci_high
    return replace(
        effects,
        ci_low=np.minimum(low * STRETCH, low / STRETCH),
        ci_high=np.maximum(high * STRETCH, high / STRETCH),
    )


def _word_shares(
    model: StructuralTopicModel,
    counts: sparse.csr_array,
    weights: np.ndarray,
    prevalence: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each theme's expected share of a document's words, and the mode's offset from its prior.

    At the mode, the words credited to a theme exceed its weight's due by the prior's pull.
    """
    offsets = centred_logs(weights) - model.prior_means(prevalence)
    pull = offsets @ np.linalg.inv(model.covariance_)
    return weights + pull / np.maximum(counts.sum(axis=1), 1)[:, None], offsets


def _feedback(
    model: StructuralTopicModel,
    counts: sparse.csr_array,
    weights: np.ndarray,
    prevalence: np.ndarray,
    content: np.ndarray | None,
) -> np.ndarray:
    """How far a document's offset moves everyone's shares, by way of the fitted prior.

    The offset moves the prior, the prior moves the modes by R times as much, they move the prior
    again, and so on: (I - R)^-1 in all. The less the words say about the weights, the larger that
    is. This is the influence function of a two-step estimator (Newey and McFadden 1994), with the
    derivatives taken by nudging the prior.
    """
    rows = slice(None, None, -(-len(weights) // PROBES))
    counts, prevalence = counts[rows], prevalence[rows]
    labels = None if content is None else content[rows]
    shares, offsets = _word_shares(model, counts, weights[rows], prevalence)
    size = weights.shape[1]
    share_slopes, offset_slopes = np.empty((2, size, size))
    nudged = copy.copy(model)
    for theme, nudge in enumerate(NUDGE * (np.eye(size) - 1 / size)):
        nudged.intercept_ = model.intercept_ + nudge
        moved = nudged.transform(counts, prevalence=prevalence, content=labels, start=weights[rows])
        new_shares, new_offsets = _word_shares(nudged, counts, moved, prevalence)
        share_slopes[theme] = (new_shares - shares).mean(axis=0) / NUDGE
        offset_slopes[theme] = (new_offsets - offsets).mean(axis=0) / NUDGE
    # The offsets' slope is R - I. The constant fills the direction that changes no weight.
    return np.linalg.lstsq(1 / size - offset_slopes, share_slopes)[0]


def regress(
    outcomes: np.ndarray,
    influences: np.ndarray,
    design: np.ndarray,
    users: np.ndarray,
    contrasts: np.ndarray,
) -> Effects:
    """Least squares on `outcomes`, with errors from the residuals of `influences`.

    The variance is the larger of two jackknives: one leaves out a user at a time, the other a
    document (MacKinnon, Nielsen and Webb 2023). The degrees of freedom come from the effective
    number of users behind each contrast (Carter, Schnepel and Steigerwald 2017).
    """
    basis, contrasts, is_estimable = _orthonormal(design, contrasts)
    residuals = influences - basis @ (basis.T @ influences)
    leverages = np.vecdot(basis, basis)
    without_user, private = _leave_user_out(basis, residuals, users, leverages)
    squares = (residuals / np.maximum(1 - leverages, 1 - CERTAIN)[:, None]) ** 2
    sizes = np.vecdot(contrasts, contrasts)
    # Where each user has a level of their own, an effect is about them. Otherwise a level with one
    # user is a group that is too small.
    is_one_user = np.square(contrasts @ np.vstack(private).T).sum(axis=1) > DOMINANT * sizes
    is_one_user &= sum(len(directions) > 0 for directions in private) == users.max() + 1

    variance = np.full((len(contrasts), outcomes.shape[1]), np.nan)
    freedom = np.ones((len(contrasts), 1))
    for row in np.flatnonzero(is_estimable):
        loads = basis @ contrasts[row]
        if np.square(loads[leverages > CERTAIN]).sum() > DOMINANT * sizes[row]:
            continue
        parts = (loads if is_one_user[row] else np.bincount(users, np.abs(loads))) ** 2
        effective = parts.sum() ** 2 / np.square(parts).sum()
        if effective < FEWEST_USERS:
            continue
        by_user = sparse.csc_array((loads, users, np.arange(len(users) + 1)))
        variance[row] = np.maximum(
            np.square(by_user @ without_user).sum(axis=0), loads**2 @ squares
        )
        freedom[row] = effective - 1

    error = np.sqrt(variance)
    estimate = np.where(np.isnan(error), np.nan, contrasts @ (basis.T @ outcomes))
    margin = stdtrit(freedom, 0.975) * error
    p_value = 2 * stdtr(freedom, -np.abs(estimate) / np.maximum(error, 1e-12))
    return Effects(estimate, error, estimate - margin, estimate + margin, p_value, is_one_user)


def _orthonormal(
    design: np.ndarray, contrasts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The design and contrasts in an orthonormal basis, and which contrasts lie within it."""
    norms = np.linalg.norm(design, axis=0)
    norms[norms == 0] = 1
    design, contrasts = design / norms, contrasts / norms
    values, vectors = np.linalg.eigh(design.T @ design)
    is_spanned = values > 1e-10
    outside = np.linalg.norm(contrasts @ vectors[:, ~is_spanned], axis=1)
    whiten = vectors[:, is_spanned] / np.sqrt(values[is_spanned])
    return design @ whiten, contrasts @ whiten, outside < 1e-4 * np.linalg.norm(contrasts, axis=1)


def _leave_user_out(
    basis: np.ndarray, residuals: np.ndarray, users: np.ndarray, leverages: np.ndarray
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Residuals from a fit without their own user, and the directions that each user alone sets."""
    corrected = residuals.copy()
    private = [np.empty((0, basis.shape[1]))]
    order, ends = np.argsort(users, kind="stable"), np.cumsum([0, *np.bincount(users)])
    for user in np.flatnonzero(np.bincount(users, leverages) > LEVERAGE):
        rows = order[ends[user] : ends[user + 1]]
        axes, lengths, directions = np.linalg.svd(basis[rows], full_matrices=False)
        pull = lengths**2
        gain = np.where(pull > CERTAIN, 0, pull / np.maximum(1 - pull, 1 - CERTAIN))
        corrected[rows] += (axes * gain) @ (axes.T @ residuals[rows])
        private.append(directions[pull > CERTAIN])
    return corrected, private
