"""For each text, the likeliest authors and the evidence for each.

Authors are learnt a block at a time, and a block's weights are dropped once the texts are scored,
so nothing is ever as large as authors by features.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from tqdm import tqdm

from content_market.style.author_models import WORD_VIEWS, Block, Method, by_author
from content_market.style.features import Vocabulary, column_totals
from content_market.style.habits import habit_choices

_SHORTLIST = 40
_BLOCK = 32
# How many posts' worth of everyone's usage is mixed into an author's.
_WORD_PRIOR, _HABIT_PRIOR = 20.0, 3.0


@dataclass(frozen=True)
class Shortlists:
    """Texts by candidates. `opinions` has a last axis, for the odds of words and of habits."""

    authors: np.ndarray
    scores: np.ndarray
    opinions: np.ndarray
    lengths: np.ndarray


@dataclass(frozen=True)
class Trained:
    """`totals` adds up each author's rows; `weights` are theirs on the features they use."""

    shortlists: Shortlists
    asked_rows: sparse.csr_array
    totals: sparse.csr_array
    weights: sparse.csr_array


class Texts:
    """Every text, of known author or not, counted once for all rounds of training."""

    def __init__(self, method: Method, texts: pl.Series, author_count: int) -> None:
        self._method, self._author_count = method, author_count
        self._lengths = texts.str.len_chars().to_numpy()
        self.vocabulary, self._counts = Vocabulary.learn(method.views, texts)
        # Whether a post holds an n-gram says more than how often.
        self._counts.data[:] = 1
        self._habits = habit_choices(texts) if method.has_habits else None

    def train(
        self, authors: np.ndarray, asked: np.ndarray, *, seed: int, progress: tqdm
    ) -> Trained:
        """Learn from the texts whose author is not -1, and make shortlists for the rows `asked`."""
        adder = by_author(authors, self._author_count)
        usage = adder @ self._counts
        usage.sort_indices()
        # An n-gram counts by how few authors use it, however often they do.
        users = column_totals(usage, np.ones(self._author_count))
        rarities = (1 + np.log((1 + self._author_count) / (1 + users))) * (users > 0)
        rows = self.vocabulary.weigh(self._counts, rarities)
        asked_rows = rows[asked]
        posts = np.diff(adder.indptr)
        candidates, scores, weights = self._rank(rows, authors, asked_rows, usage, seed, progress)
        opinions = np.zeros((*candidates.shape, 2))
        if self._habits:
            names = np.array([view.name for view in self.vocabulary.views])
            is_word = np.isin(names, WORD_VIEWS)[self.vocabulary.view_of_column]
            opinions[..., 0] = _word_odds(
                asked_rows[:, is_word], usage[:, is_word], posts, candidates
            )
            made, habits = self._habits
            opinions[..., 1] = _habit_odds(made[asked], adder @ made, habits, candidates)
        shortlists = Shortlists(candidates, scores, opinions, self._lengths[asked])
        totals = sparse.csr_array(
            (np.sqrt(usage.data) * rarities[usage.indices], usage.indices, usage.indptr),
            shape=usage.shape,
        )
        return Trained(shortlists, asked_rows, totals, weights)

    def _rank(
        self,
        rows: sparse.csr_array,
        authors: np.ndarray,
        asked_rows: sparse.csr_array,
        usage: sparse.csr_array,
        seed: int,
        progress: tqdm,
    ) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
        weights = usage.copy()

        def score_block(first: int) -> np.ndarray:
            size = min(_BLOCK, self._author_count - first)
            is_own = (authors >= first) & (authors < first + size)
            own, rivals = np.flatnonzero(is_own), np.flatnonzero(~is_own & (authors >= 0))
            places = np.where(is_own, authors - first, size)
            random = np.random.default_rng([seed, first])
            learnt = self._method.learn(Block(rows, places, size, own, rivals, random))
            ends = usage.indptr[first : first + size + 1]
            used = np.searchsorted(learnt.columns, usage.indices[ends[0] : ends[-1]])
            weights.data[ends[0] : ends[-1]] = learnt.values[
                used, np.repeat(np.arange(size), np.diff(ends))
            ]
            scores = asked_rows[:, learnt.columns] @ learnt.values + learnt.intercepts
            return np.where(np.diff(ends) > 0, scores, -np.inf)

        candidates = np.empty((asked_rows.shape[0], 0), int)
        scores = np.empty(candidates.shape)
        firsts = range(0, self._author_count, _BLOCK)
        with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
            for first, found in zip(firsts, pool.map(score_block, firsts), strict=True):
                scores = np.hstack([scores, found])
                candidates = np.hstack([candidates, first + np.indices(found.shape)[1]])
                best = np.argsort(-scores, axis=1)[:, :_SHORTLIST]
                scores, candidates = (np.take_along_axis(a, best, 1) for a in (scores, candidates))
                progress.update(found.shape[1])
        return candidates, scores, weights


def _word_odds(
    asked: sparse.csr_array, usage: sparse.csr_array, posts: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """How much likelier a text's words are from each candidate than from anyone, as log odds."""
    usual = (usage.sum(axis=0) + 0.1) / max(posts.sum(), 1)
    dilution = np.log1p(posts / _WORD_PRIOR)[candidates] * asked.sum(axis=1)[:, None]
    return _lifts(asked, usage, usual * _WORD_PRIOR, candidates) - dilution


def _habit_odds(
    asked: sparse.csr_array, usage: sparse.csr_array, habits: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """The same for its habits, each a choice between options."""
    totals = usage.sum(axis=0) + 0.5
    usual = totals / np.bincount(habits, totals)[habits]
    by_habit = by_author(habits, habits.max() + 1).T
    prior = np.full(by_habit.shape[1], _HABIT_PRIOR)
    dilution = _lifts(asked @ by_habit, usage @ by_habit, prior, candidates)
    return _lifts(asked, usage, usual * _HABIT_PRIOR, candidates) - dilution


def _lifts(
    asked: sparse.csr_array, usage: sparse.csr_array, prior: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """The sparse part of a Dirichlet-smoothed likelihood (Zhai and Lafferty, 2001)."""
    lifts = usage.T.tocsr()
    lifts.data = np.log1p(lifts.data / np.repeat(prior, np.diff(lifts.indptr))).astype(np.float32)
    found = np.empty(candidates.shape)
    for first in range(0, len(candidates), 500):
        batch = slice(first, first + 500)
        found[batch] = np.take_along_axis((asked[batch] @ lifts).toarray(), candidates[batch], 1)
    return found
