"""Each text is embedded once, and its vector comes back whatever happened before."""

import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.encoders import compiled, open_vectors, vectors
from content_market.settings import Settings


def letter_vector(text):
    counts = np.array([text.count(letter) for letter in "abc"])
    return pytest.approx(counts / (np.linalg.norm(counts) or 1), abs=1e-3)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.text("abcd", max_size=4), max_size=8), max_size=3))
def test_only_new_texts_are_embedded_and_each_keeps_its_vector(embedded, letters, tmp_path, builds):
    output, seen = tempfile.mkdtemp(dir=tmp_path), set()
    for texts in builds:
        summary, found = embedded(texts, encoder=letters, output=output)
        assert summary["embedded"] == len(set(texts) - seen)
        assert found == {text: letter_vector(text) for text in texts}
        seen.update(texts)


def test_a_build_that_dies_keeps_its_finished_chunks(embedded, tmp_path):
    fuse, encoder = tmp_path / "fuse", tmp_path / "dies.py"
    fuse.touch()
    encoder.write_text(
        f"""
import os
def encode(texts):
    if len(texts) < 1024 and os.path.exists({str(fuse)!r}):
        raise KeyboardInterrupt
    return [[int(text), 1000] for text in texts]
"""
    )
    texts = [str(number) for number in range(2100)]
    with pytest.raises(KeyboardInterrupt):
        embedded(texts, encoder=str(encoder))
    fuse.unlink()
    # As a kill in the middle of a write leaves them.
    for name, torn in (("vectors", 7), ("hashes", 5)):
        with next(tmp_path.glob(f"out/.work/vectors/*/{name}")).open("ab") as file:
            file.write(b"\xff" * torn)

    summary, resumed = embedded(texts, encoder=str(encoder))
    assert summary["embedded"] == 2100 - 2 * 1024
    assert resumed == embedded(texts, encoder=str(encoder), output=tmp_path / "fresh")[1]


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "cut": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "garbled": lambda path: path.write_bytes(np.random.default_rng(0).bytes(path.stat().st_size)),
    "changed": lambda path: path.write_bytes(b"7" + path.read_bytes()[2:]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["vectors", "hashes", "dimensions", "rows.npy", "build.json"])
def test_a_damaged_cache_is_embedded_again(embedded, letters, tmp_path, name, damage):
    texts = ["no letters", *("a" * count + "bc" for count in range(20))]
    embedded(texts, encoder=letters)
    DAMAGE[damage](next(tmp_path.glob(f"out/.work/vectors/*/{name}")))
    texts.append("cc")
    assert embedded(texts, encoder=letters)[1] == {text: letter_vector(text) for text in texts}
    assert embedded(texts, encoder=letters)[0]["embedded"] == 0


def test_a_build_whose_texts_are_cached_loads_no_model(embedded, monkeypatch):
    _, first = embedded(["Vote today", "Rain tomorrow"])
    monkeypatch.setattr(compiled, "CompiledBert", lambda *_: pytest.fail("loaded the model"))
    summary, second = embedded(["Rain tomorrow"])
    assert summary["embedded"] == 0
    assert second["Rain tomorrow"] == first["Rain tomorrow"]


def test_vectors_come_in_the_order_asked_across_windows(embedded, letters, texts_of, monkeypatch):
    texts = ["a" * count + "b" for count in range(20)]
    embedded(texts[::3], encoder=letters)
    summary, _ = embedded(texts, encoder=letters)
    by_id = texts_of(texts).order("text_id").pl()["text"]
    monkeypatch.setattr(vectors, "_WINDOW", 3)
    opened = open_vectors(summary["path"])

    ids = [19, 0, 7, 7, 12]
    assert opened.take(ids).tolist() == [letter_vector(by_id[id_]) for id_ in ids]
    firsts, batches = zip(*opened.batches(8), strict=True)
    assert firsts == (0, 8, 16)
    assert np.concatenate(batches).tolist() == [letter_vector(text) for text in by_id]
    assert opened.embed(["cab"])[0] == letter_vector("cab")


def test_an_edit_to_the_encoder_embeds_again(embedded, letters):
    embedded(["a"], encoder=letters)
    Path(letters).write_text(Path(letters).read_text().replace("abc", "cba"))
    assert embedded(["a"], encoder=letters)[1] == {"a": [0, 0, 1]}


def test_given_topics_need_no_vectors(embedded):
    summary, _ = embedded(["a"], clustering="given")
    assert (summary["path"], summary["texts"]) == (None, 0)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "must define a function"),
        ("encode = lambda texts: [[1, 2]]", r"For 2 texts it gave the shape \(1, 2\)"),
        ("encode = lambda texts: [[1], [1, 2]]", "all of one length"),
        ("encode = lambda texts: [[1], [float('nan')]]", "NaN"),
    ],
)
def test_a_faulty_encoder_is_named(embedded, tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(UserError, match=message):
        embedded(["a", "b"], encoder=str(tmp_path / "mine.py"))


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"encoder": "word_avg"}, "word_average, tweet2vec, given"),
        ({"encoder": "absent.py"}, "no such encoder"),
        ({"word_vectors": __file__}, "only with `encoder: word_average`"),
        ({"ray_address": "auto"}, "host and port"),
    ],
)
def test_a_bad_setting_is_refused_before_any_work(setting, message):
    with pytest.raises(ValueError, match=message):
        Settings(**setting)
