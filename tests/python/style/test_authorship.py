import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from content_market.common.errors import UserError
from content_market.settings.check import check_values
from content_market.simulation.demo import UNATTRIBUTED_AUTHORS
from content_market.style.author_corpus import read_corpus, read_unattributed, usable_posts
from content_market.style.author_odds import estimate_stranger_share
from content_market.style.authorship import attribute, held_out_rounds

COMMON = "the a of tea road song farm city game book wall ship park fish coat was is on".split()


def post(author, number):
    """Common words, and two of the author's own four."""
    own = ["".join(random.Random(f"{author} {n}").choices("bdgklmzxqv", k=6)) for n in range(4)]
    dice = random.Random(f"{author} post {number}")
    return " ".join(dice.sample(dice.sample(COMMON, 6) + dice.sample(own, 2), 8))


def corpus_of(authors, each):
    rows = [(f"u{author}", post(author, n)) for author in range(authors) for n in range(each)]
    return pl.DataFrame(rows, {"user_id": pl.String, "text": pl.String}, orient="row")


TWIN = pl.DataFrame({"user_id": "twin", "text": [post(0, n) for n in range(100, 115)]})
CORPUS = pl.concat([corpus_of(35, 15), TWIN])
LINES = [post(3, 99), " ", post(34, 99), post("stranger", 0), post(5, 0)]


@pytest.fixture(scope="module")
def result():
    return attribute(CORPUS, LINES)


def test_lines_keep_their_numbers_and_find_their_authors(result):
    first = result["guesses"].filter(pl.col("probability") > 0.8)
    assert first.select("line", "rank", "user_id").rows() == [
        (1, 1, "u3"),
        (3, 1, "u34"),
        (5, 1, "u5"),
    ]
    assert result["guesses"]["line"].to_list() == np.repeat([1, 3, 4, 5], 5).tolist()
    assert result["lines"]["status"][1] == "empty"
    assert result["lines"].filter("is_known_text")["line"].to_list() == [5]


def test_a_strangers_line_goes_to_none_of_the_known_authors(result):
    assert result["lines"].filter(pl.col("unknown_probability") > 0.8)["line"].to_list() == [4]


def test_the_features_behind_a_guess_are_the_authors_own_words(result):
    best = result["features"].filter(line=1).sort("weight")["feature"][-1]
    assert any(best in word for word in set(LINES[0].split()) - set(COMMON))


def test_two_accounts_of_one_writer_are_the_closest_pair(result):
    assert result["pairs"].row(0)[:2] == ("twin", "u0")


def test_results_depend_neither_on_row_order_nor_on_repeated_rows(result):
    again = attribute(pl.concat([CORPUS.reverse(), CORPUS.head(9)]), LINES)
    for name, frame in result.items():
        assert_frame_equal(again[name], frame, check_exact=True)


@pytest.mark.parametrize("model", ["svm", "naive_bayes", "logistic"])
def test_each_baseline_finds_a_planted_author(model):
    guesses = attribute(corpus_of(4, 15), [post(2, 99)], model=model)["guesses"]
    assert guesses["user_id"][0] == "u2"


def test_copies_do_not_make_authors_without_style_look_knowable():
    dice = random.Random(0)
    originals = [(f"u{n % 10}", " ".join(dice.choices(COMMON, k=12))) for n in range(300)]
    rows = [(user, form.format(text)) for user, text in originals for form in ("{}", "RT @x: {}")]
    corpus = pl.DataFrame(rows, ["user_id", "text"], orient="row")
    found = attribute(corpus, [" ".join(dice.choices(COMMON, k=12)) for _ in range(50)])
    # Chance is 0.1, with a standard error of 0.025 on the 150 texts that are tested.
    assert found["accuracy"].filter(measure="first_guess")["share"].item() < 0.175
    assert found["guesses"]["probability"].max() < 0.3


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.text("xy !", max_size=3)), min_size=2))
@settings(max_examples=25)
def test_no_tested_post_has_a_copy_in_training(rows):
    corpus = pl.DataFrame([("a", "z"), *rows], ["user_id", "text"], orient="row")
    posts = usable_posts(corpus, seed=0)
    for one in held_out_rounds(posts, seed=0):
        seen = posts[np.setdiff1d(np.arange(posts.height), one.hidden)]
        assert not set(seen["key"]) & set(posts["key"].gather(one.tested))
        assert not set(seen["author"]) & set(posts["author"].gather(one.tested[one.truths < 0]))


@pytest.mark.parametrize("model", ["habits", "svm", "naive_bayes"])
def test_authors_with_one_post_are_candidates_without_confidence(model):
    found = attribute(corpus_of(2, 1), [post(1, 0)], model=model)
    assert found["guesses"]["user_id"].to_list() == ["u1", "u0"]
    assert found["guesses"]["probability"].max() < 0.5
    total = found["guesses"]["probability"].sum() + found["lines"]["unknown_probability"].item()
    assert total == pytest.approx(1)


@pytest.mark.parametrize("authors", [0, 1])
def test_fewer_than_two_authors_are_too_little_data(authors):
    found = attribute(corpus_of(authors, 3), ["a line"])
    assert found["lines"]["status"].to_list() == ["too_little_data"]
    assert found["guesses"].is_empty()


def test_the_share_of_strangers_follows_the_lines():
    # 30 clear strangers in 96 lines, and the four imagined: (30 + 2) / (96 + 4).
    assert estimate_stranger_share(np.repeat([30, -30], [30, 66])) == pytest.approx(0.32)
    assert estimate_stranger_share(np.full(1000, -30)) == 0.05


def test_a_corpus_has_no_quoting(tmp_path):
    (tmp_path / "corpus.tsv").write_text('007\t"Well, no\n\nbo\tone\ttwo"\n')
    assert read_corpus(tmp_path / "corpus.tsv").rows() == [
        ("007", '"Well, no'),
        ("bo", 'one\ttwo"'),
    ]


def test_a_corpus_with_every_cell_quoted_loses_its_quotes(tmp_path):
    (tmp_path / "corpus.tsv").write_text('"ada"\t"Say ""no"""\n"bo"\t"two"\n')
    assert read_corpus(tmp_path / "corpus.tsv").rows() == [("ada", 'Say "no"'), ("bo", "two")]


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_corpus, "ada\tone\nada\ttwo\n", "fewer than two authors"),
        (read_corpus, "ada\tone\nbo\ttwo\n\tthree\n", "without an author"),
        (read_corpus, "one two three\tada\nfour five six\tbo\n", "text first"),
        (read_unattributed, "\n \n", "has no text"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, reader, content, message):
    (tmp_path / "file.txt").write_text(content)
    with pytest.raises(UserError, match=message):
        reader(tmp_path / "file.txt")


@pytest.mark.parametrize(
    ("analysis", "setting"), [("authorship", "unattributed"), ("troll_style", "troll_labels")]
)
def test_an_analysis_without_its_file_is_refused(analysis, setting):
    with pytest.raises(UserError, match=f"needs `{setting}`"):
        check_values({"analyses": [analysis]})


def test_the_demo_lists_each_planted_author_and_is_right_when_confident(demo_market):
    guesses = demo_market.sql(
        "select line, username, probability from fct_authorship join dim_users using (user_id)"
    ).fetchall()
    truth = set(enumerate(UNATTRIBUTED_AUTHORS, start=1))
    confident = {(line, name) for line, name, probability in guesses if probability >= 0.8}
    assert truth <= {(line, name) for line, name, _ in guesses}
    assert confident <= truth
    assert len(confident) >= 2
