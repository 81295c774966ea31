"""The terms of each post: its names, hashtags, figures and other words, as one sparse matrix."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common.batches import map_batches
from content_market.common.words import cut, normalised, split_tags
from content_market.events.bursts import Floats, Integers

_CENTROID_POSTS = 2000
_CAPITALISED_RUN = r"\b\p{Lu}[\p{L}'’]+(?: \p{Lu}[\p{L}'’]+)+"


@dataclass(frozen=True)
class Centroid:
    """A sparse vector of unit length over the terms, with its columns in order."""

    columns: Integers
    weights: Floats

    def weights_of(self, columns: Integers) -> Floats:
        if len(self.columns) == 0:
            return np.zeros(len(columns))
        places = np.searchsorted(self.columns, columns) % len(self.columns)
        return np.where(self.columns[places] == columns, self.weights[places], 0.0)

    def cosine(self, other: "Centroid") -> float:
        return float(np.sum(self.weights_of(other.columns) * other.weights))


@dataclass(frozen=True)
class TermMatrix:
    """Which posts (rows) use which terms (columns). `terms` names and `posts` sums each column."""

    uses: sparse.csr_array
    terms: pl.Series
    posts: Integers

    @cached_property
    def usual_shares(self) -> Floats:
        """The share of all posts that use each term."""
        return self.posts / self.uses.shape[0]

    @cached_property
    def rarity(self) -> Floats:
        """Inverse document frequency. It stays above zero for a term that every post uses."""
        return np.log1p(1 / self.usual_shares)

    def centroid(self, rows: Integers) -> Centroid:
        """What these posts say more often than others do. One use of a term counts for nothing."""
        sample = rows[:: 1 + len(rows) // _CENTROID_POSTS]
        columns, counts = np.unique(self._cells(sample)[1], return_counts=True)
        usual = self.usual_shares[columns] * (1 - len(rows) / self.uses.shape[0])
        weights = ((counts - 1) / len(sample) - usual) * self.rarity[columns]
        columns, weights = columns[weights > 0], weights[weights > 0]
        return Centroid(columns, weights / np.sqrt(np.sum(weights**2)))

    def similarities(self, rows: Integers, centroid: Centroid) -> Floats:
        """The cosine between each post, with its terms weighted by rarity, and a centroid."""
        products, lengths = self._products(rows, centroid)
        return products / lengths

    def fits(self, rows: Integers) -> Floats:
        """How well each post fits them all, where the median post has 1.

        A short post fits by saying little else, and a long one by saying as much of the story.
        """
        products, lengths = self._products(rows, self.centroid(rows))
        measures = np.array([products / lengths, products])
        return np.max(measures / np.median(measures, axis=1, keepdims=True).clip(1e-12), axis=0)

    def cohesion(self, rows: Integers) -> float:
        """How alike these posts are: their mean cosine to their own centroid."""
        return float(np.mean(self.similarities(rows, self.centroid(rows))))

    def counts(self, rows: Integers, columns: Integers) -> Integers:
        """How many of these posts use each of a few terms."""
        return (self._cells(rows)[1][:, None] == columns).sum(axis=0)

    def _products(self, rows: Integers, centroid: Centroid) -> tuple[Floats, Floats]:
        """Each post's dot product with a centroid, and its own length."""
        owners, columns = self._cells(rows)
        rarity = self.rarity[columns]
        products = np.bincount(owners, rarity * centroid.weights_of(columns), len(rows))
        lengths = np.sqrt(np.bincount(owners, rarity**2, len(rows)).clip(min=1e-12))
        return products.astype(float), lengths

    def _cells(self, rows: Integers) -> tuple[Integers, Integers]:
        """Each use of a term, as (place in `rows`, column). Slicing the matrix is slower."""
        starts = self.uses.indptr[rows]
        lengths = self.uses.indptr[rows + 1] - starts
        owners = np.repeat(np.arange(len(rows)), lengths)
        cells = np.arange(len(owners)) + (starts - (np.cumsum(lengths) - lengths))[owners]
        return owners, self.uses.indices[cells]


def term_matrix(texts: Iterable[pl.Series], ray_address: str | None = None) -> TermMatrix:
    """Cut batches of texts into terms. Terms that only one post uses are left out."""
    texts = chain([pl.Series(dtype=pl.String)], texts)
    batches = list(map_batches(_batch_matrix, texts, ray_address=ray_address))
    counts = pl.concat(pl.DataFrame({"term": each.terms, "posts": each.posts}) for each in batches)
    totals = counts.group_by("term").sum().filter(pl.col("posts") > 1).sort("term")
    terms = totals["term"]
    blocks = []
    while batches:
        batch = batches.pop(0)
        places = terms.search_sorted(batch.terms)
        is_kept = terms.gather(places, null_on_oob=True).eq_missing(batch.terms)
        kept = batch.uses[:, is_kept.to_numpy()]
        columns = places.filter(is_kept).to_numpy().astype(np.int32)
        parts = (kept.data, columns[kept.indices], kept.indptr)
        blocks.append(sparse.csr_array(parts, shape=(kept.shape[0], len(terms))))
    return TermMatrix(sparse.vstack(blocks, format="csr"), terms, totals["posts"].to_numpy())


def proper_names(texts: Iterable[pl.Series]) -> pl.Series:
    """The words, in lower case, that nine uses in ten write with a capital."""
    word = pl.col("word")
    counts = [
        batch.str.extract_all(r"\p{L}{2,}")
        .explode()
        .to_frame("word")
        .group_by(word.str.to_lowercase())
        .agg(margin=(word.str.contains(r"^\p{Lu}").cast(pl.Int64) * 10 - 9).sum())
        for batch in chain([pl.Series(dtype=pl.String)], texts)
    ]
    margins = pl.concat(counts).group_by(word).sum()
    return margins.filter(pl.col("margin") >= 0)["word"].drop_nulls()


def term_key(spelling: pl.Expr) -> pl.Expr:
    """One key for all spellings of a term: `Veterans Day`, `#VeteransDay` and `#veteransday`."""
    plain = normalised(spelling).str.to_lowercase()
    return plain.str.replace_all(r"['’]s\b|[^\p{L}\p{M}\p{N}]", "")


def _batch_matrix(texts: pl.Series) -> TermMatrix:
    text, term = pl.col("text"), pl.col("term")
    posts = texts.to_frame("text").with_row_index("row")
    posts = posts.with_columns(
        pl.concat_str(
            text.str.replace_all(r"(\d)[,.](\d)", "$1$2"), split_tags(text), separator=". "
        )
    )
    is_content = pl.col("is_content")
    words = cut(posts["text"]).rename({"word": "term"})
    # A handle counts as its name.
    words = words.filter(is_content | term.str.contains(r"^#?\d{3,}$|^@.."))
    words = words.select("row", term.str.strip_chars_start("#@"))
    # Names overlap ("Happy Veterans Day"), so each pair of capitalised neighbours is a term.
    runs = posts.select("row", term=text.str.extract_all(_CAPITALISED_RUN)).explode("term")
    parts = cut(runs["term"]).rename({"row": "run", "word": "term"})
    pairs = parts.select(
        row=runs["row"].gather(parts["run"]),
        term=pl.when(
            pl.col("run") == pl.col("run").shift(-1), is_content, is_content.shift(-1)
        ).then(term + term.shift(-1)),
    )
    uses = pl.concat([words, pairs]).drop_nulls()
    terms = uses["term"].unique().sort()
    columns = uses["term"].cast(pl.Enum(terms)).to_physical().to_numpy().astype(np.int32)
    cells = (np.ones(len(uses), dtype=bool), (uses["row"].to_numpy().astype(np.int32), columns))
    matrix = sparse.csr_array(cells, shape=(len(texts), len(terms)))
    return TermMatrix(matrix, terms, np.bincount(matrix.indices, minlength=len(terms)))
