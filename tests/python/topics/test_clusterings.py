import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

from content_market.common.errors import UserError
from content_market.topics import sample
from content_market.topics.kmeans import settle_within_radius
from content_market.topics.stability import best_overlaps

CLUSTERINGS = ["neighbours", "kmeans", "fixed_radius", "recursive", "pca_grid"]


def found(fit):
    return fit.texts["topic_id"].to_numpy()


def by_first_sign(vectors, topics, seed):
    return (vectors[:, 0] > 0).astype(int)


def too_few_labels(vectors, topics, seed):
    return [0]


@pytest.mark.parametrize("clustering", ["neighbours", "kmeans"])
def test_planted_topics_are_found_counted_and_numbered_by_size(planted, clustering):
    vectors = planted([160, 130, 100, 80, 60])
    fit = vectors.fit(clustering=clustering)
    assert found(fit).tolist() == vectors.truth.tolist()
    assert fit.topics["stability"].min() > 0.9


def test_the_default_keeps_a_large_topic_whole_beside_tiny_ones(planted):
    vectors = planted([300, 80, 60, 40, 12, 8])
    assert adjusted_rand_score(vectors.truth, found(vectors.fit(topics=6))) == 1


def test_topics_cut_from_noise_are_unstable(planted):
    assert planted([600], noise=5).fit(topics=6).topics["stability"].max() < 0.5


def test_texts_beyond_the_sample_get_their_topics(planted, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_SIZE", 200)
    vectors = planted([500, 400, 300])
    assert found(vectors.fit(topics=3)).tolist() == vectors.truth.tolist()


def test_other_sets_halve_and_double_the_topics(planted):
    texts = planted([60] * 6).fit(topics=6).texts
    assert texts.select(pl.col("half", "double", "other_seed").n_unique()).row(0) == (3, 12, 6)


@pytest.mark.parametrize(("each", "expected"), [(16, 12), (8, 6), (1, 12)])
def test_auto_leaves_half_of_the_topics_testable_where_that_can_be_done(planted, each, expected):
    vectors = planted([40] * 12)
    one_of_each = np.unique(vectors.truth, return_index=True)[1]
    fit = vectors.fit(pl.DataFrame({"text_id": one_of_each, "weight": float(each)}))
    # A topic needs 15 posts. With 8 each, only merged pairs have them: of 8 topics at most 4 are
    # pairs. With 1 each, not even all 12 together do, so nothing is gained by merging.
    assert expected <= len(fit.topics) <= (8 if each == 8 else 12)


def test_fixed_radius_follows_its_definition():
    points = np.array([[0], [1], [2], [9], [100], [101]], dtype=np.float32)
    partition = settle_within_radius(points, np.array([[3], [100.5]], dtype=np.float32))
    # From 3 the mean distance is (3 + 2 + 1 + 6) / 4 = 3, so 9 is left out and the centre moves
    # to 1. From there it is (1 + 0 + 1 + 8) / 4 = 2.5, and nothing moves.
    assert partition.centres.ravel().tolist() == [1, 100.5]
    assert partition.radii.tolist() == pytest.approx([2.5, 2.5], abs=1e-5)
    assert partition.place(points[1:])[0].tolist() == [0, 0, -1, 1, 1]


@pytest.mark.parametrize(("level", "broad", "narrow"), [("narrow", 2, 4), ("broad", 4, 8)])
def test_recursive_nests_narrow_topics_in_broad_ones(planted, level, broad, narrow):
    fit = planted([70] * 4).fit(clustering="recursive", topics=4, subtopics=2, topic_level=level)
    assert dict(fit.topics["kind"].value_counts().rows()) == {"broad": broad, "narrow": narrow}
    assert fit.topics.filter(~pl.col("is_overlay"))["kind"].unique().to_list() == [level]
    levels = [found(fit), fit.overlay_texts[0]["topic_id"].to_numpy()]
    pairs = set(zip(*(levels if level == "narrow" else levels[::-1]), strict=True))
    parents = fit.topics.filter(kind="narrow").select("topic_id", "parent_topic_id").rows()
    assert {pair for pair in pairs if pair[0] != -1} == set(parents)


def test_grid_topics_are_the_cubes_of_the_principal_components(planted):
    vectors = planted([150, 100, 50], noise=0.2)
    fit = vectors.fit(clustering="pca_grid", grid_components=2, grid_side=0.3)
    cubes = np.floor(PCA(2, svd_solver="full").fit_transform(vectors.rows) / 0.3)
    assert adjusted_rand_score([str(cube) for cube in cubes + 0], found(fit)) == 1


def test_a_grid_of_too_many_cubes_is_refused(planted):
    with pytest.raises(UserError, match="Raise `grid_side`"):
        planted([4000], noise=1).fit(clustering="pca_grid", topics=2, grid_side=0.01)


def test_a_users_function_divides_the_texts(planted, monkeypatch):
    monkeypatch.syspath_prepend(__file__.rpartition("/")[0])
    vectors = planted([100, 100, 100], noise=0.005)
    fit = vectors.fit(clustering="test_clusterings:by_first_sign")
    assert adjusted_rand_score(vectors.rows[:, 0] > 0, found(fit)) == 1
    with pytest.raises(UserError, match="one whole number for each of the 300"):
        vectors.fit(clustering="test_clusterings:too_few_labels")


def test_overlap_is_the_best_jaccard_index_and_no_topic_is_no_match():
    ours, theirs = np.array([0, 0, 0, 1, 1, -1]), np.array([5, 5, 2, -1, -1, 5])
    assert best_overlaps(ours, theirs, 3).tolist() == [2 / 4, 0, 0]


@settings(max_examples=40)
@given(
    clustering=st.sampled_from(CLUSTERINGS),
    topics=st.one_of(st.just("auto"), st.integers(1, 12)),
    picks=st.lists(st.integers(0, 9), min_size=1, max_size=25),
)
def test_any_few_vectors_get_listed_topics_within_their_radii(planted, clustering, topics, picks):
    vectors = planted([3, 3, 3])
    vectors.rows = np.vstack([vectors.rows, np.zeros_like(vectors.rows[0])])[picks]
    fit = vectors.fit(clustering=clustering, topics=topics)
    if set(picks) == {9}:
        assert fit is None
        return
    texts = fit.texts.with_columns(pick=pl.Series(picks)).join(fit.topics, "topic_id", "left")
    placed = texts.filter(pl.col("topic_id") != -1)
    assert 9 not in placed["pick"]
    assert (placed["distance"] <= placed["radius"]).all(ignore_nulls=False)
    assert set(placed["topic_id"]) == set(fit.topics.filter(~pl.col("is_overlay"))["topic_id"])
    assert texts.n_unique(["pick", "topic_id"]) == len(set(picks))
