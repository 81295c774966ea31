import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from content_market.common.errors import UserError
from content_market.simulation.demo import TROLL_USERNAMES
from content_market.style.troll_labels import read_labels, usable_examples
from content_market.style.trolls import score_style

NOUNS = "tax dog road bank film song farm city game book wall ship park fish coat vote".split()
STYLES = {
    "troll": "They are hiding the {} from you and {} will destroy {} {}!!",
    "ordinary": "my {} was lovely, i think {} or {} is next {}",
    # Half of the trolls' manner, as a third source of posts often has.
    "member": "They are hiding the {} from you, says a report on {} {} {}",
}


def written(style, accounts, each=20, prefix=None):
    names = [f"{prefix or style}{number}" for number in range(accounts)]
    rows = [
        (name, STYLES[style].format(*random.Random(f"{name} {post}").sample(NOUNS, 4)))
        for name in names
        for post in range(each)
    ]
    return pl.DataFrame(rows, ["account", "text"], orient="row")


def as_posts(*frames):
    posts = pl.concat(frames).with_row_index("post_id")
    return posts.select("post_id", "text", user_id="account", username="account")


def by_account(result, posts):
    scores = posts.join(result["posts"], on="post_id")
    return dict(scores.group_by("user_id").agg(pl.col("score").mean()).iter_rows())


LABELS = pl.concat(
    written(style, 14).with_columns(is_troll=style == "troll") for style in ("troll", "ordinary")
)
POSTS = as_posts(written("member", 15), written("troll", 1, prefix="planted"))


@pytest.fixture(scope="module", params=["characters", "subject_blind"])
def scored(request):
    lines = [STYLES["member"].format(*"abcd"), "", "Сегодня мы ходили в парк всей семьёй"]
    return request.param, score_style(LABELS, POSTS, lines, model=request.param), lines


def test_adapting_clears_a_community_that_the_labels_alone_would_accuse(scored):
    _, result, _ = scored
    scores = by_account(result, POSTS)
    assert scores.pop("planted0") > 0.7
    assert max(scores.values()) < 0.2
    line = result["lines"].row(0, named=True)
    assert line["score"] < 0.5 < line["labels_only_score"]


def test_an_empty_line_and_an_unmet_alphabet_get_no_score(scored):
    assert scored[1]["lines"].filter(pl.col("score").is_null())["line"].to_list() == [2, 3]


def test_results_depend_neither_on_row_order_nor_on_how_posts_were_saved(scored):
    model, result, lines = scored
    quoted = LABELS.reverse().with_columns(text="'" + pl.col("text") + " \ufffd'")
    again = score_style(quoted, POSTS.reverse(), lines, model=model)
    for name, frame in result.items():
        assert_frame_equal(again[name], frame, check_row_order=False, check_exact=True)


def test_the_subject_blind_phrases_hold_no_subject():
    phrases = score_style(LABELS, POSTS, [], model="subject_blind")["phrases"]
    assert {"will", "hiding"} & set(
        " ".join(phrases.filter(pl.col("weight") > 0)["phrase"]).split()
    )
    assert not set(" ".join(phrases["phrase"]).split()) & {"tax", "dog", "road", "city"}


@pytest.mark.parametrize("account", ["MEMBER3", None])
def test_a_member_is_not_accused_by_a_label_on_their_own_posts(account):
    """The member alone signs their posts, and the labels call those posts a troll's."""
    is_own = pl.col("user_id") == "member3"
    signed = pl.when(is_own).then("zzqx vrrk " + pl.col("text").str.tail(18)).otherwise("text")
    posts = POSTS.with_columns(text=signed)
    own = posts.filter(is_own).select(pl.lit(account, pl.String).alias("account"), "text")
    unlabelled = by_account(score_style(LABELS, posts, []), posts)["member3"]
    labels = pl.concat([LABELS, own.with_columns(is_troll=True)])
    assert by_account(score_style(labels, posts, []), posts)["member3"] < unlabelled + 0.25


def test_with_trolls_only_the_community_is_the_other_class():
    result = score_style(LABELS.filter("is_troll"), POSTS, [])
    scores = by_account(result, POSTS)
    assert scores.pop("planted0") > 0.7 > 0.2 > max(scores.values())
    assert set(result["accuracy"]["stage"]) == {"adapted"}


@pytest.mark.parametrize("posts", [0, 1])
def test_without_anything_ordinary_nothing_is_scored(posts):
    result = score_style(LABELS.filter("is_troll"), POSTS.head(posts), ["a line"])
    assert result["posts"]["score"].to_list() == [None] * posts
    assert result["lines"]["score"].to_list() == [None]


def test_a_text_in_both_classes_is_in_neither():
    copy = LABELS.head(1).with_columns(pl.col("text").str.to_lowercase(), is_troll=False)
    kept = usable_examples(pl.concat([LABELS, copy]), seed=0)
    assert set(usable_examples(LABELS, 0)["text"]) - set(kept["text"]) == {LABELS["text"][0]}


def test_the_agencys_files_give_their_english_originals(tmp_path):
    for number in (1, 2):
        (tmp_path / f"IRAhandle_tweets_{number}.csv").write_text(
            "external_author_id,author,content,region,language,post_type,retweet,account_category\n"
            f'9e17,ADA,"Post, number {number}",Unknown,English,,0,RightTroll\n'
            "9e17,ADA,Passed on,Unknown,English,RETWEET,1,RightTroll\n"
            "9e17,ADA,Привет,Unknown,Russian,,0,NonEnglish\n",
            encoding="utf-8",
        )
    (tmp_path / "README.md").write_text("About")
    assert read_labels(tmp_path).rows() == [(f"Post, number {n}", True, "ADA") for n in (1, 2)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,is_troll\nhello,0\nthere,no\n", "one class only"),
        ("text,is_troll\nhello,1\nthere,maybe\n", "line 3: is_troll is 'maybe'"),
        ("text,label\nhello,1\n", "no column is_troll"),
        ("text,is_troll\nhello,TRUE\nthere,0\n", "at least 10"),
    ],
)
def test_bad_labels_name_the_cause(tmp_path, content, message):
    (tmp_path / "labels.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        usable_examples(read_labels(tmp_path / "labels.csv"), seed=0)


def test_the_demo_flags_the_planted_accounts_and_no_other(demo_market):
    flagged = demo_market.sql(
        "select username from fct_troll_accounts join dim_users using (user_id) where is_flagged"
    )
    assert {name for (name,) in flagged.fetchall()} == set(TROLL_USERNAMES)


def test_the_reports_section_names_no_flagged_account(demo_output, demo_market):
    page = (demo_output / "report.html").read_text(encoding="utf-8")
    section = page[page.index("with enough posts to judge") : page.index("How far to trust the g")]
    flagged = demo_market.sql("select user_id from fct_troll_accounts where is_flagged").fetchall()
    assert f"{len(TROLL_USERNAMES)} write like" in section
    assert not any(name in section for name in [*TROLL_USERNAMES, *(row[0] for row in flagged)])
