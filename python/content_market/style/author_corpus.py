"""The posts of known authors that attribution learns from."""

from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.common.sampling import shuffled
from content_market.readers.headerless import read_headerless
from content_market.readers.tables import read_lines
from content_market.style.cleaning import as_typed, copy_key
from content_market.style.evaluation import take_in_turns

_MOST_AUTHORS = 20_000
_MOST_OF_AN_AUTHOR = 500
_MOST_CHARACTERS = 45_000_000
_MOST_LINES = 200_000


def read_corpus(path: Path) -> pl.DataFrame:
    """`user_id` and `text`, from lines of author, tab and text."""
    corpus = read_headerless(path, ["author", "text"])
    # R's write.table, and some spreadsheets, put quotes around every cell.
    if corpus["author"].str.contains('^".*"$').all():
        corpus = corpus.select(
            pl.col("author", "text").str.replace('^"(.*)"$', "$1").str.replace_all('""', '"')
        )
    words = corpus.select(pl.col("author", "text").str.count_matches(r"\S+").sum())
    if words["author"][0] > max(words["text"][0], 2 * corpus.height):
        raise UserError(
            f"{path} seems to have the text first, as in {corpus['author'][0]!r:.60}. "
            "Put the author before the tab, and the text after it."
        )
    is_header = pl.col("text").str.to_lowercase().eq("text") & (pl.int_range(pl.len()) == 0)
    corpus = corpus.filter(~is_header, pl.col("text") != "").rename({"author": "user_id"})
    if (nameless := corpus.filter(user_id="")).height:
        raise UserError(
            f"{path} has a line without an author: {nameless['text'][0]!r:.60}. Add one before "
            "the tab, or move the line to `unattributed`."
        )
    if corpus["user_id"].n_unique() < 2:
        raise UserError(
            f"{path} has posts by fewer than two authors, so there is nobody to choose between. "
            "Each line needs an author, a tab and a text."
        )
    return corpus


def read_unattributed(path: Path) -> list[str]:
    lines = read_lines(path)
    if not any(line.strip() for line in lines):
        raise UserError(
            f"{path} has no text. Put each post of unknown author on a line of its own."
        )
    if len(lines) > _MOST_LINES:
        raise UserError(f"{path} has {len(lines):,} lines. Give at most {_MOST_LINES:,} at a time.")
    return lines


def usable_posts(corpus: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Each author's distinct posts in a seeded order, with `key` and the number `author`.

    A large corpus is cut to the most active authors, and to posts taken from each in turn.
    """
    text, user_id = pl.col("text"), pl.col("user_id")
    posts = corpus.select(user_id, as_typed(text)).filter(text != "").unique()
    active = posts.group_by(user_id).len().top_k(_MOST_AUTHORS, by=["len", user_id])
    posts = posts.join(active, on="user_id", how="semi")
    posts = posts.sort(shuffled(user_id + text, seed), user_id)
    taken = take_in_turns(posts, user_id, turns=_MOST_OF_AN_AUTHOR, characters=_MOST_CHARACTERS)
    return taken.with_columns(
        key=copy_key(text).fill_null(text.hash(0)), author=user_id.rank("dense").cast(pl.Int32) - 1
    )
