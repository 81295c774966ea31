import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from content_market.common.words import STOP_WORDS, content_words, tokens


def cut(rule, text):
    return pl.select(rule(pl.lit(text, pl.String))).item().to_list()


def test_tokens_keep_marks_and_lose_addresses_and_possessives():
    text = "@ada.bsky.social: Mayor’s #Plan2 isn’t at https://x.org/a or me@x.org, café 東京都庁"
    expected = "@ada.bsky.social mayor #plan2 isn't at or café 東京 都庁"
    assert cut(tokens, text) == expected.split()


def test_content_words_drop_stop_words_handles_and_numbers():
    assert cut(content_words, "RT @ada the 2 #Trains are 10 km late") == ["trains", "km", "late"]


@given(st.text())
def test_a_content_word_is_never_a_stop_word_or_marked(text):
    for word in cut(content_words, text):
        assert word not in STOP_WORDS
        assert not set(word) & set("@# ")
