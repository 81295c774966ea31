"""Posts with their subject masked: parts of speech in place of most words.

Each word gets its commonest Penn Treebank tag in Brill's lexicon, which ships with TextBlob, and
an unknown word is tagged by its form. Distinct words are tagged once, in Polars.
"""

import functools
from importlib import metadata
from pathlib import Path

import polars as pl

from content_market.common.markup import HASHTAG
from content_market.style.cleaning import LINK, MENTION

_TOKEN = rf"{LINK}|{MENTION}|{HASHTAG}|'(?i:s|m|d|re|ve|ll)\b|\w+(?:'t\b)?"
# Prepositions, verbs, determiners and coordinating conjunctions.
_KEPT = r"^(IN|TO|VB.?|MD|DT|CC)$"
_FORMS = {
    r"^\d": "CD",
    r"^\p{Lu}": "NNP",
    r"ing$": "VBG",
    r"ed$": "VBN",
    r"ly$": "RB",
    r"(able|ible|ful|ish|ive|less|ous)$": "JJ",
    r"[^s]s$": "NNS",
}


def mask_subjects(texts: pl.Series) -> pl.Series:
    """Each text as a list of kept words in lower case, and of tags and placeholders in capitals."""
    tokens = texts.str.replace_all(r"(?i)n't\b", " n't").str.extract_all(_TOKEN)
    words = tokens.explode(empty_as_null=False).unique().to_frame("word")
    word, lower = pl.col("word"), pl.col("word").str.to_lowercase()
    lexicon = _lexicon()
    tag = pl.coalesce(
        *(
            form.replace_strict(lexicon["word"], lexicon["tag"], default=None)
            for form in (word, lower)
        ),
        *(pl.when(word.str.contains(form)).then(pl.lit(tag)) for form, tag in _FORMS.items()),
        pl.lit("NN"),
    )
    placeholders = {LINK: "LINK", MENTION: "MENTION", HASHTAG: "HASHTAG"}
    masks = words.with_columns(tag=tag).select(
        pl.coalesce(
            *(
                pl.when(word.str.contains(f"^{pattern}")).then(pl.lit(name))
                for pattern, name in placeholders.items()
            ),
            pl.when(pl.col("tag").str.contains(_KEPT)).then(lower).otherwise("tag"),
        )
    )
    return tokens.list.eval(
        pl.element().replace_strict(words["word"], masks.to_series(), return_dtype=pl.String)
    )


@functools.cache
def _lexicon() -> pl.DataFrame:
    # Importing TextBlob would import NLTK, which takes seconds.
    path = metadata.distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    lines = pl.Series(Path(str(path)).read_text(encoding="utf-8").splitlines())
    entries = lines.str.extract_groups(r"^(?<word>\S+) (?<tag>[A-Z]+\$?)").struct.unnest()
    return entries.drop_nulls().unique("word", keep="first", maintain_order=True)
