"""Names, hashtags and other words, as more dimensions beside a text's vector.

The multilingual encoder knows what kind of thing a text is about, and little of which one: to it
all floods are alike. Names tell them apart, and are much the same in every language.
"""

import hashlib

import numpy as np
import polars as pl
from duckdb import DuckDBPyRelation
from numpy.typing import ArrayLike
from scipy import sparse

from content_market.common.markup import MENTION
from content_market.common.words import cut, split_tags
from content_market.encoders import Vectors
from content_market.encoders.interface import Matrix, unit_length
from content_market.topics.geometry import is_readable

# Stored topics depend on all of these. They were chosen on seven crises and on Events2012.
_SHARE = 0.4  # Of the cosine between two texts.
_NAME_WEIGHT = 3.0
_STEM_LENGTH = 5  # Languages differ in a name's ending, as in Australia and Australie.
_DIMENSIONS = 384


class WithWords(Vectors):
    """A build's vectors, each beside its text's words. `texts` are in the order of their ids."""

    def __init__(self, plain: Vectors, texts: pl.Series) -> None:
        self._plain, self._texts = plain, texts
        self.dimensions = plain.dimensions + _DIMENSIONS

    def __len__(self) -> int:
        return len(self._plain)

    def take(self, text_ids: ArrayLike) -> Matrix:
        meanings = self._plain.take(text_ids)
        words = word_vectors(self._texts.gather(np.asarray(text_ids, dtype=np.int64)))
        words[~is_readable(meanings)] = 0
        return unit_length(np.hstack([meanings * (1 - _SHARE) ** 0.5, words * _SHARE**0.5]))


def for_clustering(vectors: Vectors, texts: DuckDBPyRelation) -> Vectors:
    """The vectors on which topics and stories are found."""
    if not vectors.is_multilingual:
        return vectors
    return WithWords(vectors, texts.order("text_id").select("text").pl().to_series())


def word_vectors(texts: pl.Series) -> Matrix:
    """The sum of a direction for each word. It depends on no other text, so it holds in any build.

    A name is a hashtag, or a word with a capital that does not open the text.
    """
    text, spelling, word = pl.col("text"), pl.col("spelling"), pl.col("word")
    posts = texts.to_frame("text").select(text.str.replace_all(MENTION, " "))
    posts = posts.select(pl.concat_str(text, split_tags(text), separator=". "))
    is_capitalised = spelling.str.contains(r"^\p{Lu}") & ~pl.col("row").is_first_distinct()
    names = (
        posts.select(spelling=text.str.extract_all(r"#?[\p{L}\p{N}]{2,}"))
        .with_row_index("row")
        .explode("spelling")
        .filter(is_capitalised | spelling.str.starts_with("#"))
        .select("row", word=_plain(spelling.str.to_lowercase()), weight=_NAME_WEIGHT)
    )
    uses = (
        cut(posts["text"])
        .filter("is_content")
        .select("row", _plain(word))
        .join(names.unique(), on=["row", "word"], how="left")
        .group_by("row", word.str.head(_STEM_LENGTH))
        .agg(pl.col("weight").fill_null(1).max().cast(pl.Float32))
    )
    stems = uses["word"].unique().sort()
    cells = uses["row"].to_numpy(), stems.search_sorted(uses["word"]).to_numpy()
    counts = sparse.csr_array((uses["weight"].to_numpy(), cells), (len(texts), len(stems)))
    return unit_length(counts @ _directions(stems))


def _directions(stems: pl.Series) -> Matrix:
    """Signs from each stem's hash. Any two such rows are nearly at right angles."""
    digests = b"".join(hashlib.shake_128(stem.encode()).digest(_DIMENSIONS // 8) for stem in stems)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, _DIMENSIONS)
    return bits.astype(np.float32) * 2 - 1


def _plain(word: pl.Expr) -> pl.Expr:
    """Without a # and accents, in which languages differ over one name."""
    return word.str.normalize("NFKD").str.replace_all(r"[#\u0300-\u036f]", "")
