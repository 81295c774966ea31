"""Each pattern and control, on posts that were made to show it."""

from dataclasses import replace

import numpy as np
import pytest

from content_market.leads import controls
from content_market.leads.episodes import episodes
from content_market.leads.lead import Timing
from content_market.leads.pair import DAY, HOUR
from content_market.leads.routine import routine_gap

REACH = 2.0 * DAY


def timing(pair):
    return Timing(pair, REACH, 0.05)


def late(pair, hours):
    return replace(pair, time=pair.time + round(hours * HOUR) * pair.is_effect)


def test_shared_news_is_together_and_seldom_a_lead(news):
    patterns = [timing(news(seed, rhythm=0.8, stories=600)).pattern() for seed in range(60)]
    assert set(patterns) <= {"together", "ahead", "behind", "routine"}
    # At 5% each way, more than 13 of 60 fire once in 400 times.
    assert patterns.count("ahead") + patterns.count("behind") <= 13
    assert patterns.count("together") >= 45


def test_a_day_late_is_a_lead_of_a_day_in_every_topic(news):
    found = timing(late(news(rhythm=0.8), 24))
    hours, low, high = found.lead_hours()
    assert (found.pattern(), found.pattern(1)) == ("ahead", "behind")
    assert low < 24 < high
    assert hours == pytest.approx(24, rel=0.1)
    assert found.lead_hours(1) == (-hours, -high, -low)
    assert max(order.p_value for order in found.tests[0].by_topic()) < 0.001


@pytest.mark.parametrize("hours", [3, -3, 11])
def test_a_later_day_is_a_routine_with_its_hours(news, hours):
    found = timing(late(news(rhythm=0.9, stories=3000), hours))
    assert found.pattern() == "routine"
    assert found.lead_hours()[0] == pytest.approx(hours, abs=0.4)


def test_series_with_no_daily_rhythm_have_no_routine_to_hide_a_lead(news):
    assert sum(routine_gap(news(seed, stories=400), 0.05) is not None for seed in range(20)) <= 1


@pytest.mark.parametrize("hours", [0.5, 12])
def test_answers_are_found_with_their_delay(news, hours):
    pair = controls.with_answers(news(stories=4000), 0.6, hours * HOUR, np.random.default_rng(0))
    assert timing(pair).pattern() == "ahead"
    assert hours / 3 < timing(pair).lead_hours()[0] < hours * 3


def test_a_few_quick_accounts_are_not_a_lead_of_their_group(news):
    pair = news(stories=6000)
    quick = replace(pair, time=pair.time - 3 * HOUR * np.isin(pair.account, range(100, 104)))
    assert timing(quick).pattern() == "together"


def test_a_post_does_not_lead_its_own_retweets(news):
    rng, posts = np.random.default_rng(0), news(effect_share=1)
    posts = replace(posts, story=posts.position.astype(np.int32))
    delay = rng.integers(1, 3 * HOUR, len(posts))
    retweets = replace(posts.swapped(), time=posts.time + delay, echo_delay=delay)
    stories = timing(posts.joined(retweets)).tests[1].plain.pooled
    assert stories.total[2:] == pytest.approx(0, abs=1e-9)
    unmarked = replace(retweets, echo_delay=0 * delay)
    assert timing(posts.joined(unmarked)).tests[1].is_earlier


def test_answers_of_the_stated_size_are_found_and_a_fifth_as_many_are_not(news):
    found = []
    for seed in range(10):
        pair, rng = news(seed, stories=700), np.random.default_rng(seed)
        size = controls.planted_answers(timing(pair).tests[0], 0.2, 4, rng).size
        planted = (controls.with_answers(pair, size * part, 12 * HOUR, rng) for part in (1, 0.2))
        found.append([timing(each).tests[0].is_ahead for each in planted])
    at_size, at_a_fifth = np.mean(found, axis=0)
    assert at_size >= 0.8
    assert at_a_fifth <= 0.4


def test_posts_dated_by_the_day_get_answers_dated_by_the_day(news):
    pair = replace(news(), time=news().time // DAY * DAY)
    planted = controls.with_answers(pair, 0.5, HOUR, np.random.default_rng(0))
    assert not (planted.time % DAY).any()


def test_random_splits_deal_whole_accounts_at_the_true_size(news):
    pair = news(effect_share=0.2)
    for split in controls.random_splits(pair, 3, np.random.default_rng(0)):
        assert not set(split.account[split.is_effect]) & set(split.account[~split.is_effect])
        assert split.sizes[1] == pytest.approx(pair.sizes[1], rel=0.03)
        assert (split.is_effect != pair.is_effect).any()


def test_the_weightiest_episodes_are_those_with_the_lead(news):
    pair = news()
    pair = replace(pair, time=pair.time + 6 * HOUR * (pair.is_effect & (pair.topic < 5)))
    for episode in episodes(timing(pair).tests[0].plain):
        cause, effect = episode["cause_position"], episode["effect_position"]
        assert (pair.is_effect[cause], pair.is_effect[effect]) == (False, True)
        assert pair.story[cause] == pair.story[effect]
        assert (
            (pair.time[cause] < pair.time[effect]) == episode["is_for"] == (pair.topic[cause] < 5)
        )


def test_a_sample_keeps_whole_stories_and_first_those_with_both_series(news):
    pair = news(effect_share=0.05)
    sample = pair.sampled(2000, REACH, np.random.default_rng(0))
    assert len(sample) == 2000
    assert set(np.bincount(sample.story)) == {0, 8}
    assert set(sample.story) == set(sample.story[sample.is_effect])
