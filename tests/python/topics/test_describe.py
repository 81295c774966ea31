import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.topics import tables
from content_market.topics.describe import describe_topics
from content_market.topics.terms import top_terms

TEXTS = {
    0: ["The Supreme Court rules today @justice", "@justice a Supreme Court seat", "Supreme Court"],
    1: ["Wear masks today", "masks on buses", "a mask helps, as masks do"],
    2: ["Census forms today", "the Census ends"],
}


def describe(texts=TEXTS, edits_file=None, kinds="topic"):
    kinds = pl.lit(kinds) if isinstance(kinds, str) else pl.Series(kinds)
    topics = pl.DataFrame({"topic_id": list(texts)}).with_columns(kind=kinds, stability=0.5)
    rows = [(topic_id, text) for topic_id, found in texts.items() for text in found]
    sample = pl.DataFrame(rows, {"topic_id": pl.Int32, "text": pl.String}, orient="row")
    sample = sample.with_columns(post_id="text", distance=pl.col("text").str.len_chars())
    return describe_topics(tables.stacked([topics], tables.TOPICS), sample, edits_file=edits_file)


def edited(tmp_path, rows, **options):
    file = tmp_path / "edits.csv"
    file.write_text("topic,rename_to,merge_into\n" + rows)
    return describe(edits_file=file, **options)


def test_a_label_opens_with_the_distinctive_phrase_as_people_spell_it():
    topics = describe()["topics"]
    assert [label.split(", ")[0] for label in topics["label"]] == [
        "Supreme Court",
        "Masks",
        "Census",
    ]
    terms = topics["top_terms"].str.split(", ")
    assert "justice" not in terms[0]
    assert "mask" not in terms[1]


def test_a_topic_with_no_common_word_is_called_mixed():
    texts = [f"{first}{second}word" for first in "abcdef" for second in "ghijkl"]
    assert describe({0: texts})["topics"]["label"][0].startswith("Mixed: ")


def test_topics_without_words_or_with_the_same_words_still_get_distinct_labels():
    labels = describe({0: ["chess"], 1: ["chess"], 2: ["so it is"]})["topics"]["label"]
    assert labels.to_list() == ["Chess", "Chess (1)", "Topic 2"]


def test_typical_posts_are_the_nearest_and_skip_near_copies():
    texts = [
        "red green blue pink grey",
        "red green blue pink grey!!",
        "a much longer remark on teal",
    ]
    assert describe({0: texts})["typical"]["post_id"].to_list() == [texts[0], texts[2]]


@given(st.lists(st.text("ab@#. '\n", max_size=20), min_size=1, max_size=8))
def test_no_handle_reaches_a_label_or_term(texts):
    topics = describe({0: [f"{text} @zed" for text in texts]})["topics"]
    assert not any(mark in "".join(map(str, topics.row(0))) for mark in ("@", "zed"))


@given(st.permutations([(key, text) for key, texts in TEXTS.items() for text in texts]))
def test_terms_do_not_depend_on_the_order_of_texts(rows):
    frame = pl.DataFrame(rows, ["topic_id", "text"], orient="row")
    assert top_terms(frame) == top_terms(frame.sort(pl.all()))


def test_a_merged_topic_keeps_its_targets_id_and_takes_the_terms_of_both(tmp_path):
    court = describe()["topics"]["label"][0]
    parts = edited(tmp_path, f'"{court.upper()}",Law,\n2,,1\n')
    assert parts["merges"].rows() == [(0, 0), (1, 1), (2, 1)]
    law, merged = parts["topics"].rows(named=True)
    assert (law["label"], law["found_label"], law["stability"]) == ("Law", court, 0.5)
    assert {"masks", "census"} <= set(merged["top_terms"].split(", "))
    assert merged["stability"] is None


@pytest.mark.parametrize("rows", ["0,All,1\n1,,2", "0,All,\n1,All,\n2,All,", "0,All,1\n1,,2\n2,,0"])
def test_chains_circles_and_a_shared_name_all_end_in_one_topic(tmp_path, rows):
    parts = edited(tmp_path, rows)
    assert parts["topics"]["label"].to_list() == ["All"]
    assert set(parts["merges"]["topic_id"]) == set(parts["topics"]["topic_id"])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0,Law,\n7,Other,", "line 3: no topic has the label or id '7'"),
        (",Law,", "line 2: no topic has"),
        ("0,Law,1\n1,Masks,", "line 3: .* Keep one name"),
        ("0,,2", "line 2: .* one kind only"),
        ("0,,", "changes no topic"),
    ],
)
def test_a_bad_edit_is_named(tmp_path, rows, message):
    with pytest.raises(UserError, match=message):
        edited(tmp_path, rows, kinds=["topic", "topic", "keywords"])


@pytest.mark.parametrize("letter", ["a", "ж"])
def test_an_endless_word_is_no_term(letter):
    texts = [f"{letter * 200_000} {letter * 200} masks"] * 2
    assert describe({0: texts})["topics"]["top_terms"].to_list() == [f"{letter * 200} masks"]
