"""Comparing numbers of themes, and picking one."""

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common.progress import progress_bar
from content_market.common.sampling import sampled_rows
from content_market.themes import diagnostics
from content_market.themes.model import StructuralTopicModel

LADDER = [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40]
DOCUMENTS = 30_000
HELD_OUT_DOCUMENTS = 0.25
PASSES = 30
PATIENCE = 3
MEASURES = ["held_out_likelihood", "coherence", "exclusivity", "dispersion"]


def compare_sizes(
    counts: sparse.csr_array, prevalence: np.ndarray, sizes: list[int], *, may_stop: bool, seed: int
) -> pl.DataFrame:
    """Fit each size on a sample from which some words are held out, and mark the one to use.

    With `may_stop`, larger sizes are skipped once several in a row predict no better.
    """
    chance = np.random.default_rng(seed)
    rows = sampled_rows(counts.shape[0], DOCUMENTS, chance)
    seen, held_out = hold_out(counts[rows], chance)
    fits: list[dict[str, float]] = []
    with progress_bar("Comparing numbers of themes", total=len(sizes), unit="fits") as bar:
        for size in sizes:
            fits.append(_measure(size, seen, held_out, prevalence[rows]))
            bar.update()
            best = np.argmax([fit["held_out_likelihood"] for fit in fits])
            if may_stop and len(fits) - best > PATIENCE:
                break
    table = pl.DataFrame(fits)
    return table.with_columns(is_chosen=pl.col("themes") == pick_size(table))


def hold_out(
    counts: sparse.csr_array, chance: np.random.Generator
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Split the counts in two: half the words of some documents are held out."""
    is_chosen = chance.permutation(counts.shape[0]) < HELD_OUT_DOCUMENTS * counts.shape[0]
    held_out = counts.copy()
    odds = np.repeat(is_chosen / 2, np.diff(counts.indptr))
    held_out.data = chance.binomial(counts.data.astype(int), odds).astype(counts.dtype)
    held_out.eliminate_zeros()
    return counts - held_out, held_out


def pick_size(table: pl.DataFrame) -> int:
    """The size that is best on the four measures together, each scaled to run from 0 to 1.

    Dispersion and exclusivity reward fitting noise, so no size is taken beyond the one that best
    predicts unseen words, and that measure counts double.
    """
    values = table.select(MEASURES).to_numpy() * [1, 1, 1, -1]
    scaled = (values - values.min(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-9)
    scores = scaled[: values[:, 0].argmax() + 1] @ [2, 1, 1, 1]
    return int(table["themes"][int(scores.argmax())])


def _measure(
    size: int, seen: sparse.csr_array, held_out: sparse.csr_array, prevalence: np.ndarray
) -> dict[str, float]:
    model = StructuralTopicModel(size, max_iter=PASSES, tol=1e-4)
    weights = model.fit_transform(seen, prevalence=prevalence)
    terms = model.term_probabilities_
    return {
        "themes": size,
        "held_out_likelihood": diagnostics.held_out_likelihoods(terms, weights, held_out).mean(),
        "coherence": diagnostics.coherence(model.components_, seen).mean(),
        "exclusivity": diagnostics.exclusivity(model.components_).mean(),
        "dispersion": diagnostics.dispersion(terms, weights, seen),
    }
