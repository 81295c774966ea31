"""The structural topic model as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from content_market.common.progress import progress_bar
from content_market.themes.posterior import (
    EXACT,
    ROUGH,
    Documents,
    Effort,
    Posterior,
    centred_logs,
    softmax,
)
from content_market.themes.spectral import spectral_term_counts
from content_market.themes.term_rates import term_probabilities, worded_probabilities

STARTING_VARIANCE = 20.0
WARM_UP_DOCUMENTS, LAST_PASSES = 20_000, 10
PRIOR_DOCUMENTS = 1.0  # The weight of the priors on the coefficients and on the covariance.


class StructuralTopicModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """The structural topic model of Roberts, Stewart and Airoldi (2016), by variational EM.

    `X` is a document-term matrix of counts. `prevalence` is a numeric matrix with a row for each
    document and no intercept; it moves the mean of the logistic-normal prior on theme weights.
    `content` is a label for each document; it changes each theme's wording. The same input
    always gives the same fit.

    EM stops when the bound changes by less than the fraction `tol`, or after `max_iter` passes.

    Attributes:
        components_: Themes by terms. Each row adds up to one.
        content_components_: Levels by themes by terms, for the levels in `content_levels_`.
        intercept_, coef_, covariance_: The prior on the centred log weights.
        bounds_: The approximate log-likelihood at each pass.
        n_iter_, converged_: How many passes ran, and whether they met `tol`.
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        max_iter: int = 200,
        tol: float = 1e-5,
        verbose: bool = False,
    ) -> None:
        self.n_components = n_components
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose

    def fit(
        self,
        X: Any,
        y: None = None,
        *,
        prevalence: ArrayLike | None = None,
        content: ArrayLike | None = None,
    ) -> Self:
        """Fit the model."""
        self.fit_transform(X, prevalence=prevalence, content=content)
        return self

    def fit_transform(
        self,
        X: Any,
        y: None = None,
        *,
        prevalence: ArrayLike | None = None,
        content: ArrayLike | None = None,
    ) -> np.ndarray:
        """Fit the model and return each document's theme weights."""
        counts = self._counts(X, reset=True)
        if not 1 <= self.n_components <= counts.shape[1] or self.max_iter < 1:
            raise ValueError(
                f"max_iter must be positive and n_components from 1 to n_features = "
                f"{counts.shape[1]}, got {self.max_iter} and {self.n_components}"
            )
        if not counts.nnz:
            raise ValueError("X holds no words: every count is zero")
        self.content_levels_ = None if content is None else np.unique(np.asarray(content))
        covariates = _covariates(prevalence, counts.shape[0])
        worded = self._by_level(counts, content)
        # Most passes are spent on a sample, where they are cheap, and the last ones on everything.
        stride = counts.shape[0] // WARM_UP_DOCUMENTS
        with threadpool_limits(1, "blas"):
            self._start(counts, covariates.shape[1])
            if stride > 1:
                self._run_em(worded[::stride], covariates[::stride], self.max_iter)
            passes = -(-self.max_iter // max(stride, 1))
            return self._run_em(worded, covariates, max(passes, min(self.max_iter, LAST_PASSES)))

    def transform(
        self,
        X: Any,
        *,
        prevalence: ArrayLike | None = None,
        content: ArrayLike | None = None,
        start: np.ndarray | None = None,
    ) -> np.ndarray:
        """Each document's theme weights at the posterior mode; each row adds up to one.

        `start` is a guess at the answer, which saves time.
        """
        check_is_fitted(self)
        counts = self._counts(X, reset=False)
        covariates = _covariates(prevalence, counts.shape[0])
        if covariates.shape[1] != len(self.coef_):
            raise ValueError(
                f"prevalence had {len(self.coef_)} columns in fit, and has {covariates.shape[1]}"
            )
        documents = Documents(self._by_level(counts, content), len(self.components_))
        modes = self.prior_means(covariates) if start is None else centred_logs(start)
        with threadpool_limits(1, "blas"):
            return softmax(self._infer(documents, covariates, modes, EXACT).modes)

    def prior_means(self, prevalence: np.ndarray) -> np.ndarray:
        """The mean of each document's centred log weights, before its words are seen."""
        return (self.intercept_ + prevalence @ self.coef_).astype(np.float32)

    def _by_level(self, counts: sparse.csr_array, content: ArrayLike | None) -> sparse.csr_array:
        """Give each content level its own copy of the terms: the rows of `term_probabilities_`."""
        levels = self.content_levels_
        if levels is None and content is None:
            return counts
        labels = np.asarray(content)
        if levels is None or labels.shape != counts.shape[:1] or not np.isin(labels, levels).all():
            raise ValueError(
                f"content needs a label for each document, from those of fit: {levels}"
            )
        shifts = np.repeat(np.searchsorted(levels, labels), np.diff(counts.indptr))
        terms = counts.indices + shifts * counts.shape[1]
        shape = (counts.shape[0], len(levels) * counts.shape[1])
        return sparse.csr_array((counts.data, terms, counts.indptr), shape)

    def _counts(self, X: Any, *, reset: bool) -> sparse.csr_array:
        checked = validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=np.float32, ensure_non_negative=True
        )
        counts = sparse.csr_array(checked, copy=True)
        counts.sum_duplicates()
        counts.eliminate_zeros()
        return counts

    def _start(self, counts: sparse.csr_array, n_covariates: int) -> None:
        size = self.n_components
        copies = 1 if self.content_levels_ is None else len(self.content_levels_)
        start = term_probabilities(spectral_term_counts(counts, size))
        self.term_probabilities_ = np.tile(start, (copies, 1))
        self.intercept_, self.coef_ = np.zeros(size), np.zeros((n_covariates, size))
        self.covariance_ = STARTING_VARIANCE * np.eye(size)

    def _run_em(self, counts: sparse.csr_array, covariates: np.ndarray, passes: int) -> np.ndarray:
        documents = Documents(counts, self.n_components)
        modes = self.prior_means(covariates)
        centre = covariates.mean(axis=0)
        centred = covariates - centre
        # A ridge in units of each column's range, so that a rare level borrows from the rest.
        ridge = PRIOR_DOCUMENTS * np.diag(np.ptp(covariates, axis=0) ** 2 + 1e-12)
        normal = centred.T @ centred + ridge
        self.bounds_: list[float] = []
        self.converged_ = False
        with progress_bar(f"Fitting {self.n_components} themes", total=None, unit="passes") as bar:
            while len(self.bounds_) < passes and not self.converged_:
                posterior = self._infer(documents, covariates, modes, ROUGH)
                modes = posterior.modes
                self.coef_ = np.linalg.solve(normal, centred.T @ modes)
                self.intercept_ = modes.mean(axis=0, dtype=float) - centre @ self.coef_
                self._update_covariance(posterior, self.prior_means(covariates))
                self._update_terms(posterior.term_counts)
                self.bounds_.append(posterior.bound)
                recent = self.bounds_[-3:]
                self.converged_ = len(recent) == 3 and bool(
                    np.ptp(recent) / 2 <= self.tol * abs(posterior.bound)
                )
                if self.verbose:
                    bar.update()
        self.n_iter_ = len(self.bounds_)
        return softmax(self._infer(documents, covariates, modes, EXACT).modes)

    def _infer(
        self, documents: Documents, covariates: np.ndarray, start: np.ndarray, effort: Effort
    ) -> Posterior:
        return documents.infer(
            self.term_probabilities_,
            self.prior_means(covariates),
            self.covariance_,
            start=start,
            effort=effort,
        )

    def _update_covariance(self, posterior: Posterior, means: np.ndarray) -> None:
        size = self.n_components
        offsets = (posterior.modes - means).astype(float)
        scatter = offsets.T @ offsets + posterior.covariance_sum + PRIOR_DOCUMENTS * np.eye(size)
        centring = np.eye(size) - 1 / size
        # Adding a constant to every log weight changes nothing, so that direction keeps variance 1.
        self.covariance_ = centring @ scatter @ centring / (len(means) + PRIOR_DOCUMENTS) + 1 / size

    def _update_terms(self, term_counts: np.ndarray) -> None:
        by_level = term_counts.reshape(-1, self.n_features_in_, self.n_components)
        self.term_counts_ = by_level.mT
        pooled = term_probabilities(by_level.sum(axis=0))
        self.components_ = pooled.T
        worded = pooled[None] if self.content_levels_ is None else worded_probabilities(by_level)
        self.content_components_ = worded.mT
        self.term_probabilities_ = worded.reshape(term_counts.shape)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags


def _covariates(prevalence: ArrayLike | None, n_documents: int) -> np.ndarray:
    if prevalence is None:
        return np.empty((n_documents, 0))
    covariates = check_array(
        prevalence, dtype=float, ensure_2d=False, ensure_min_features=0, input_name="prevalence"
    )
    if len(covariates) != n_documents:
        raise ValueError(f"prevalence has {len(covariates)} rows for {n_documents} documents")
    return covariates[:, None] if covariates.ndim == 1 else covariates
