"""The test of a lead beside its peers: `python -m benchmarks.quality.leads_peers OUTPUT`.

The peers' settings were the best of a grid on the first four weeks of Congress, so only later
weeks are used here. Each peer is told the answers' delay, and its threshold is set with hindsight.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from benchmarks.quality.leads_community import Community
from benchmarks.quality.leads_real import LEVEL, A, B, thirds
from statsmodels.tsa.stattools import grangercausalitytests
from tigramite.data_processing import DataFrame
from tigramite.independence_tests.parcorr import ParCorr
from tigramite.pcmci import PCMCI

from content_market.leads.impulse import PanelVar
from content_market.leads.pair import DAY, HOUR
from content_market.leads.series import Series

# By the answers' mean delay in hours: the peers' bucket in hours, and their lags.
SETTINGS = {1: (1, 1), 12: (6, 4)}
SIZES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32)
NEWS, POWER, TUNED_WEEKS = 0.1, 0.8, 4
OURS = "`cm.lead_test`"

# By the name of a statistic: its value, and whether the test fires as it comes.
Outcomes = dict[str, tuple[float, bool]]


def attention(posts: pl.DataFrame, cell: str, hours: int) -> np.ndarray:
    """(cell, bucket, series), less what the cell's size and the bucket's would give."""
    cells = posts[cell].rank("dense").to_numpy().astype(int) - 1
    time = posts["time"].to_numpy()
    places = cells, (time - time.min()) // (hours * HOUR), (posts["group"] == "B").to_numpy() * 1
    counts = np.zeros([each.max() + 1 for each in places])
    np.add.at(counts, places, 1)
    values = np.minimum(counts, 1) if cell == "story" else np.sqrt(counts)
    sizes = values.mean(axis=1, keepdims=True)
    return values - sizes * values.mean(axis=0) / sizes.mean(axis=0)


def ours(community: Community, hours: int) -> Outcomes:
    is_ahead = community.lead(A, B).pattern == "ahead"
    return {OURS: (float(is_ahead), is_ahead)}


def granger(posts: pl.DataFrame, hours: int) -> Outcomes:
    width, lags = SETTINGS[hours]
    topics = [each for each in attention(posts, "topic", width) if each.std(axis=0).all()]
    tests = [grangercausalitytests(each[:, ::-1], [lags])[lags][0]["ssr_ftest"] for each in topics]
    fires = min(test[1] for test in tests) < LEVEL / len(tests)
    return {"Granger test in each topic": (sum(test[0] for test in tests), fires)}


def var(posts: pl.DataFrame, hours: int) -> Outcomes:
    """One VAR over all stories, by statsmodels' OLS, with Granger's F-test."""
    width, lags = SETTINGS[hours]
    fits = PanelVar(attention(posts, "story", width).transpose(2, 0, 1), lags).fits
    forward, backward = (fits[1 - side].f_test(np.eye(2 * lags)[side::2]) for side in (0, 1))
    net, fires = forward.fvalue**0.5 - backward.fvalue**0.5, forward.pvalue < LEVEL
    return {
        "VAR and Granger test on stories": (forward.fvalue, fires),
        "The same, less the reverse": (net, fires and net > 0),
    }


def pcmci(posts: pl.DataFrame, hours: int) -> Outcomes:
    """With the stories end to end."""
    width, lags = SETTINGS[hours]
    data = DataFrame(attention(posts, "story", width).reshape(-1, 2))
    found = PCMCI(data, ParCorr()).run_pcmci(tau_min=1, tau_max=lags, pc_alpha=0.2)
    forward, backward = (found["val_matrix"][*way, 1:].sum() for way in ((0, 1), (1, 0)))
    fires = found["p_matrix"][0, 1, 1:].min() < LEVEL / lags
    return {
        "PCMCI on stories": (forward, fires),
        "PCMCI, less the reverse": (forward - backward, fires and forward > backward),
    }


class Trials:
    """Runs every test on the same treated posts, and keeps the CPU time of each."""

    def __init__(self, community: Community, hours: int) -> None:
        self.community, self.hours = community, hours
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def of(
        self, ways: list[tuple[Series, Series]], share: float, runs: int
    ) -> dict[str, np.ndarray]:
        """(run, 2) for each statistic, where each of `ways` is answered in this `share`."""
        outcomes = defaultdict(list)
        for run in range(runs):
            rng = np.random.default_rng([self.hours, len(ways), round(1000 * share), run])
            grouped = thirds(self.community, rng)
            answers = [grouped.answers_to(*way, share, self.hours, rng) for way in ways]
            for name, outcome in self._outcomes(grouped.with_posts(*answers), run):
                outcomes[name].append(outcome)
        return {name: np.array(values) for name, values in outcomes.items()}

    def _outcomes(self, community: Community, run: int) -> Iterator[tuple[str, tuple[float, bool]]]:
        posts = community.posts.filter(A.holds | B.holds)
        tests: list[Callable[..., Outcomes]] = [ours, granger, var, pcmci]
        # PCMCI takes longest, so it has every other run, and only the wider buckets.
        for test in tests[: 3 if run % 2 or SETTINGS[self.hours][0] == 1 else 4]:
            started = time.process_time()
            outcomes = test(community if test is ours else posts, self.hours)
            for name in outcomes:
                self.seconds[name].append(time.process_time() - started)
            yield from outcomes.items()


def needed(found: list[float]) -> str:
    """The share of answers that is found `POWER` of the time, between the sizes that were tried."""
    last_miss = max((place for place, rate in enumerate(found) if rate < POWER), default=None)
    if last_miss is None or last_miss == len(SIZES) - 1:
        return f"under {SIZES[0]:.0%}" if last_miss is None else f"over {SIZES[-1]:.0%}"
    around = slice(last_miss, last_miss + 2)
    return f"{np.exp(np.interp(POWER, found[around], np.log(SIZES[around]))):.1%}"


def rows(community: Community, hours: int, runs: int) -> Iterator[list[str]]:
    trials, others = Trials(community, hours), Series("C", "supply")
    splits = trials.of([], 0, 4 * runs)
    news = trials.of([(others, A), (others, B)], NEWS, 2 * runs)
    planted = [trials.of([(A, B)], size, runs) for size in SIZES]
    for name in splits:
        bars = [np.quantile(null[name][:, 0], 1 - LEVEL) for null in (splits, news)]
        loose, strict = (0.5, 0.5) if name == OURS else (bars[0], max(bars))
        sizes = [
            needed([float(np.mean(each[name][:, 0] > bar)) for each in planted])
            for bar in (loose, strict)
        ]
        rates = splits[name][:, 1].mean(), np.mean(news[name][:, 0] > loose)
        yield [
            *(f"{hours} h", name, f"{rates[0]:.0%}", sizes[0], f"{rates[1]:.0%}", sizes[1]),
            f"{np.median(trials.seconds[name]):.2f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the output folder of a finished build")
    parser.add_argument("--runs", type=int, default=8, help="of each size; more without a lead")
    parser.add_argument("--weeks", type=int, default=1, help="use so many, after the first four")
    parser.add_argument("--hours", type=int, nargs="*", choices=SETTINGS, default=SETTINGS)
    arguments = parser.parse_args()
    community = Community.read(arguments.output)
    week = (pl.col("time") - pl.col("time").min()) // (7 * DAY)
    is_later = week.is_between(TUNED_WEEKS, TUNED_WEEKS + arguments.weeks - 1)
    community = replace(community, posts=community.posts.filter(is_later))
    print(
        "| delay | test | false, as it comes | answers needed | false with more news "
        "| answers needed, held there too | CPU seconds |\n|---|---|--:|--:|--:|--:|--:|"
    )
    for hours in arguments.hours:
        for row in rows(community, hours, arguments.runs):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
