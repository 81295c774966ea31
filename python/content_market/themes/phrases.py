"""Finding phrases by merging neighbouring tokens, round by round.

Each round adds the pairs of neighbours to the vocabulary and fits themes without covariates. With
F the terms' FREX scores in each theme and P the themes' weights in each text, a pair is merged in
a text where S = F·P is above `s_min`. S is computed only at the places where a pair stands.
"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import pdtrc

from content_market.common.progress import progress_bar
from content_market.common.sampling import sampled_rows
from content_market.themes.diagnostics import frex, paired_dots
from content_market.themes.model import StructuralTopicModel
from content_market.themes.tokens import BREAK, Tokens

MAX_ROUNDS = 6
MAX_WORDS = 6
FALSE_PHRASE_RISK = 0.01  # The chance of any false phrase in a round.
MIN_ATTACHMENT = 0.1  # The share of the rarer token's uses that must be in the pair.
# The fits only rank pairs, so they can be small and rough.
FIT_TEXTS, FIT_THEMES, FIT_PASSES = 15_000, 10, 8
PAIR_CHUNK = 2_000


@dataclass(frozen=True)
class Pairs:
    """The distinct pairs of neighbours, and the places where they stand."""

    table: pl.DataFrame  # left, link, right, uses, name
    places: np.ndarray  # the position of the left token
    at_place: np.ndarray  # the row of `table`
    tried: int  # how many distinct pairs there were, the rare ones included


def merge_phrases(
    tokens: Tokens,
    *,
    s_min: float,
    min_growth: float,
    min_uses: int,
    must_beat_chance: bool,
    seed: int,
) -> Tokens:
    """Merge until a round adds fewer new terms than the fraction `min_growth` of those there."""
    sample = sampled_rows(tokens.n_texts, FIT_TEXTS, np.random.default_rng(seed))
    with progress_bar("Finding phrases", total=None, unit="rounds") as bar:
        for _ in range(MAX_ROUNDS):
            counts, pairs = tokens.counts(), _pairs(tokens, min_uses)
            is_open = pairs.table["name"].str.count_matches(" ").to_numpy() < MAX_WORDS
            if must_beat_chance:
                is_open &= _beats_chance(pairs, counts, tokens)
            chosen = np.flatnonzero(is_open[pairs.at_place])
            if not len(chosen):
                break
            chosen = chosen[_scores(tokens, counts, pairs, chosen, sample) > s_min]
            before = len(tokens.term_names)
            tokens = _merge(tokens, pairs, _without_overlaps(pairs, chosen, counts.sum(axis=0)))
            bar.update()
            if len(tokens.term_names) - before < max(1, min_growth * before):
                break
    return tokens


def _pairs(tokens: Tokens, min_uses: int) -> Pairs:
    places = np.flatnonzero(tokens.links != BREAK)
    shape = (len(tokens.term_names), len(tokens.link_names), len(tokens.term_names))
    parts = (tokens.terms[places], tokens.links[places], tokens.terms[places + 1])
    keys, at_place, uses = np.unique(
        np.ravel_multi_index(parts, shape), return_inverse=True, return_counts=True
    )
    is_common = uses >= min_uses
    left, link, right = np.unravel_index(keys[is_common], shape)
    names = tokens.term_names[left] + tokens.link_names[link] + tokens.term_names[right]
    table = pl.DataFrame({"left": left, "right": right, "uses": uses[is_common], "name": names})
    kept = is_common[at_place]
    return Pairs(table, places[kept], (np.cumsum(is_common) - 1)[at_place[kept]], len(keys))


def _beats_chance(pairs: Pairs, counts: sparse.csr_array, tokens: Tokens) -> np.ndarray:
    """Whether each pair stands together more often than it would if each text were shuffled.

    Shuffling keeps every text's words, so two words that merely share a theme gain nothing.
    """
    left, right, uses = (pairs.table[name].to_numpy() for name in ("left", "right", "uses"))
    totals, lengths = counts.sum(axis=0), counts.sum(axis=1)
    joints = np.bincount(tokens.texts[tokens.links != BREAK], minlength=tokens.n_texts)
    chance = joints / np.maximum(lengths * (lengths - 1), 1)
    by_term = sparse.csr_array(counts.T)
    is_attached = uses >= MIN_ATTACHMENT * np.minimum(totals[left], totals[right])
    tested = np.flatnonzero(is_attached & (left != right))
    passes = np.zeros(len(uses), bool)
    for chunk in np.array_split(tested, 1 + len(tested) // PAIR_CHUNK):
        expected = (by_term[left[chunk]] * by_term[right[chunk]]) @ chance
        passes[chunk] = pdtrc(uses[chunk] - 1, expected) * pairs.tried < FALSE_PHRASE_RISK
    return passes


def _scores(
    tokens: Tokens, counts: sparse.csr_array, pairs: Pairs, chosen: np.ndarray, sample: np.ndarray
) -> np.ndarray:
    """S at the chosen places."""
    texts = tokens.texts[pairs.places]
    shape = (tokens.n_texts, len(pairs.table))
    pair_counts = sparse.csr_array(
        (np.ones(len(texts), np.float32), (texts, pairs.at_place)), shape
    )
    both = sparse.hstack([counts, pair_counts], format="csr")
    model = StructuralTopicModel(min(FIT_THEMES, both.shape[1]), max_iter=FIT_PASSES)
    model.fit(both[sample])
    needed, rows = np.unique(texts[chosen], return_inverse=True)
    pair_frex = np.ascontiguousarray(frex(model.components_).T[counts.shape[1] :])
    return paired_dots(model.transform(both[needed]), pair_frex, rows, pairs.at_place[chosen])


def _without_overlaps(pairs: Pairs, chosen: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Where two pairs share a token, keep the one whose tokens are seen apart the least."""
    left, right, uses = (pairs.table[name].to_numpy() for name in ("left", "right", "uses"))
    dice = (uses / (totals[left] + totals[right]))[pairs.at_place[chosen]]
    overlaps = np.diff(pairs.places[chosen]) == 1
    loses = np.zeros(len(chosen), bool)
    loses[1:] |= overlaps & (dice[1:] <= dice[:-1])
    loses[:-1] |= overlaps & (dice[:-1] < dice[1:])
    return chosen[~loses]


def _merge(tokens: Tokens, pairs: Pairs, chosen: np.ndarray) -> Tokens:
    """Terms go by name, so "a b" + "c" and "a" + "b c" become the same term."""
    places = pairs.places[chosen]
    merged = pairs.table["name"][pairs.at_place[chosen]]
    names = pl.concat([tokens.term_names, merged]).unique(maintain_order=True)
    terms, links = tokens.terms.copy(), tokens.links.copy()
    terms[places] = merged.cast(pl.Enum(names)).to_physical().to_numpy()
    links[places] = links[places + 1]
    texts, terms, links = (np.delete(array, places + 1) for array in (tokens.texts, terms, links))
    return replace(tokens, texts=texts, terms=terms, links=links, term_names=names)
