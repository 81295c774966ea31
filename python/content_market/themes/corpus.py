"""From posts to documents: pooling, the vocabulary and the document-term matrix."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse

from content_market.themes.tokens import Tokens

MAX_TERMS = 30_000


@dataclass(frozen=True)
class Corpus:
    """The counted posts, each with the `row` of its text in `tokens` and its `document`."""

    posts: pl.DataFrame
    covariates: pl.DataFrame  # a row for each post
    tokens: Tokens

    @property
    def n_documents(self) -> int:
        return self.posts["document"].n_unique()

    def counts(self) -> sparse.csr_array:
        """Documents by terms."""
        places = (self.posts["document"].to_numpy(), self.posts["row"].to_numpy())
        shape = (self.n_documents, self.tokens.n_texts)
        holds = sparse.csr_array((np.ones(len(self.posts), np.float32), places), shape)
        return holds @ self.tokens.counts()

    def with_common_terms(self, min_documents: int) -> "Corpus":
        """Keep the terms in that many documents, and at most the `MAX_TERMS` commonest."""
        documents = np.bincount(self.counts().indices, minlength=len(self.tokens.term_names))
        places = np.argsort(np.argsort(-documents, kind="stable"))
        is_kept = (documents >= min_documents) & (places < MAX_TERMS)
        return replace(self, tokens=self.tokens.only(is_kept))

    def without_empty_posts(self) -> "Corpus":
        lengths = np.bincount(self.tokens.texts, minlength=self.tokens.n_texts)
        has_terms = pl.Series(lengths[self.posts["row"].to_numpy()] > 0)
        posts = self.posts.filter(has_terms).with_columns(pl.col("document").rank("dense") - 1)
        return replace(self, posts=posts, covariates=self.covariates.filter(has_terms))

    def by_document(self, columns: pl.DataFrame) -> pl.DataFrame:
        """Columns of the posts, with a row for each document. Numbers and times are averaged."""
        pooled = [
            pl.nth(place).first() if dtype == pl.String else pl.nth(place).mean()
            for place, dtype in enumerate(columns.dtypes)
        ]
        key = " document"  # No covariate's name starts with a space.
        groups = columns.with_columns(self.posts["document"].alias(key)).group_by(key)
        return groups.agg(pooled).sort(key).drop(key)


def number_documents(posts: pl.DataFrame, covariates: pl.DataFrame, *, pool: bool) -> pl.Series:
    """Each post's document. A user's day is split where a categorical covariate differs."""
    if not pool:
        return pl.int_range(len(posts), eager=True).alias("document")
    categories = [column for column in covariates if column.dtype == pl.String]
    keys = [posts["user_id"], posts["created_at"].dt.date(), *categories]
    named = pl.DataFrame({str(place): key for place, key in enumerate(keys)})
    return named.select(document=pl.struct(pl.all()).rank("dense") - 1).to_series()
