"""Texts as one long run of term ids, which remembers what stood between neighbours."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common import words

BREAK = -1
LONGEST_LINK = 2  # "state of the union" is a phrase; words farther apart than that are not.
CHUNK = 100_000
# No phrase crosses punctuation, an emoji or a run of hashtags, and a cut word is no word.
_PAUSE = r"""\w*…\s*$|[.,;:!?]+(?:[\s"”’']|$)|\s[-/]+\s|[()\[\]"“”«»|•…—–。，、！？\p{So}]"""
_TAG_RUN = r"(#\w+)\s+#"


@dataclass(frozen=True)
class Tokens:
    """The content words of some texts, in order. A token's term may be a word or a phrase."""

    texts: np.ndarray  # the text that each token is in
    terms: np.ndarray
    links: np.ndarray  # what joins each token to the next, or BREAK
    term_names: pl.Series
    link_names: pl.Series  # such as " " and " of the "
    n_texts: int

    def counts(self) -> sparse.csr_array:
        """Texts by terms."""
        ones = np.ones(len(self.terms), np.float32)
        shape = (self.n_texts, len(self.term_names))
        return sparse.csr_array((ones, (self.texts, self.terms)), shape)

    def only(self, is_wanted: np.ndarray) -> "Tokens":
        """Keep the wanted terms. No phrase will cross the place of a dropped one."""
        kept = is_wanted[self.terms]
        return replace(
            self,
            texts=self.texts[kept],
            terms=(np.cumsum(is_wanted, dtype=np.int32) - 1)[self.terms[kept]],
            links=np.where(np.roll(kept, -1), self.links, BREAK)[kept],
            term_names=self.term_names.filter(is_wanted),
        )


def tokenize(texts: pl.Series) -> Tokens:
    """Cut texts into tokens, whose terms are numbered in alphabetical order."""
    frame = pl.DataFrame({"text": texts}, {"text": pl.String}).with_row_index("row")
    starts = range(0, max(len(frame), 1), CHUNK)
    found = pl.concat(_content_words(frame.slice(start, CHUNK)) for start in starts)
    terms, term_names = _numbered(found["word"])
    links, link_names = _numbered(found["link"])
    rows = found["row"].cast(pl.Int32).to_numpy()
    return Tokens(rows, terms, links, term_names, link_names, len(frame))


def _content_words(texts: pl.DataFrame) -> pl.DataFrame:
    # A handle ends a phrase, so one can stand in for every other pause, and for the text's end.
    marked = pl.col("text").str.replace_all(_PAUSE, " @_ ")
    for _ in range(2):  # Matches cannot overlap, so one pass reaches every other tag of a run.
        marked = marked.str.replace_all(_TAG_RUN, "$1 @_ #")
    word = pl.col("word")
    between = [word.shift(-step) for step in range(1, LONGEST_LINK + 1)]
    link = pl.lit(None, pl.String)
    for gap in reversed(range(LONGEST_LINK + 1)):
        joined = pl.concat_str(pl.lit(""), *between[:gap], pl.lit(""), separator=" ")
        link = pl.when(pl.col("is_content").shift(-gap - 1)).then(joined).otherwise(link)
    return (
        words.cut(texts.select(marked + " @_").to_series())
        .with_columns(word.str.strip_prefix("#"), row=pl.lit(texts["row"]).gather(pl.col("row")))
        .with_columns(link=link)
        .filter("is_content")
        .select(
            "row",
            word.cast(pl.Categorical),
            pl.when(~pl.col("link").str.contains("@")).then("link").cast(pl.Categorical),
        )
    )


def _numbered(values: pl.Series) -> tuple[np.ndarray, pl.Series]:
    names = values.unique().drop_nulls().cast(pl.String).sort()
    numbers = values.cast(pl.Enum(names)).to_physical().cast(pl.Int32)
    return numbers.fill_null(BREAK).to_numpy(), names
