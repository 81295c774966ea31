"""What a platform puts in a post beside its words: links, mentions, hashtags and entities.

The patterns suit both Polars and DuckDB. DuckDB compiles a pattern once only if it is a literal, so
`macros/markup.sql` spells out those that the models need, and a test holds the two equal.
"""

import re
from html.entities import name2codepoint

import polars as pl

LINK = r"(?i:https?://\S*|\b(?:www\.|pic\.twitter\.com/|t\.co/)\S+)"
# A name may carry a domain, as on Bluesky.
_NAME = r"\w+(?:[.-]\w+)*"
MENTION = f"@{_NAME}"
HASHTAG = r"\B#\w+"
# All that comes before the words of a retweet, or of a retweet of one.
RETWEET_PREFIX = r"^\s*(?:RT @[\w.@-]+:?\s*)+"
# Each captures the username of a parent's author, with its server on Mastodon.
RETWEETED_NAME, ADDRESSED_NAME = (f"^{start}({_NAME}(?:@{_NAME})*)" for start in ("RT @", "@"))

ENTITY = r"&#?\w+;"
CODE_POINTS = name2codepoint | {"apos": ord("'")}


def decoded(text: pl.Expr) -> pl.Expr:
    """The text with a character for each HTML entity, even one that was escaped twice."""
    once = text.str.replace_all("&amp;", "&", literal=True)
    return once.map_batches(_decode, return_dtype=pl.String, is_elementwise=True)


def _decode(texts: pl.Series) -> pl.Series:
    places = texts.str.contains(ENTITY).arg_true()
    if places.is_empty():
        return texts
    return texts.clone().scatter(places, [re.sub(ENTITY, _character, t) for t in texts[places]])


def _character(entity: re.Match[str]) -> str:
    name = entity[0][1:-1]
    try:
        if not name.startswith("#"):
            return chr(CODE_POINTS[name])
        code_point = int(name[2:], 16) if name[1] in "xX" else int(name[1:])
        return chr(code_point).encode().decode()  # Half of a surrogate pair cannot be encoded.
    except (KeyError, ValueError, OverflowError):
        return entity[0]
