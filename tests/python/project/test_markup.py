"""SQL and Python read a post's markup by the same rules."""

import duckdb
import polars as pl
import pytest

from content_market.common import markup
from sql_models import with_macros


@pytest.mark.parametrize("name", ["LINK", "MENTION", "RETWEET_PREFIX", "ENTITY"])
def test_the_macros_have_the_librarys_patterns(name):
    spelt = with_macros("{{ markup_pattern(name) }}").render(name=name)
    assert spelt.strip() == getattr(markup, name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q&amp;A at the caf&eacute;", "Q&A at the café"),
        ("&amp;amp; &amp;lt;3", "& <3"),
        ("&#65;&#x42;&apos;", "AB'"),
        ("&unknown; &#55296; &#x; &#99999999999999999999; R&D", None),
    ],
)
def test_entities_are_decoded_alike(text, expected):
    query = with_macros("select {{ decoded_text('$text', 'map($names, $points)') }}").render()
    names, points = map(list, zip(*markup.CODE_POINTS.items(), strict=True))
    with duckdb.connect() as database:
        in_sql = database.execute(
            query, {"text": text, "names": names, "points": points}
        ).fetchall()
    in_python = pl.select(markup.decoded(pl.lit(text))).item()
    assert in_sql[0][0] == in_python == (expected or text)
