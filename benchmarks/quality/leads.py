"""The simulation tables of docs/methods.md: `python -m benchmarks.quality.leads`."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

import numpy as np
import polars as pl
from benchmarks.quality.leads_frames import lead_between

from content_market.leads.pair import HOUR
from content_market.leads.series import Contest, Series
from content_market.simulation import Lead, World, h1, h2, simulate
from content_market.simulation.posts import FIRST_USER

Names = tuple[str, str]

SERIES = {
    "core_supply": Series("core", "supply"),
    "producer_supply": Series("periphery", "supply"),
    "core_demand": Series("core", "demand"),
    "consumer_demand": Series("periphery", "demand"),
}
H1, H2 = ("consumer_demand", "core_supply"), ("core_demand", "producer_supply")
PAIRS = list(permutations(SERIES, 2))
BUCKET, LAGS, LEVEL = 6 * HOUR, 8, 0.05

WORLD = World(steps_per_day=12)
QUIET = replace(WORLD, news_per_day=0)
SPARSE = replace(WORLD, supply=(0.5, 2), outside_retweets=(0.3, 1.5))
BUSY = replace(WORLD, supply=(40, 160), outside_retweets=(20, 100))
NO_INFLUENCE = {
    "shared rhythm": QUIET,
    "shared news": WORLD,
    "news moves the H1 pair most": replace(WORLD, news_response=(1.4, 0.7, 0.7, 1.3)),
    "news moves the H2 pair most": replace(WORLD, news_response=(0.6, 1.3, 1.4, 0.8)),
    "the core follows its own last day": replace(QUIET, habit=0.6),
    "the core's interests drift": replace(QUIET, drift=(0.6, 0)),
    "both groups' interests drift, with news": replace(WORLD, drift=(0.5, 0.5), drift_days=7),
}
ROUGH = {
    "topics are born and die": replace(WORLD, mortal_topics=0.7),
    "accounts join and leave": replace(WORLD, churn=0.7),
    "a tenth of the days are missing": replace(WORLD, missing_days=18),
    "one hyperactive account": replace(WORLD, hyperactive=1),
    "the core is 8 hours ahead": replace(WORLD, core_hours_ahead=8),
    "all five at once": replace(
        WORLD, mortal_topics=0.7, churn=0.7, missing_days=18, hyperactive=1, core_hours_ahead=8
    ),
    "60 days, a quarter of the posts": replace(SPARSE, days=60),
    "producer supply leads core supply": replace(
        WORLD, leads=(Lead("producer_supply", "core_supply", tuple(range(20)), 0.6),)
    ),
}
HARD = {
    "news reaches the core 6 hours late": replace(WORLD, core_news_delay_hours=6),
    "20 times the posts, news moves the H2 pair most": replace(
        BUSY, news_response=(0.6, 1.3, 1.4, 0.8), whims=(0, 0, 0, 0)
    ),
    "nobody retweets outsiders": replace(
        WORLD, outside_retweets=(0, 0), retweets_of_core=(0.4, 2), retweets_of_periphery=(0.2, 0.7)
    ),
}
MODEST = {
    "shared news": (WORLD, 0.35),
    "a quarter of the posts": (SPARSE, 0.7),
    "drifting interests": (replace(WORLD, drift=(0.5, 0.3)), 0.35),
    "the lead lasts two days": (replace(WORLD, lead_hours=48), 0.5),
}
STRONG = {H1: 0.63, H2: 0.385}
# Retweets trail the posts that they pass on, so supply truly leads demand in every world.
NULL_PAIRS = [
    pair
    for pair in PAIRS
    if (SERIES[pair[0]].measure, SERIES[pair[1]].measure) != ("supply", "demand")
]


@dataclass(frozen=True)
class Trial:
    """One pair in one community. P-values are by topic, NaN where none was tested."""

    pattern: str
    p_values: np.ndarray
    textbook: np.ndarray


def simulated_posts(world: World, seed: int) -> pl.DataFrame:
    """A community's posts with the columns that a `Contest` reads."""

    def group(user: str) -> pl.Expr:
        number = pl.col(user).cast(pl.Int64) - FIRST_USER
        is_member = number < world.core + world.periphery
        return (
            pl.when(number < world.core)
            .then(pl.lit("core"))
            .when(is_member)
            .then(pl.lit("periphery"))
        )

    posts = simulate(world, seed).posts.filter(pl.col("reply_id").is_null())
    posts = posts.with_columns(time=(pl.col("created_at") - world.start).dt.total_seconds())
    parents = posts.select(retweet_id="id", parent_time="time")
    return posts.join(parents, on="retweet_id", how="left", maintain_order="left").select(
        "time",
        "topic",
        story="topic",
        position=pl.int_range(pl.len()),
        bucket=pl.col("time") // BUCKET,
        account=(pl.col("user_id").cast(pl.Int32) - FIRST_USER),
        group=group("user_id"),
        parent_group=group("retweet_user_id"),
        is_supply=pl.col("retweet_user_id").is_null(),
        is_demand=pl.col("retweet_user_id").is_not_null(),
        is_observed=True,
        echo_delay=pl.col("time") - pl.col("parent_time"),
    )


def contest(posts: pl.DataFrame, pair: Names) -> Contest:
    keeps_echo = set(pair) == set(H2)
    return Contest(posts.lazy(), SERIES[pair[0]], SERIES[pair[1]], keeps_echo=keeps_echo)


def run(world: World, pairs: Sequence[Names], seeds: Iterable[int]) -> dict[Names, list[Trial]]:
    with ThreadPoolExecutor(2) as pool:
        trials = list(pool.map(partial(_trials, world, pairs), seeds))
    return {pair: [each[place] for each in trials] for place, pair in enumerate(pairs)}


def _trials(world: World, pairs: Sequence[Names], seed: int) -> list[Trial]:
    posts, trials = simulated_posts(world, seed), []
    for pair in pairs:
        lead = lead_between(posts, SERIES[pair[0]], SERIES[pair[1]], LAGS * BUCKET)
        p_values = np.full((2, world.topics), np.nan)
        p_values[:, lead.topics["topic_id"]] = (
            lead.topics["p_value", "textbook_p_value"].to_numpy().T
        )
        trials.append(Trial(lead.pattern, *p_values))
    return trials


def fired(trials: list[Trial], test: str = "p_values", topics: slice = slice(None)) -> float:
    p_values = np.concatenate([getattr(trial, test)[topics] for trial in trials])
    return float(np.mean(p_values[~np.isnan(p_values)] < LEVEL))


def shows(trials: list[Trial], pattern: str = "ahead") -> float:
    return float(np.mean([trial.pattern == pattern for trial in trials]))


def percents(shares: Iterable[float]) -> str:
    return " / ".join(f"{100 * share:.0f}" for share in shares)


def null_table(worlds: dict[str, World], seeds: range) -> Iterator[list[str]]:
    yield ["world", "topics, ours", "topics, textbook", "`ahead`", "`behind`"]
    for name, world in worlds.items():
        cases = run(world, [H1, H2], seeds).values()
        rates = [percents(fired(case, test) for case in cases) for test in ("p_values", "textbook")]
        patterns = [percents(shows(case, each) for case in cases) for each in ("ahead", "behind")]
        yield [name, *rates, *patterns]


def rough_table(seeds: range) -> Iterator[list[str]]:
    yield ["world", "topics, mean / worst", "`ahead`, mean / worst", "the worst pair"]
    for name, world in ROUGH.items():
        planted = [(lead.cause, lead.effect) for lead in world.leads]
        trials = run(world, [pair for pair in NULL_PAIRS if pair not in planted], seeds)
        rates = [[rate(case) for case in trials.values()] for rate in (fired, shows)]
        worst = " → ".join(list(trials)[np.argmax(rates[1])]).replace("_", " ")
        yield [name, *(percents([sum(each) / len(each), max(each)]) for each in rates), worst]


def planted_table(seeds: range) -> Iterator[list[str]]:
    yield ["world", "topics found", "`ahead`"]
    halves = {H1: slice(20), H2: slice(20, 40)}
    for name, (world, strength) in MODEST.items():
        world = replace(world, leads=(h1(range(20), strength), h2(range(20, 40), strength)))
        trials = run(world, [H1, H2], seeds)
        found = percents(fired(trials[pair], topics=half) for pair, half in halves.items())
        yield [
            f"modest, in half of the topics: {name}",
            found,
            percents(map(shows, trials.values())),
        ]
    cases = [
        run(replace(WORLD, leads=(Lead(*pair, tuple(range(10)), strength),)), [pair], seeds)[pair]
        for pair, strength in STRONG.items()
    ]
    found = percents(fired(case, topics=slice(10)) for case in cases)
    yield ["strong, in a quarter of the topics", found, percents(map(shows, cases))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help="null, rough, hard or planted")
    parser.add_argument("--communities", type=int, default=100)
    arguments = parser.parse_args()
    # The test was designed on seeds below these.
    seeds = range(1000, 1000 + arguments.communities)
    tables = {
        "null": null_table(NO_INFLUENCE, seeds),
        "rough": rough_table(seeds[::2]),
        "hard": null_table(HARD, seeds[::4]),
        "planted": planted_table(seeds[::2]),
    }
    for name in arguments.tables or tables:
        header = next(tables[name])
        print(f"\n{name}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
        for row in tables[name]:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
