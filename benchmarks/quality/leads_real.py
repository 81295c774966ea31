"""Leads planted in real posts: `python -m benchmarks.quality.leads_real OUTPUT`, on any build."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from benchmarks.quality.leads_community import Community
from benchmarks.quality.leads_frames import lead_between

from content_market.leads.controls import planted_answers
from content_market.leads.findings import PLANTINGS
from content_market.leads.lead import Timing
from content_market.leads.series import Contest, Series

LEVEL = 0.05
A, B = Series("A", "supply"), Series("B", "supply")
H1 = Series("periphery", "demand"), Series("core", "supply")
H2 = Series("core", "demand"), Series("periphery", "supply")
EAST = [
    "CT",
    "DE",
    "FL",
    "GA",
    "MA",
    "MD",
    "ME",
    "NC",
    "NH",
    "NJ",
    "NY",
    "PA",
    "RI",
    "SC",
    "VA",
    "VT",
]
WEST = ["CA", "OR", "WA"]

Rng = np.random.Generator
Treatment = Callable[[Community, Rng], Contest]


@dataclass(frozen=True)
class Run:
    pattern: str
    lead_hours: float
    # Of the larger half of the topics, the share with p, and with q, below the level.
    topics: tuple[float, float]


def thirds(community: Community, rng: Rng) -> Community:
    return community.grouped(pl.Series(rng.choice(["A", "B", "C"], len(community.users))))


def roles(community: Community) -> Community:
    return community.grouped(
        community.users["is_core"].replace_strict({True: "core", False: "periphery"})
    )


def late(group: str, hours: float, community: Community, rng: Rng) -> Contest:
    return thirds(community, rng).moved(group, hours).contest(A, B)


def coasts(community: Community, rng: Rng) -> Contest:
    """Four fifths of each coast, so that the runs differ."""
    names = dict.fromkeys(EAST, "A") | dict.fromkeys(WEST, "B")
    coast = community.users["state"].replace_strict(names, default="C").fill_null("C")
    groups = np.where(rng.random(len(coast)) < 0.8, coast.to_numpy(), "C")
    return community.grouped(pl.Series(groups.tolist())).contest(A, B)


def answered(
    series: tuple[Series, Series], share: float | None, hours: float, community: Community, rng: Rng
) -> Contest:
    """With no `share`, at the size that a build of these posts says it would find."""
    grouped = thirds(community, rng) if series == (A, B) else roles(community)
    if share is None:
        pair = grouped.contest(*series).pair()
        test = Timing(pair, community.reach, LEVEL).tests[0]
        share = planted_answers(test, 0.2 * min(pair.sizes) / pair.sizes[0], PLANTINGS, rng).size
    answers = grouped.answers_to(*series, share or 0, hours, rng)
    return grouped.with_posts(answers).contest(*series)


def mutual(share: float, hours: float, community: Community, rng: Rng) -> Contest:
    grouped = thirds(community, rng)
    answers = [grouped.answers_to(*way, share, hours, rng) for way in ((A, B), (B, A))]
    return grouped.with_posts(*answers).contest(A, B)


def treatments(community: Community) -> Iterator[tuple[str, Treatment]]:
    yield "nothing", partial(late, "B", 0)
    yield "B is 24 hours late", partial(late, "B", 24)
    yield "B is 3 hours late", partial(late, "B", 3)
    if "state" in community.users:
        yield "A and B are the east and west coasts", coasts
    for share, hours in [(0.1, 1), (0.1, 12), (0.03, 1)]:
        yield (
            f"B answers {share:.0%} of A's posts after {hours} h",
            partial(answered, (A, B), share, hours),
        )
    for hours in (1, 12):
        yield f"A and B each answer 20% of the other's after {hours} h", partial(mutual, 0.2, hours)
    yield "only C is 24 hours late", partial(late, "C", 24)
    for hours in (2, 18):
        name = f"H1: the core answers 1% of the others' retweets after {hours} h"
        yield name, partial(answered, H1, 0.01, hours)
    for hours in (1, 12):
        name = f"H2: producers answer each of the core's retweets after {hours} h"
        yield name, partial(answered, H2, 1.0, hours)
    for name, series in {"A to B": (A, B), "H1": H1, "H2": H2}.items():
        for hours in (1, 12):
            yield (
                f"{name}: answers of the stated size after {hours} h",
                partial(answered, series, None, hours),
            )


def run(community: Community, treatment: Treatment, row: int, seed: int) -> Run:
    contest = treatment(community, np.random.default_rng([row, seed]))
    lead = lead_between(contest.posts.collect(), contest.cause, contest.effect, community.reach)
    topics = lead.topics.drop_nulls("p_value").sort("topic_id")
    p_values = topics["p_value"].to_numpy()
    sizes = np.bincount(contest.pair().topic)[topics["topic_id"]]
    large = np.argsort(-sizes)[: len(sizes) // 2]
    by_p, by_q = (np.mean(v[large] < LEVEL) for v in (p_values, topics["q_value"].to_numpy()))
    return Run(lead.pattern, lead.lead_hours or np.nan, (float(by_p), float(by_q)))


def cells(runs: list[Run]) -> list[str]:
    patterns = Counter(run.pattern for run in runs)
    shares = [
        patterns[name] / len(runs) for name in ("ahead", "behind", "together", "routine", "unclear")
    ]
    usual = patterns.most_common(1)[0][0]
    hours = [run.lead_hours for run in runs if run.pattern == usual]
    spread = "{1:.3g} ({0:.3g} to {2:.3g})".format(*np.quantile(hours, [0.05, 0.5, 0.95]))
    topics = " / ".join(
        f"{100 * share:.0f}" for share in np.mean([run.topics for run in runs], axis=0)
    )
    return [
        *(f"{100 * share:.3g}" for share in shares),
        "" if np.isnan(hours).any() else spread,
        topics,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the output folder of a finished build")
    parser.add_argument("--weeks", type=int, help="use only the first so many")
    parser.add_argument("--runs", type=int, default=40, help="a row; five times that with no lead")
    parser.add_argument("--seed", type=int, default=0, help="of the stories")
    parser.add_argument("--only", default="", help="rows whose names hold this")
    arguments = parser.parse_args()
    community = Community.read(arguments.output, arguments.weeks, arguments.seed)
    print(
        "| done to the posts | `ahead` | `behind` | `together` | `routine` | `unclear` "
        "| `lead_hours` | large topics, p / q |"
    )
    print("|---|--:|--:|--:|--:|--:|---|---|")
    with ThreadPoolExecutor(2) as pool:
        for row, (name, treatment) in enumerate(treatments(community)):
            if arguments.only in name:
                seeds = range(arguments.runs * (5 if name.startswith(("nothing", "only C")) else 1))
                runs = list(pool.map(partial(run, community, treatment, row), seeds))
                print(f"| {' | '.join([name, *cells(runs)])} |", flush=True)


if __name__ == "__main__":
    main()
