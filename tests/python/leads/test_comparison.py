from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm

from content_market.leads.comparison import Comparison
from content_market.leads.lags import CURVE_EDGES, lag_curve
from content_market.leads.lead import Timing
from content_market.leads.order import Order
from content_market.leads.pair import DAY, HOUR, Pair

REACH = 2.0 * DAY


@st.composite
def pairs(draw):
    """Small, with ties in time, echoes, and sometimes one account, topic or moment."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    posts = draw(st.integers(2, 60))
    tick, ticks = draw(st.sampled_from([(1, 1), (60, 500), (HOUR, 100), (DAY, 5), (1, 10**8)]))
    topic = rng.integers(draw(st.integers(1, 3)), size=posts, dtype=np.int32)
    stories = draw(st.integers(1, 3))
    is_effect = rng.permutation(np.arange(posts) < draw(st.integers(1, posts - 1)))
    return Pair(
        time=tick * rng.integers(ticks, size=posts),
        is_effect=is_effect,
        account=rng.integers(draw(st.integers(1, 9)), size=posts, dtype=np.int32),
        topic=topic,
        story=topic * stories + rng.integers(stories, size=posts, dtype=np.int32),
        echo_delay=tick * rng.integers(draw(st.integers(1, 4)), size=posts) * ~is_effect,
        position=np.arange(posts),
    )


@given(pairs(), st.sampled_from([0, HOUR]))
def test_the_surplus_is_the_sum_over_all_pairs_of_posts(pair, blind):
    comparison, surplus, total = Comparison(pair, REACH, blind), [], []
    wait = pair.origin_time - pair.time[:, None] - blind
    for cells, windows, weights in comparison.levels:
        both = np.outer(weights.earlier, weights.later) * (cells == cells[:, None]) * (wait > 0)
        sign = pair.is_effect * 1.0 - pair.is_effect[:, None]
        for window in REACH / 4 ** np.arange(windows):
            faded = both * np.exp(-wait.clip(min=0) / window)
            surplus.append((faded * sign).sum())
            total.append((faded * np.abs(sign)).sum())
    assert comparison.pooled.surplus == pytest.approx(surplus, abs=1e-9)
    assert comparison.pooled.total == pytest.approx(total, abs=1e-9)


@given(pairs())
def test_swapping_the_series_turns_the_surplus_round(pair):
    swapped, anew = (
        Comparison(pair, REACH).swapped().pooled,
        Comparison(pair.swapped(), REACH).pooled,
    )
    assert anew.surplus == pytest.approx(-Comparison(pair, REACH).pooled.surplus, abs=1e-9)
    assert swapped.error == pytest.approx(anew.error, abs=1e-6)


@settings(max_examples=60)
@given(pairs())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_posts_give_a_pattern_a_p_value_and_an_interval(pair):
    timing = Timing(pair, REACH, 0.05)
    opposite = {"ahead": "behind", "behind": "ahead"}
    assert timing.pattern(1) == opposite.get(timing.pattern(), timing.pattern())
    for order in (timing.tests[0].order, *timing.tests[0].by_topic()):
        estimate, low, high = order.interval(0.05)
        assert 0 < order.p_value <= 1
        assert -1 <= low <= estimate <= high < np.inf
        assert low <= 0 or order.p_value < 0.025


@given(pairs())
def test_the_curve_counts_each_pair_of_posts_at_its_lag(pair):
    wait = pair.origin_time - pair.time[:, None]
    weight = (pair.story == pair.story[:, None]) / np.bincount(pair.story)[pair.story]
    lag = np.searchsorted((CURVE_EDGES * REACH).astype(int), wait)
    follows = np.outer(~pair.is_effect, pair.is_effect)
    before, after = (
        [weight[way & (lag == place)].sum() for place in range(1, len(CURVE_EDGES))]
        for way in (follows.T, follows)
    )
    observed = lag_curve(Comparison(pair, REACH)).observed.sum(axis=(0, 1))
    assert observed == pytest.approx([*before[::-1], *after])


def test_series_that_meet_only_by_chance_have_a_flat_curve_and_are_not_together(news):
    pair = news(rhythm=0.9, stories=6000)
    pair = replace(pair, story=np.random.default_rng(0).permutation(pair.story) % 50)
    timing = Timing(pair, REACH, 0.05)
    assert timing.curve.excess([0, 1], 0.05)[0] == pytest.approx(0, abs=0.08)
    assert timing.pattern() == "unclear"


def test_a_series_that_lingers_is_later_in_the_fall_and_not_in_the_rise(news):
    pair = news(stories=4000)
    tails = pair.take(pair.is_effect & (pair.position % 2 == 0))
    lingering = pair.joined(replace(tails, time=tails.time + 20 * HOUR))
    curve = lag_curve(Comparison(lingering, REACH))
    rise, fall = (curve.observed[:, phase].sum(axis=0) for phase in (0, 1))
    assert rise[9:].sum() / rise[:9].sum() < 1.2
    assert fall[9:].sum() / fall[:9].sum() > 1.5


def test_the_price_of_several_views_is_close_to_a_simulation():
    rng = np.random.default_rng(0)
    units = rng.standard_normal((5000, 12))
    units = np.stack([units[:, first : first + 6].sum(axis=1) for first in range(7)], axis=1)
    order = Order.of(units, np.ones(7), np.ones(7))
    z = rng.multivariate_normal(np.zeros(7), np.corrcoef(units.T), 200_000)
    assert 0.04 < np.mean(z.max(axis=1) > order.critical_z(0.05)) <= 0.05


def test_one_view_is_a_plain_z_test_of_a_ratio():
    # Nine units of 1: the error is 3. Of 45 pairs, 27 have the cause first and 18 the effect.
    order = Order.of(np.ones((9, 1)), np.array([45.0]), np.ones(1))
    assert order.p_value == pytest.approx(norm.sf(3))
    assert order.interval(0.05)[0] == pytest.approx(27 / 18 - 1)
