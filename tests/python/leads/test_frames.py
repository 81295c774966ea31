"""Counts and shares, as the pair of series that the test compares."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import lfilter

from content_market.leads import frames
from content_market.leads.controls import planted_answers, random_splits, with_answers
from content_market.leads.frames import Tallies
from content_market.leads.lead import Timing
from content_market.leads.pair import DAY, HOUR


@pytest.fixture(autouse=True)
def fewer_posts(monkeypatch):
    monkeypatch.setattr(frames, "MOST_POSTS", 20_000)


def as_rows(cause, effect, step=DAY):
    topic, period = (index.ravel() for index in np.indices(cause.shape))
    return pl.concat(
        pl.DataFrame({"time": period * step, "topic": topic, "amount": counts.ravel()}).select(
            pl.all(), is_effect=counts is effect
        )
        for counts in (cause, effect)
    )


def daily_counts(seed, answers=0.0, days_later=1, persistence=0.9, posts=30):
    """Shared news, and a drift of each series' own. The effect answers some of the cause."""
    rng = np.random.default_rng(seed)
    noise = rng.normal(size=(3, 20, 180))
    news, *drifts = lfilter([np.sqrt(1 - persistence**2)], [1, -persistence], noise)[..., 60:]
    cause, effect = (rng.poisson(posts * np.exp(0.8 * news + 0.5 * drift)) for drift in drifts)
    effect[:, days_later:] += rng.poisson(answers * cause[:, :-days_later])
    return as_rows(cause, effect)


def timing(rows, **options):
    tallies = Tallies.of(rows, **options)
    return Timing(tallies.pair(seed=0), tallies.usual_reach, 0.05)


def test_drifting_counts_show_a_lead_no_more_often_than_chance():
    patterns = [timing(daily_counts(seed)).pattern() for seed in range(80)]
    # Either way at 5% is 8 of 80, and over 14 has a chance of 1 in 80.
    assert patterns.count("ahead") + patterns.count("behind") <= 14


@pytest.mark.parametrize("days", [1, 3])
def test_answers_in_counts_are_found_with_their_delay(days):
    found = timing(daily_counts(0, answers=0.5, days_later=days, persistence=0.7))
    hours, low, high = found.lead_hours()
    assert (found.pattern(), hours) == ("ahead", 24 * days)
    assert low < hours < high


def test_larger_counts_are_no_more_evidence():
    rows = daily_counts(1, answers=0.1, persistence=0.5)
    z = [
        timing(rows.with_columns(pl.col("amount") * factor)).tests[0].order.z.max()
        for factor in (1, 10**6)
    ]
    assert z[1] == pytest.approx(z[0], abs=0.05)


def test_planted_answers_are_dated_no_more_finely_than_the_counts():
    pair = Tallies.of(as_rows(np.full((2, 10), 900), np.full((2, 10), 900))).pair(seed=0)
    planted = with_answers(pair, 0.5, HOUR, np.random.default_rng(0))
    assert len(planted) > len(pair)
    assert not (planted.time % DAY).any()


def test_answers_of_the_stated_size_are_found_in_new_counts():
    test = timing(daily_counts(0, persistence=0.7)).tests[0]
    size = planted_answers(test, 0.2, 4, np.random.default_rng(0)).size
    # One in six answers of 4 hours falls on the next day, and three in four keep their topic.
    seen = size * 0.75 / 6
    found = [timing(daily_counts(seed, seen, persistence=0.7)).pattern() for seed in range(1, 21)]
    assert found.count("ahead") >= 14


def test_a_series_dated_by_the_day_does_not_lead_the_same_posts_dated_by_the_second():
    rng = np.random.default_rng(0)
    posts = pl.DataFrame({"time": rng.integers(40 * DAY, size=2000), "topic": np.arange(2000) % 5})
    by_day = posts.with_columns(pl.col("time") // DAY * DAY, is_effect=False)
    tallies = Tallies.of(pl.concat([by_day, posts.with_columns(is_effect=True)]))
    cause, effect = tallies.rows.partition_by("is_effect", include_key=False)
    assert tallies.step == DAY
    assert cause.equals(effect)


def test_months_are_steps_of_one_length_over_the_span_that_both_cover():
    months = np.arange("2020-01", "2021-07", dtype="datetime64[M]").astype("datetime64[s]")
    ends = months[3:] - 1
    rows = pl.DataFrame({"time": np.append(months[:12], np.append(ends, ends - 7)).astype(int)})
    tallies = Tallies.of(rows.with_columns(is_effect=pl.int_range(pl.len()) >= 12, topic=0))
    # March to December, each with its own row and the two posts of its last seconds.
    assert tallies.rows.group_by("time").len()["len"].to_list() == [3] * 10
    assert set(np.diff(tallies.rows["time"].unique().sort())) == {tallies.step}


def test_without_users_there_are_no_accounts_to_split():
    pair = Tallies.of(daily_counts(0)).pair(seed=0)
    assert not list(random_splits(pair, 5, np.random.default_rng(0)))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 2**16), st.floats(1e-6, 1e6))
def test_shares_keep_their_proportions_whatever_their_scale_or_order(seed, scale):
    cause, effect = np.random.default_rng(seed).exponential(size=(2, 3, 8))
    rows = as_rows(cause, effect * scale).sample(fraction=1, shuffle=True, seed=seed)
    pair = Tallies.of(rows, is_relative=True).pair(seed)
    cells = np.ravel_multi_index((pair.is_effect, pair.topic, pair.time // DAY), (2, 3, 8))
    expected = np.ravel([each / each.sum() * frames.MOST_POSTS / 2 for each in (cause, effect)])
    assert np.abs(np.bincount(cells, minlength=48) - expected).max() < 1
