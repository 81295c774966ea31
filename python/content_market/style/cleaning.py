"""Takes out of a text what its writer did not put there."""

import polars as pl

from content_market.common import markup

# Style reads texts as they are, with e-mail addresses, and with links cut short or run into a word.
LINK = rf"{markup.LINK}|(?i:https?:|pic\.twitter\.com/)\S*"
MENTION = rf"\B{markup.MENTION}"

_ESCAPES = {"\\n": " ", "\\u002c": ",", "\\u2019": "'", "\\": ""}
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
# Of a longer text, only the start is read: one essay must not outweigh a hundred posts.
_LONGEST = 2000


def as_typed(text: pl.Expr) -> pl.Expr:
    """A post on one line, without HTML entities or the codes that Twitter gives to links."""
    return (
        markup.decoded(text.str.head(_LONGEST))
        .str.replace_all(r"\s*[\r\n\t]\s*", " ")
        .str.replace_all(r"(https?://t\.co/)\w+", "$1")
        .str.strip_chars()
    )


def without_artefacts(text: pl.Expr) -> pl.Expr:
    """A post without the marks that tell one collector's files from another's.

    Those are escapes, spacing, quotes around the whole, curly quotes, and emoji, which some files
    keep, some drop and some garble.
    """
    return (
        as_typed(text)
        .str.normalize("NFKC")
        .str.replace_many(_ESCAPES | _TYPOGRAPHY, leftmost=True)
        .str.replace_all(r"[\p{So}\p{Sk}\p{C}\x{FE0E}\x{FE0F}]", " ")
        .str.replace_all('"+', '"')
        .str.replace_all(r"\s\s+", " ")
        .str.strip_chars("'\" ")
    )


def copy_key(text: pl.Expr) -> pl.Expr:
    """A number that a post shares with its copies and retweets. Null for a post without words."""
    words = (
        text.str.replace(markup.RETWEET_PREFIX, "")
        .str.replace_all(f"{LINK}|{MENTION}", "")
        .str.to_lowercase()
        .str.replace_all(r"\W+", "")
    )
    return pl.when(words != "").then(words.hash(0))


def numbered_lines(lines: list[str]) -> pl.DataFrame:
    """`line`, counted from 1, and `text`."""
    return pl.DataFrame({"text": lines}, {"text": pl.String}).with_row_index("line", offset=1)
