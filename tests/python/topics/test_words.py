import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_market.common.segmenting import closed_up
from content_market.common.stop_words import STOP_WORDS
from content_market.common.words import content_words, tokens
from content_market.events.labels import Sample, pieces
from content_market.topics.terms import label_from, top_terms


def cut(rule, text):
    return pl.select(rule(pl.lit(text, pl.String))).item().to_list()


def test_tokens_keep_marks_and_lose_addresses_and_possessives():
    text = "@ada.bsky.social: Mayor’s #Plan2 isn’t at https://x.org/a or me@x.org, café"
    expected = "@ada.bsky.social mayor #plan2 isn't at or café"
    assert cut(tokens, text) == expected.split()


def test_content_words_drop_stop_words_handles_and_numbers():
    assert cut(content_words, "RT @ada the 2 #Trains are 10 km late") == ["trains", "km", "late"]


@given(st.text())
def test_a_content_word_is_never_a_stop_word_or_marked(text):
    for word in cut(content_words, text):
        assert word not in STOP_WORDS - {"us", "who"}
        assert not set(word) & set("@# ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the UN, the EU and the WHO in LA", "un eu who la"),
        ("who told us that men die in a war", "told men die war"),
        ("WHO TOLD US", "told"),
        ("Die Lage war ernst und der Krieg ist nicht vorbei", "lage ernst krieg vorbei"),
        ("Incendio en Valparaíso", "incendio valparaíso"),
        ("Ang baha sa Maynila is so bad", "baha maynila bad"),
        ("Это война и Россия не одна", "война россия одна"),
        ("बजट की महंगाई है", "बजट महंगाई"),
        ("المباراة في الملعب من المدرب", "المباراة الملعب المدرب"),
        ("我们的学生在图书馆和幼儿园", "学生 图书馆 幼儿园"),
        ("今天的停班和淹水讓大家都在談颱風與警報", "停班 淹水 颱風 警報"),
        ("大阪で火事がありました、消防車が出動", "大阪 火事 消防車 出動"),
        ("อาหารอร่อยที่เชียงใหม่", "อาหาร อร่อย เชียงใหม่"),
        ("@北京大学 新しいiPhoneのカメラ", "新しい iphone カメラ"),
    ],
)
def test_a_text_loses_only_its_own_languages_stop_words(text, expected):
    assert cut(content_words, text) == expected.split()


@given(st.lists(st.text("die war the und la 的学生น้ำ") | st.none(), max_size=6))
def test_a_texts_words_do_not_depend_on_the_texts_beside_it(texts):
    column = pl.DataFrame({"text": texts}, {"text": pl.String})
    together = column.select(content_words(pl.col("text"))).to_series().to_list()
    assert together == [None if text is None else cut(content_words, text) for text in texts]


@given(st.text("图书馆学生的火事がアイน้ำท่วม", min_size=1).map(lambda text: f"学{text}"))
def test_segmenting_loses_no_letter(text):
    def letters(words):
        return [letter for letter in words if letter.isalpha()]

    assert letters(closed_up(" ".join(cut(tokens, text)))) == letters(text)


def test_labels_are_written_as_their_script_writes_them():
    texts = pl.Series([f"{start}น้ำท่วมที่เชียงใหม่" for start in ("และ", "แต่", "ก็")])
    terms = top_terms(pl.DataFrame({"topic_id": 0, "text": texts}))[0]
    assert sorted(label_from(terms, texts).split(", ")) == ["น้ำท่วม", "เชียงใหม่"]
    sample = Sample(texts.to_frame("text").select(pieces(pl.col("text"))).rows())
    assert sample.describe(["ท่วม"])[0] == "น้ำท่วมที่เชียงใหม่"
