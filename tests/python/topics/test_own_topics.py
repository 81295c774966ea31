"""Queries, and topics kept from an earlier build."""

import duckdb
import numpy as np
import polars as pl
import pytest
from pydantic import ValidationError

from content_market.common.errors import UserError
from content_market.encoders.earlier import require_same_encoder
from content_market.settings import Settings
from content_market.topics import queries, tables
from content_market.topics.stored import centre_rows, reuse_topics


def own_topics(**named):
    return queries.query_topics(Settings(topic_queries=named).topic_queries, first_id=7)


def saved(fit, folder):
    """The marts that `topics_from` reads."""
    topics = tables.stacked([fit.topics], tables.TOPICS).rename({"name": "label"})
    centres = tables.stacked(centre_rows(fit.partition), tables.CENTRES)
    centres = centres.with_columns(dimension=pl.int_ranges(pl.col("centre").list.len()))
    with duckdb.connect(folder / "market.duckdb") as market:
        market.from_arrow(topics).create("dim_topics")
        market.from_arrow(centres.explode("dimension", "centre", "middle")).create(
            "dim_topic_centres"
        )
        market.sql("create table run_info as select 'small' as encoder, 'r1' as encoder_revision")
    return folder


def test_keywords_match_whole_words_hashtags_phrases_and_starts():
    texts = ["#Masks up", "unmasked", "@masks", "Social-distancing!", "vaccinated", "social life"]
    batch = pl.DataFrame({"text": texts}).with_row_index("text_id")
    topics = own_topics(care=["masks", "social distancing"], shots={"keywords": "vaccin*, masks"})
    matches = pl.concat(queries.texts_with_keywords([batch], topics))
    assert matches.rows() == [(0, 7), (3, 7), (0, 8), (4, 8)]


def test_a_phrase_takes_exactly_the_texts_within_its_radius(planted):
    vectors = planted([200, 200], noise=0.15)
    vectors.embed = lambda phrases: vectors.rows[:1]
    topics = own_topics(near={"phrase": "anything", "radius": 0.85})
    matches = pl.concat(queries.texts_near_phrases(vectors, topics))
    within = np.flatnonzero(np.linalg.norm(vectors.rows - vectors.rows[0], axis=1) <= 0.85)
    assert 10 < len(within) < 200
    assert matches["text_id"].to_list() == within.tolist()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"clustering": "kmean"}, "use one of neighbours, kmeans"),
        ({"clustering": "absent_module:fit"}, "PYTHONPATH"),
        ({"topic_queries": {"empty": {}}}, "either a `phrase` or `keywords`"),
        ({"topic_queries": {"mute": ["😷"]}}, "no letters or digits"),
        ({"clustering": "given", "topic_queries": {"a": "a phrase"}}, "embeds nothing"),
    ],
)
def test_bad_settings_are_refused_before_any_work(settings, message):
    with pytest.raises(ValidationError, match=message):
        Settings(**settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"clustering": "neighbours"},
        {"clustering": "fixed_radius"},
        {"clustering": "pca_grid"},
        {"clustering": "recursive"},
        {"clustering": "recursive", "topic_level": "broad"},
    ],
)
def test_earlier_topics_place_the_same_texts_in_the_same_way(planted, tmp_path, settings):
    vectors = planted([120, 90, 60], noise=0.2)
    fit = vectors.fit(topics=6, **settings)
    again = reuse_topics(saved(fit, tmp_path), vectors)
    assert again.texts["topic_id"].equals(fit.texts["topic_id"])
    for ours, earlier in zip(again.overlay_texts, fit.overlay_texts, strict=True):
        assert ours["topic_id"].equals(earlier["topic_id"])


def test_new_posts_keep_the_ids_and_a_new_subject_gets_no_topic(planted, tmp_path):
    earlier = saved(planted([300, 200, 100]).fit(topics=3), tmp_path)
    later = planted([50, 100, 200, 80], seed=1)
    placed = reuse_topics(earlier, later).texts["topic_id"].to_numpy()
    assert set(placed[later.truth == 3]) == {-1}
    assert np.mean((placed == later.truth)[later.truth < 3]) > 0.95


def test_another_encoder_or_another_file_is_refused(planted, tmp_path):
    earlier = saved(planted([20, 20]).fit(), tmp_path)
    with pytest.raises(UserError, match="made with the encoder small"):
        require_same_encoder(earlier, "large", "r2")
    (tmp_path / "notes.txt").write_text("not a database")
    with pytest.raises(UserError, match="cannot read topics from"):
        require_same_encoder(tmp_path / "notes.txt", "small", "r1")
