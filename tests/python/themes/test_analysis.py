import numpy as np
import polars as pl
import pytest
from benchmarks.quality.themes_corpora import World, as_frames, plant
from polars.testing import assert_frame_equal

from content_market.common.errors import UserError
from content_market.readers.attributes import stored_name
from content_market.settings import Settings
from content_market.themes.analysis import find_themes
from content_market.themes.notes import word_notes


@pytest.fixture(scope="module")
def planted():
    return plant(World(posts=900, users=6, themes=3, length=12), seed=4)


def find(texts, users=None, **settings):
    frames = as_frames(texts, np.arange(len(texts)) if users is None else users)
    return find_themes(*frames, Settings(**{"themes": 3, "theme_passes": 20} | settings))


def theme_of(tables, term):
    return tables["terms"].filter(term=term).sort("probability")["theme_id"][-1]


def test_effects_belong_to_the_themes_that_they_were_planted_on(planted):
    tables = find(planted.texts, theme_prevalence="group")
    for theme, truth in enumerate(planted.effects):
        theme_id = theme_of(tables, f"t{theme}w0")
        (effect,) = tables["effects"].filter(theme_id=theme_id).rows(named=True)
        assert (effect["covariate"], effect["baseline"]) == ("group=b", "a")
        assert effect["ci_low"] < truth < effect["ci_high"]
        a, b = tables["profiles"].filter(theme_id=theme_id).sort("level")["estimate"]
        assert b - a == pytest.approx(effect["estimate"])
        assert f"t{theme}w0" in tables["themes"]["label"][theme_id]
        examples = tables["examples"].filter(theme_id=theme_id)["post_id"].cast(int)
        assert planted.weights[examples, theme].min() > 0.7


def test_a_groups_own_word_for_a_theme_is_found(planted):
    texts = [
        text.replace("t0w1 ", "estate " if row % 2 else "death ")
        for row, text in enumerate(planted.texts)
    ]
    tables = find(texts, theme_content="group")
    favoured = tables["wording"].filter(rank=1, theme_id=theme_of(tables, "t0w0"))
    assert favoured.select("level", "term").rows() == [("a", "death"), ("b", "estate")]
    assert len(tables["wording"]) < 20


def test_pooled_posts_share_their_documents_weights(planted):
    tables = find(
        planted.texts, planted.users, theme_documents="user_day", theme_prevalence="s(time)"
    )
    # A post an hour from six users in turn: rows 0, 6, 12 and 18 are one user's first day.
    weights = dict(tables["weights"].rows())
    assert weights["0"] == weights["18"] != weights["24"]
    assert weights["0"] != weights["1"]


def test_row_order_changes_nothing(planted):
    frames = as_frames(planted.texts[:300], planted.users[:300])
    settings = Settings(themes=[2, 3], theme_prevalence="group * day", theme_passes=5)
    backwards = find_themes(*(frame.reverse() for frame in frames), settings)
    for name, table in find_themes(*frames, settings).items():
        assert_frame_equal(table, backwards[name], check_exact=True)


@pytest.mark.parametrize("texts", [[], ["one lonely post"], ["of the and"] * 50])
def test_too_little_text_gives_empty_tables_and_says_why(texts):
    tables = find(texts, theme_prevalence="group")
    assert "too little text" in word_notes(tables.pop("notes"))["note"].item()
    assert all(table.is_empty() for table in tables.values())


def test_more_themes_than_the_text_can_bear_are_cut_down_with_a_note(planted):
    tables = find(planted.texts[:20], themes=30)
    assert len(tables["themes"]) == 20 // 5
    assert word_notes(tables["notes"])["note"].str.contains("4 themes, not 30").any()


def test_a_content_covariate_with_many_values_is_refused(planted):
    with pytest.raises(UserError, match="at most 20"):
        find(planted.texts[:50], theme_content="user_id")


def test_the_demos_weights_add_up_and_count_a_retweeted_text_once(demo_market):
    posts = demo_market.sql(
        """
        select posts.kind, parents.post_id is not null as has_parent, themes.is_counted,
            sum(themes.weight) as total
        from fct_post_themes as themes
        join fct_posts as posts using (post_id)
        left join fct_posts as parents on posts.parent_post_id = parents.post_id
        group by posts.post_id, posts.kind, has_parent, themes.is_counted
        """
    ).pl()
    assert posts["total"].to_numpy() == pytest.approx(1)
    assert posts.filter(pl.col("kind") != "retweet")["is_counted"].all()
    assert posts.filter("has_parent", kind="retweet")["is_counted"].unique().to_list() == [False]


def test_the_demos_report_shows_themes_and_their_effects(demo_output, demo_market):
    page = (demo_output / "report.html").read_text(encoding="utf-8")
    assert demo_market.sql("select min(label) from dim_themes").fetchall()[0][0] in page
    assert "Effect of party: Upland against Harbour" in page


def test_a_difference_of_shares_stays_within_one():
    """Sixty short posts, in which each group keeps almost wholly to its own theme."""
    words = [["rain", "storm", "cloud", "snow"], ["goal", "match", "league", "coach"]]
    chance = np.random.default_rng(0)
    texts = [" ".join(chance.choice(words[row % 2], 6)) for row in range(60)]
    effects = find(texts, themes=2, theme_prevalence="group", theme_phrases="off")["effects"]
    assert (effects["ci_low"].min(), effects["ci_high"].max()) == (-1, 1)


@pytest.mark.parametrize(("column", "named"), [("role", "role"), ("*", "`*`"), ("a_b", "`A b`")])
def test_a_users_own_column_may_have_any_name(planted, column, named):
    posts, texts, _ = as_frames(planted.texts[:200], np.arange(200))
    users = posts.select("user_id", role=pl.lit("periphery"))
    users = users.hstack([pl.Series(stored_name(column), ["north", "south"] * 100)])
    settings = Settings(themes=2, theme_passes=3, theme_prevalence=named)
    effects = find_themes(posts, texts, users, settings)["effects"]
    assert effects.select("level", "baseline").rows() == [("south", "north")] * 2
