"""Controls: the test of a lead, run on a pair's own posts after giving them a known truth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from content_market.leads.lead import LeadTest
from content_market.leads.pair import DAY, HOUR, Pair

POWER = 0.8
# The mean delays of quick and of slow answers, as parts of the reach: of two days, 1 and 12 hours.
DELAYS = (1 / 48, 1 / 4)
# How often a real post keeps its story, and its topic, once it has lost a third of its words.
_KEEPS_STORY, _KEEPS_TOPIC = 0.5, 0.75
_FEWEST_ANSWERS = 30
# More answers than this many times the pair's posts would be another community.
_MOST_ANSWERS = 2
_ENLARGEMENTS = (1, 1.4, 2, 3, 5)


@dataclass(frozen=True)
class Planted:
    """Answers for each post of the cause, or None if no number would do, and the runs at that."""

    size: float | None
    runs: int = 0
    found: int = 0


def random_splits(pair: Pair, runs: int, rng: np.random.Generator) -> Iterator[Pair]:
    """The same posts, with whole accounts dealt to two series of about the true sizes."""
    posts = np.bincount(pair.account)
    for _ in range(runs if np.count_nonzero(posts) > 1 else 0):
        yield replace(pair, is_effect=dealt_accounts(pair.account, posts, pair.sizes[1], rng))


def dealt_accounts(
    account: np.ndarray, posts: np.ndarray, size: float, rng: np.random.Generator
) -> np.ndarray:
    """Whether each `account` is among some, drawn at random, whose `posts` come nearest `size`."""
    dealt = rng.permutation(np.flatnonzero(posts))
    count = np.abs(posts[dealt].cumsum()[:-1] - size).argmin() + 1
    return np.isin(account, dealt[:count], kind="table")


def moved_posts(test: LeadTest, lead_hours: float) -> tuple[float, bool]:
    """Make the effect late, past any lead of its own: by how many hours, and is that found?"""
    pair, reach = test.plain.pair, test.plain.reach
    shift = round(reach / 2 + max(-lead_hours, 0) * HOUR)
    if shift >= DAY:
        # Whole days leave the routines as they are.
        shift = round(shift / DAY) * DAY
    # An echo and its parent stay, or the one would seem to answer the other.
    is_tied = np.isin(pair.origin_time, pair.origin_time[pair.echo_delay > 0])
    # To be moved is to be late on the news, which holding the news constant would rightly hide.
    moved = replace(pair, time=pair.time + shift * (pair.is_effect & ~is_tied), adjustment=None)
    return shift / HOUR, test.without_routine(moved).pooled.p_value < test.significance


def planted_answers(test: LeadTest, size: float, runs: int, rng: np.random.Generator) -> Planted:
    """The fewest answers that would be found `POWER` of the time, whether quick or slow.

    That is worked out from what answers of this `size` add to the surplus. It is then tried in
    `runs` runs of the whole test, and enlarged until all but one find it.
    """
    pair, reach = test.plain.pair, test.plain.reach
    size = max(size, _FEWEST_ANSWERS / pair.sizes[0])
    size = max(_needed_size(test, size, delay * reach, rng) for delay in DELAYS)
    for factor in _ENLARGEMENTS:
        if size * factor * pair.sizes[0] > _MOST_ANSWERS * len(pair):
            break
        found = 0
        for run in range(runs):
            planted = with_answers(pair, size * factor, DELAYS[run % len(DELAYS)] * reach, rng)
            found += LeadTest.of(planted, reach, test.significance).is_ahead
        if found >= runs - 1:
            return Planted(size * factor, runs, found)
    return Planted(None)


def with_answers(pair: Pair, size: float, delay: float, rng: np.random.Generator) -> Pair:
    """The effect answers `size` of the cause's posts, after `delay` seconds on average."""
    causes, effects = np.flatnonzero(~pair.is_effect), np.flatnonzero(pair.is_effect)
    count = round(size * len(causes))
    parents = np.resize(rng.permutation(causes), count)
    # An answer that strays takes the subject of another post, of the same topic or of any.
    by_topic, sizes = np.argsort(pair.topic, kind="stable"), np.bincount(pair.topic)
    topic = pair.topic[parents]
    same_topic = by_topic[sizes.cumsum()[topic] - 1 - rng.integers(sizes[topic])]
    luck = rng.random(count)
    subjects = np.select(
        [luck < _KEEPS_STORY, luck < _KEEPS_TOPIC],
        [parents, same_topic],
        rng.integers(len(pair), size=count),
    )
    # Where the posts are dated by the minute or by the day, so are the answers.
    tick = max(int(np.gcd.reduce(pair.time - pair.time[0])), 1)
    waits = (rng.exponential(delay, count) / tick + rng.random(count)).astype(np.int64) * tick
    answers = replace(
        pair.take(subjects),
        time=pair.time[parents] + waits,
        is_effect=np.ones(count, bool),
        account=pair.account[rng.choice(effects, count)],
        echo_delay=np.zeros(count, np.int64),
    )
    return pair.joined(answers.take(answers.time <= pair.time.max()))


def _needed_size(test: LeadTest, size: float, delay: float, rng: np.random.Generator) -> float:
    """Answers must make up for a surplus the other way, and get no help from one their way."""
    base = test.comparisons[-1].pooled
    planted = test.without_routine(with_answers(test.plain.pair, size, delay, rng)).pooled
    gain = (planted.surplus - base.surplus) / size
    z = max(base.critical_z(test.significance), -base.z.min()) + ndtri(POWER)
    needed = z * base.error - base.surplus.clip(max=0)
    # A view to which the answers add no more than chance would says nothing about them.
    is_clear = gain * size > planted.error / 2
    sizes = needed[is_clear] / gain[is_clear]
    # However quiet the series, it takes z² like answers to stand z errors from none.
    return max(float(sizes.min(initial=np.inf)), z**2 / _KEEPS_STORY / test.plain.pair.sizes[0])
