import numpy as np
import pytest
from statsmodels.tsa.stattools import grangercausalitytests


def test_the_demo_supports_both_hypotheses(demo_market):
    verdicts = demo_market.sql(
        "select hypothesis, verdict from rpt_hypotheses where topics_significant > 0 "
        "and hypothesis is not null order by 1"
    )
    assert verdicts.fetchall() == [("H1", "supported"), ("H2", "supported")]


def test_the_textbook_value_is_statsmodels_on_the_published_series(demo_market):
    series = demo_market.sql("from fct_group_series order by bucket_start").pl()
    tests = demo_market.sql(
        "select cause, effect, topic_id, lags, textbook_p_value from fct_granger "
        "where status = 'tested' and topic_id < 3"
    ).fetchall()
    assert len(tests) >= 24
    for cause, effect, topic, lags, p_value in tests:
        sides = (name.split("_") for name in (effect, cause))
        counts = [series.filter(user_group=group, topic_id=topic)[kind] for group, kind in sides]
        expected = grangercausalitytests(np.column_stack(counts), [lags])[lags][0]["ssr_ftest"][1]
        assert p_value == pytest.approx(expected, abs=1e-8)


def test_random_splits_fool_the_textbook_test_and_not_ours(demo_market):
    ours, textbook = demo_market.sql(
        "select avg(topic_rate), avg(textbook_topic_rate) from rpt_controls"
    ).fetchall()[0]
    assert ours < 0.07 < textbook


def test_stories_divide_the_posts_of_each_topic(demo_market):
    counted = demo_market.sql(
        "select story_id, topic_id, count(*) from fct_posts where topic_id != -1 "
        "group by all order by all"
    )
    stories = demo_market.sql("select story_id, topic_id, posts from dim_stories order by all")
    assert stories.fetchall() == counted.fetchall()


def test_an_episode_shows_a_post_of_each_series_on_its_story(demo_market):
    episodes = demo_market.sql(
        """
        select
            (causes.story_id, effects.story_id) = (episodes.story_id, episodes.story_id),
            (causes.text, effects.text) = (cause_text, effect_text),
            (causes.created_at < effects.created_at) = is_for,
            causes.kind = 'retweet' and effects.kind != 'retweet',
            effects.user_id in (select user_id from dim_users where is_core)
        from fct_lead_stories as episodes
        join fct_posts as causes on cause_post_id = causes.post_id
        join fct_posts as effects on effect_post_id = effects.post_id
        where hypothesis = 'H1'
        """
    ).fetchall()
    assert len(episodes) >= 10
    assert set(episodes) == {(True,) * 5}
