import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market import embed
from content_market.common.errors import UserError

WORDS = {"cat": [3, 0], "dog": [0, 4], "Cat": [9, 9]}
GLOVE = "".join(f"{word} {x} {y}\n" for word, (x, y) in WORDS.items())
BINARY = b"3 2\n" + b"".join(
    f"{word} ".encode() + np.array(row, "<f4").tobytes() + b"\n" for word, row in WORDS.items()
)
FILES = {
    "glove.txt": f"{GLOVE}. . . 1 1\n".encode(),
    "glove.txt.gz": gzip.compress(GLOVE.encode()),
    "windows.txt": ("\n" + GLOVE).replace(" ", "\t").replace("\n", "\r\n").encode("utf-16"),
    "fasttext.vec": f"3 2\n{GLOVE}".replace("\n", " \n").encode(),
    "word2vec.bin": BINARY,
}


@pytest.mark.parametrize("name", FILES)
def test_a_text_is_the_mean_of_its_known_words(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    texts = ["A CAT, a #dog!", "", "unknown", "dog dog dog cat cat cat cat"]
    vectors = embed(texts, encoder="word_average", word_vectors=tmp_path / name)
    # (3, 4) / 5, and (12, 12) / (12 * sqrt 2).
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [0, 0], [0, 0], [0.5**0.5] * 2]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("short.txt", b"cat 1 2\n\ndog 1\n", "line 3, is not a word and 2 numbers"),
        ("words.txt", b"cat 1 2\ndog 1 nan\n", "line 2"),
        ("title.txt", b"Vectors 2024\ncat 1 2\ndog 2 1\n", "line 2, is not a word and 1"),
        ("empty.txt", b"", "holds no vectors"),
        ("cut.bin", BINARY[:-5], "word 3 is cut"),
    ],
)
def test_a_bad_file_is_named_with_the_place(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        embed(["cat"], encoder="word_average", word_vectors=tmp_path / name)


def test_derived_vectors_pair_texts_that_share_a_subject_but_no_word():
    first = ["doctors treat patients", "soccer striker scores", "heavy rain and thunder"]
    second = ["hospital nurse", "football goal", "storm weather"]
    cosines = embed(first, encoder="word_average") @ embed(second, encoder="word_average").T
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]


@settings(max_examples=20)
@given(st.lists(st.text("abé #", max_size=20), min_size=1, max_size=6))
def test_a_derived_vector_does_not_depend_on_its_batch(texts):
    alone = embed(texts[-1:], encoder="word_average")
    assert np.array_equal(alone[0], embed(texts, encoder="word_average")[-1])
