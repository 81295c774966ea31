"""The M-step for the themes' terms, with or without a covariate that changes the wording."""

import numpy as np

PSEUDO_COUNT = 0.01
SWEEPS = 4


def term_probabilities(term_counts: np.ndarray) -> np.ndarray:
    """Each theme's distribution over terms, from expected counts; terms by themes."""
    smoothed = term_counts + PSEUDO_COUNT
    return (smoothed / smoothed.sum(axis=-2, keepdims=True, dtype=float)).astype(np.float32)


def worded_probabilities(term_counts: np.ndarray) -> np.ndarray:
    """The same for each level of the content covariate; levels by terms by themes.

    As in the paper, a term's log rate is the sum of its theme's part, its level's part and their
    interaction, and an L1 penalty keeps most of the last two at zero. With the counts taken as
    Poisson (Taddy 2015), each part has a closed form given the others.
    """
    sizes = term_counts.sum(axis=1, keepdims=True, dtype=float).astype(np.float32) + 1e-6
    pooled = term_counts.sum(axis=0) + PSEUDO_COUNT
    by_level = term_counts.sum(axis=2, keepdims=True)
    departure = np.ones_like(term_counts)
    for _ in range(SWEEPS):
        base = pooled / (sizes * departure).sum(axis=0)
        expected = sizes * base
        level_part = _shrunk_ratio(by_level, expected.sum(axis=2, keepdims=True))
        departure = level_part * _shrunk_ratio(term_counts, expected * level_part)
    rates = base * departure
    return rates / rates.sum(axis=1, keepdims=True, dtype=float).astype(np.float32)


def _shrunk_ratio(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Observed over expected, less the gap that chance explains: about two standard errors."""
    penalty = 1 + 2 * np.sqrt(expected)
    return np.clip(expected, observed - penalty, observed + penalty) / expected
