import numpy as np
import polars as pl
import pytest

from content_market import embed
from content_market.common.errors import UserError
from content_market.encoders.tweet2vec import training
from content_market.encoders.tweet2vec.examples import make_examples, split_hashtags

SUBJECTS = {
    "#Sport": ["goal", "match", "striker", "league", "referee"],
    "#weather": ["rain", "storm", "cloud", "windy", "snow"],
    "#food": ["pizza", "bread", "cheese", "soup", "apple"],
}


def planted_posts(count):
    random = np.random.default_rng(0)
    return [
        f"{' '.join(random.choice(words, 3))} {tag}"
        for tag, words in SUBJECTS.items()
        for _ in range(count)
    ]


def test_hashtags_leave_the_text_and_become_its_labels():
    texts = pl.Series(
        ["We are #1 in C#, #Go team #go", "we are #1 in c#, team #win", "#only", "no"]
    )
    assert split_hashtags(texts).rows() == [("we are #1 in c#, team", ["#go", "#win"])]


def test_too_few_hashtags_get_a_message():
    with pytest.raises(UserError, match=r"too few.* found 0 under 0"):
        make_examples(pl.Series(["one #tag", "no tag"]))


def test_it_learns_planted_subjects_alike_each_time_and_can_be_reused(
    embedded, tmp_path, monkeypatch
):
    monkeypatch.setattr(training, "_MOST_BATCHES", 30)
    posts = planted_posts(80)
    summary, first = embedded(posts, encoder="tweet2vec")
    assert "right hashtag for 100% of held-out posts" in summary["note"]
    assert embedded(posts[::-1], encoder="tweet2vec", output=tmp_path / "again")[1] == first

    saved = str(tmp_path / "out" / ".work" / "exports" / "encoder.tweet2vec")
    cosines = embed(["goal match", "rain storm", "pizza soup"], encoder=saved) @ (
        embed(["referee league", "snow cloud", "cheese apple"], encoder=saved).T
    )
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]
    (kept,) = tmp_path.glob("out/.work/vectors/*.tweet2vec")
    kept.write_bytes(kept.read_bytes()[:-4000] + bytes(4000))
    assert embedded(posts, encoder="tweet2vec")[1] == first
    monkeypatch.setattr(training, "train", lambda *_, **__: pytest.fail("trained again"))
    assert embedded(posts, encoder="tweet2vec")[0]["embedded"] == 0
    assert embedded(posts[:1], encoder=saved, output=tmp_path / "other")[1] == {
        posts[0]: first[posts[0]]
    }


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "notes.tweet2vec").write_text("hello")
    with pytest.raises(UserError, match="is not a tweet2vec model"):
        embed(["a"], encoder=str(tmp_path / "notes.tweet2vec"))
