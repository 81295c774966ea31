"""How often the test goes wrong with an outside series, as a control and as the cause.

python -m benchmarks.quality.outside [RUNS] [FIRST_SEED]
"""

import sys
from dataclasses import replace

import numpy as np

from content_market.leads.conditions import Conditions
from content_market.leads.lead import LeadTest
from content_market.leads.outside import Outside
from content_market.leads.pair import DAY, HOUR, Pair
from content_market.simulation import World
from content_market.simulation.counts import simulate_counts
from content_market.simulation.world import Lead

REACH, LEVEL = 2 * DAY, 0.05
LATE = World(days=91, topics=20, supply=(8, 8), news_per_day=0.15, core_news_delay_hours=6)
PLANTED = (Lead("producer_supply", "core_supply", tuple(range(LATE.topics)), 0.3),)
WORLDS = {
    "6 hours late": LATE,
    "24 hours late": replace(LATE, core_news_delay_hours=24),
    "6 hours late, unevenly": replace(
        LATE, news_response=(1.3, 0.8, 1, 1), news_response_spread=0.2
    ),
    "6 hours late, and a planted lead": replace(LATE, leads=PLANTED),
}


def posts_and_news(world: World, seed: int) -> tuple[Pair, np.ndarray]:
    """The periphery's supply as the cause, the core's as the effect, and (topic, hour) of news."""
    counts, rng = simulate_counts(world, seed), np.random.default_rng([seed, 2])
    cells = np.nonzero(counts.supply)
    group, hour, topic = (each.repeat(counts.supply[cells]) for each in cells)
    posts = Pair(
        time=hour * HOUR + rng.integers(HOUR, size=len(hour)),
        is_effect=group == 0,
        account=(rng.integers(50, size=len(hour)) + 50 * group).astype(np.int32),
        topic=topic.astype(np.int32),
        story=topic.astype(np.int32),
        echo_delay=np.zeros(len(hour), np.int64),
        position=np.arange(len(hour)),
    )
    return posts, 1 + counts.news.T


def records(news: np.ndarray, seed: int) -> dict[str, Outside]:
    """The news as a researcher may have it."""
    daily = news.reshape(len(news), -1, 24).sum(axis=2)
    articles = np.random.default_rng([seed, 3]).poisson(2 * news) * 1.0
    return {
        "exact, by the hour": Outside(0, HOUR, news, True),
        "2 articles an hour": Outside(0, HOUR, articles, True),
        "exact, by the day": Outside(0, DAY, daily, True),
    }


def is_ahead(posts: Pair, *, cause: Outside | None = None, held: Outside | None = None) -> bool:
    is_seen = np.ones(cause.values.shape[1] if cause else 0, bool)
    conditions = Conditions(cause, False, is_seen, {"news": held} if held else {}, REACH)
    covered = conditions.covered(posts.take(posts.is_effect) if cause else posts)
    return LeadTest.of(conditions.pair(covered, 0), conditions.reach, LEVEL).is_ahead


def as_control(world: World, seed: int) -> dict[str, bool]:
    posts, news = posts_and_news(world, seed)
    held = {"no control": None, **records(news, seed)}
    return {name: is_ahead(posts, held=series) for name, series in held.items()}


def as_cause(world: World, seed: int) -> dict[str, bool]:
    """The last series has no topic, and is set against the posts of the one that it is about."""
    posts, news = posts_and_news(world, seed)
    found = {name: is_ahead(posts, cause=each) for name, each in records(news, seed).items()}
    growing = news[:1] * np.geomspace(1, 20, news.shape[1])
    alone = is_ahead(posts.take(posts.topic == 0), cause=Outside(0, HOUR, growing, False))
    return found | {"one topic, growing 20-fold": alone}


def main(runs: int = 100, first_seed: int = 1000) -> None:
    on_time = {
        "on time": replace(LATE, core_news_delay_hours=0),
        "ignored": replace(LATE, news_response=(0, 0, 0, 0), drift=(0.5, 0.5)),
    }
    causes = on_time | {name: WORLDS[name] for name in ("6 hours late", "24 hours late")}
    for use, worlds in ((as_control, WORLDS), (as_cause, causes)):
        for name, world in worlds.items():
            found = [use(world, first_seed + run) for run in range(runs)]
            rates = {key: f"{np.mean([run[key] for run in found]):.0%}" for key in found[0]}
            print(use.__name__, name, rates, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
