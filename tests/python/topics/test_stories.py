import numpy as np
import polars as pl
from polars.testing import assert_frame_equal

from content_market.encoders.interface import unit_length
from content_market.topics.stories import find_stories
from content_market.topics.story_labels import label_stories


class Held:
    def __init__(self, vectors):
        self.vectors = unit_length(vectors)

    def take(self, text_ids):
        return self.vectors[np.asarray(text_ids)]


def test_near_copies_share_a_story_whatever_the_order_of_rows():
    rng = np.random.default_rng(0)
    originals = rng.standard_normal((500, 32))
    vectors = Held(np.vstack([originals, originals + 0.02 * rng.standard_normal((500, 32))]))
    texts = pl.DataFrame({"text_id": np.arange(1000), "posts": 1}).with_columns(
        topic_id=pl.col("text_id") % 2
    )
    found = find_stories(texts, vectors, seed=0).sort("text_id")
    stories = found["story_id"].to_numpy()
    assert 150 <= stories.max() + 1 <= 200
    assert np.mean(stories[:500] == stories[500:]) > 0.7
    assert (np.diff(np.bincount(stories)) <= 0).all()
    assert found.select(pl.col("topic_id").n_unique().over("story_id").max()).item() == 1
    assert_frame_equal(find_stories(texts.reverse(), vectors, seed=0).sort("text_id"), found)


def test_a_label_has_the_shared_words_in_their_order():
    texts = {
        0: [
            "Harbour bridge closed after storm",
            "The harbour bridge is closed today, storm blamed",
        ],
        1: ["Library opens today"],
        2: ["it is so"],
    }
    frame = pl.DataFrame({"story_id": list(texts), "text": list(texts.values())}).explode("text")
    labels = dict(label_stories(frame).rows())
    assert labels == {0: "harbour bridge closed storm blamed", 1: "library opens today"}
