"""The one way to cut text into words, and to tell which of them carry a subject."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from content_market.common.markup import LINK, MENTION
from content_market.common.segmenting import segmented
from content_market.common.stop_words import (
    ENGLISH_SUBJECTS,
    OWN_LISTS,
    STOP_WORDS,
    other_languages,
)

# Stop words that are names when they are written in capitals.
ACRONYMS = ("US", "WHO")
_ADDRESS = rf"{LINK}|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_WORD = r"#?[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_]|'\p{L})*"
# Anything longer is pasted data.
_LONGEST_WORD = 200
_BATCH = 50_000


def normalised(text: pl.Expr) -> pl.Expr:
    """NFKC, but for a Thai and a Lao vowel that it would part, and that dictionaries hold whole."""
    return text.str.normalize("NFKC").str.replace_many(
        ["\u0e4d\u0e32", "\u0ecd\u0eb2"], ["\u0e33", "\u0eb3"]
    )


def tokens(text: pl.Expr) -> pl.Expr:
    """Every word in order and in lower case. `#tags` and `@handles` keep their marks."""
    return _spellings(normalised(text).str.to_lowercase())


def cut(texts: pl.Series) -> pl.DataFrame:
    """Each text's `row` with each of its tokens as a `word`, in order, and if it `is_content`.

    That is false for handles, numbers, single characters, endless strings, English stop words,
    and the stop words of the text's own language.
    """
    starts = range(0, max(len(texts), 1), _BATCH)
    return pl.concat(_cut(texts.slice(start, _BATCH), start) for start in starts)


def content_words(text: pl.Expr) -> pl.Expr:
    """The words that carry a subject, in order. A hashtag counts as its word."""
    return text.map_batches(_content_words, return_dtype=pl.List(pl.String), is_elementwise=True)


def split_tags(text: pl.Expr) -> pl.Expr:
    """The words inside a text's hashtags and handles: `#VeteransDay2020` gives three."""
    tags = text.str.extract_all(r"[#@]\w+").list.join(". ")
    spaced = tags.str.replace_all(
        r"(\p{Ll})([\p{Lu}\p{N}])|(\p{Lu})(\p{Lu}\p{Ll}|\p{N})", "$1$3 $2$4"
    )
    return spaced.str.replace_all(r"[#@_]", " ")


def _spellings(text: pl.Expr) -> pl.Expr:
    plain = text.str.replace_all(rf"{_ADDRESS}|['’][sS]\b|\x{{FE0F}}", " ")
    plain = segmented(plain.str.replace_all("’", "'", literal=True))
    return plain.str.extract_all(f"{MENTION}|{_WORD}")


def _content_words(texts: pl.Series) -> pl.Series:
    found = cut(texts).filter("is_content").group_by("row")
    lists = found.agg(pl.col("word").str.strip_prefix("#"))
    rows = texts.to_frame("text").with_row_index("row")
    rows = rows.join(lists, on="row", how="left", maintain_order="left")
    words = pl.when(pl.col("text").is_not_null()).then(pl.col("word").fill_null([]))
    return rows.select(words).to_series()


def _cut(texts: pl.Series, first_row: int) -> pl.DataFrame:
    text, spelling, word = pl.col("text"), pl.col("spelling"), pl.col("word")
    words = (
        texts.cast(pl.String)
        .to_frame("text")
        .select(spelling=_spellings(normalised(text)), has_lower_case=text.str.contains(r"\p{Ll}"))
        .with_row_index("row")
        .explode("spelling")
        .drop_nulls("spelling")
    )
    # All that depends on the spelling alone is worked out once for each.
    bare = word.str.strip_prefix("#")
    known = pl.Enum(_languages().words)
    facts = (
        words.select(spelling.unique())
        .with_columns(word=spelling.str.to_lowercase())
        .with_columns(
            is_word=bare.str.contains(r"^[^@]*\p{L}")
            & bare.str.len_chars().is_between(2, _LONGEST_WORD),
            is_english=bare.is_in(sorted(STOP_WORDS)),
            is_capitals=spelling.str.contains(r"^#?\p{Lu}{2,}$"),
            is_acronym=spelling.str.strip_prefix("#").is_in(ACRONYMS),
            place=bare.cast(known, strict=False).to_physical().cast(pl.Int32),
        )
    )
    words = words.join(facts, on="spelling", how="left", maintain_order="left")
    # Among lower case, capitals make a name: LA is no article.
    is_name = pl.col("is_capitals") & pl.col("has_lower_case")
    places = words.select(pl.when(~is_name).then("place").fill_null(-1)).to_series().to_numpy()
    is_stop = _languages().stops(words["row"].to_numpy(), places, words["is_english"].to_numpy())
    is_english = pl.col("is_english") & ~(pl.col("is_acronym") & is_name)
    return words.select(
        pl.col("row") + first_row,
        word,
        is_content=pl.col("is_word") & ~is_english & ~pl.Series(is_stop),
    )


@dataclass(frozen=True)
class _Languages:
    """Which `words` (rows) are stop words of which languages (columns), English apart."""

    words: pl.Series
    listed: NDArray[np.bool_]
    signs: sparse.csr_array  # The same, less the words that English has too.
    is_latin: NDArray[np.bool_]
    fewest_signs: NDArray[np.int64]

    def stops(self, rows: NDArray, places: NDArray, is_english: NDArray) -> NDArray[np.bool_]:
        """Whether each token, by its text and its place in `words`, is a stop word there.

        A text's language is the one whose stop words it has most of, in the Latin script and again
        in the others. In the Latin script they must be over half as many as its English ones.
        """
        texts, is_known = int(rows.max(initial=0)) + 1, places >= 0
        cells = (rows[is_known], places[is_known])
        uses = sparse.csr_array((np.ones(len(cells[0]), bool), cells), (texts, len(self.words)))
        signs = (uses.astype(np.int16) @ self.signs).toarray()
        signs[signs < self.fewest_signs] = 0
        latin, others = signs * self.is_latin, signs * ~self.is_latin
        english = np.bincount(rows[is_english], minlength=texts)
        latin[2 * latin <= english[:, None]] = 0
        spoken = np.zeros(signs.shape, bool)
        for script in (latin, others):
            spoken |= (script > 0) & (script == script.max(axis=1, keepdims=True))
        doubtful = np.flatnonzero(is_known & (spoken.sum(axis=1) > 0)[rows])
        is_stop = np.zeros(len(rows), bool)
        is_stop[doubtful] = (self.listed[places[doubtful]] & spoken[rows[doubtful]]).any(axis=1)
        return is_stop


@cache
def _languages() -> _Languages:
    lists, word = other_languages(), pl.col("word")
    pairs = pl.DataFrame({"word": [sorted(words) for words in lists.values()]})
    pairs = pairs.with_row_index("language").explode("word").with_columns(normalised(word))
    pairs = pairs.filter(word.str.contains(r"^\p{L}"))
    is_latin = word.str.contains(r"\p{Latin}")
    pairs = pairs.filter(is_latin == (is_latin.mean().over("language") > 0.5))
    words = pairs["word"].unique().sort()
    listed = np.zeros((len(words), len(lists)), bool)
    listed[words.search_sorted(pairs["word"]).to_numpy(), pairs["language"].to_numpy()] = True
    in_latin = listed[words.str.contains(r"\p{Latin}").to_numpy()].sum(axis=0) > 0
    is_shared = words.is_in(sorted(STOP_WORDS | ENGLISH_SUBJECTS))
    is_sign = ~(is_shared | words.str.contains("^[a-z]$")).to_numpy()
    signs = sparse.csr_array(listed & is_sign[:, None], dtype=np.int16)
    # Lists that are not our own hold English subjects, such as the Danish "fire" and "men".
    is_doubtful = in_latin & ~np.isin(list(lists), list(OWN_LISTS))
    return _Languages(words, listed, signs, in_latin, 1 + is_doubtful)
