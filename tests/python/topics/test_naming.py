"""Two floods that the encoder cannot tell apart, each told in two languages."""

import random

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from content_market.settings import Settings
from content_market.topics.fit import fit_topics
from content_market.topics.naming import WithWords, for_clustering, word_vectors

WORDS = ["water river rain homes rescue roads", "agua río lluvia casas rescate calles"]
NAMES = [["Manila", "#ReliefPH", "Marikina"], ["Colorado", "#BoulderFlood", "Lyons"]]


@pytest.mark.parametrize("seed", range(3))
def test_names_part_stories_of_one_kind_and_languages_do_not(planted, seed):
    chance, vectors = random.Random(seed), planted([240], seed=seed)
    floods = [number % 2 for number in range(240)]
    texts = [
        " ".join(chance.sample(chance.choice(WORDS).split(), 3) + chance.sample(NAMES[flood], 2))
        for flood in floods
    ]
    fit = fit_topics(
        WithWords(vectors, pl.Series(texts)), Settings(topics=2), posts=np.ones(240, np.int64)
    )
    assert adjusted_rand_score(floods, fit.texts["topic_id"]) == 1


def test_a_shared_name_counts_nine_times_as_much_as_another_word():
    first, second = word_vectors(pl.Series(["Rain in Bogotá", "lluvia en #bogota"]))
    assert first @ second == pytest.approx(9 / 10, abs=0.05)


@given(st.lists(st.text("aB #é学生", max_size=12), min_size=1, max_size=5))
def test_a_texts_vector_depends_on_no_other_text(texts):
    alone = [word_vectors(pl.Series([text]))[0] for text in texts]
    assert np.array_equal(word_vectors(pl.Series(texts)), alone)


def test_only_the_multilingual_encoder_gains_words_and_an_unread_text_stays_unread(planted):
    vectors = planted([2])
    vectors.rows[0] = 0
    texts = duckdb.sql("select unnest([1, 0]) as text_id, unnest(['big flood', 'old dam']) as text")
    vectors.is_multilingual = False
    assert for_clustering(vectors, texts) is vectors
    vectors.is_multilingual = True
    unread, read = for_clustering(vectors, texts).take([0, 1])
    assert not unread.any()
    words = word_vectors(pl.Series(["big flood"]))[0]
    assert read[vectors.dimensions :] @ words == pytest.approx(0.4**0.5)
