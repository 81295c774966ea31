"""The work on one pair of series in one variant, in both directions."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy.special import bdtrc

from content_market.leads.conditions import Conditions
from content_market.leads.controls import random_splits
from content_market.leads.findings import FEWEST_POSTS, Findings, Row, assess, scores, topic_rows
from content_market.leads.lead import LeadTest, Timing
from content_market.leads.pair import MOST_POSTS, Pair
from content_market.leads.series import Contest
from content_market.leads.textbook import textbook_p_values
from content_market.leads.variants import Variants
from content_market.settings import Settings

# These families are published topic by topic, with their evidence and their controls.
IN_FULL = ("main", "comparison")
SPLITS = 20
# Random splits fail when a sound test would fire so often with less than this chance.
_SPLITS_LEVEL = 0.01


@dataclass(frozen=True)
class Inquiry:
    """`ways` has the row of `int_variant_pairs`, with its variant's columns, for one direction or
    both. `topics` has each `topic_id` and, where it shares posts with others, their `positions`.
    """

    ways: list[Row]
    variants: Variants
    topics: pl.DataFrame
    settings: Settings

    def run(self) -> list[Findings]:
        conditions, posts = self._conditions, self._contest.pair()
        covered = conditions.covered(posts)
        whole = conditions.pair(covered, self.settings.seed)
        timing, in_full = self._timing(whole), self.ways[0]["family"] in IN_FULL
        untested = {"verdict": "too_little_data", "pattern": "unclear", "topics_tested": 0}
        found = [
            assess(
                timing, way, self.settings, in_full=in_full, has_controls=self._has_controls(way)
            )
            if timing
            else Findings(dict(untested))
            for way in range(len(self.ways))
        ]
        both_ways = {
            "is_too_short": self._is_too_short,
            "inputs": self._digest(whole),
            "reach_seconds": round(self._reach),
            "outside_step_seconds": conditions.step,
            "controls": list(conditions.controls),
            "share_left_out": 1 - len(covered) / len(posts) if len(posts) else 0.0,
        }
        for way, findings in enumerate(found):
            causes, effects = whole.sizes[:: -1 if way else 1]
            findings.pair |= both_ways | {"cause_posts": causes, "effect_posts": effects}
            if conditions.outside:
                # An episode quotes a post of each side.
                findings.episodes = []
            if conditions.is_for_all_topics:
                findings.topics, findings.pair["topics_tested"] = [], 0
        if in_full:
            self._add_single_topics(found, covered)
            self._complete_topics(found)
        if in_full and timing and not conditions.outside:
            self._add_splits(found, timing.tests[0].plain.pair)
        return found

    @cached_property
    def _contest(self) -> Contest:
        return self.variants.contest(self.ways[0])

    @cached_property
    def _conditions(self) -> Conditions:
        return self.variants.conditions(self.ways[0], self.settings.controls)

    @cached_property
    def _is_observed(self) -> pl.Series:
        return self.variants.is_observed(self.ways[0]["variant"])

    @property
    def _lags(self) -> int:
        return self.ways[0]["lags"]

    @property
    def _reach(self) -> float:
        return self._conditions.reach

    @property
    def _is_too_short(self) -> bool:
        return self._is_observed.sum() * self.ways[0]["bucket_seconds"] < 1.5 * self._reach

    def _has_controls(self, way: int) -> bool:
        """A question that is asked from Python may do without them, and its reverse always does."""
        return self.ways[way].get("has_controls", True)

    def _timing(self, pair: Pair) -> Timing | None:
        pair = pair.sampled(MOST_POSTS, self._reach, np.random.default_rng(self.settings.seed))
        if self._is_too_short or min(pair.sizes) < FEWEST_POSTS:
            return None
        # A user's frame may hold counts or shares.
        pair = replace(pair, step=self.ways[0].get("period_seconds", pair.step))
        return Timing(pair, self._reach, self.settings.significance)

    def _digest(self, pair: Pair) -> str:
        """Equal for two variants in which the test is given the same to look at."""
        digest = hashlib.sha256(f"{self._reach} {pair.step} {pair.adjustment is None}".encode())
        for values in (pair.position, pair.is_effect, pair.topic, pair.echo_delay):
            digest.update(values.tobytes())
        return digest.hexdigest()

    def _overlays(self) -> Iterator[tuple[int, Contest]]:
        overlays = self.topics.drop_nulls("positions")
        for topic_id, positions in zip(overlays["topic_id"], overlays["positions"], strict=True):
            yield topic_id, self.variants.overlaid(self._contest, topic_id, positions)

    def _single_topics(self, covered: Pair) -> Iterator[tuple[int, Pair]]:
        """The topics that the pooled test does not show whole, each with the posts to test."""
        conditions, sharing = self._conditions, set(self.topics.drop_nulls("positions")["topic_id"])
        for topic_id, contest in self._overlays():
            posts = conditions.covered(contest.pair())
            is_alone = conditions.is_for_all_topics
            yield topic_id, posts.take(posts.topic == topic_id) if is_alone else posts
        if conditions.is_for_all_topics:
            for topic_id in sorted(set(self.topics["topic_id"]) - sharing):
                yield topic_id, covered.take(covered.topic == topic_id)

    def _add_single_topics(self, found: list[Findings], covered: Pair) -> None:
        pooled = set(self.topics.filter(~pl.col("is_overlay"))["topic_id"])
        for topic_id, posts in self._single_topics(covered):
            if timing := self._timing(self._conditions.pair(posts, self.settings.seed)):
                number = 0 if self._conditions.is_for_all_topics else topic_id
                for findings, test in zip(found, timing.tests, strict=False):
                    rows = topic_rows(test, with_intervals=True)
                    findings.topics = [
                        *(row for row in findings.topics if row["topic_id"] != topic_id),
                        *(
                            row | {"topic_id": topic_id}
                            for row in rows
                            if row["topic_id"] == number
                        ),
                    ]
                    tested = sum(row["topic_id"] in pooled for row in findings.topics)
                    findings.pair["topics_tested"] = tested

    def _complete_topics(self, found: list[Findings]) -> None:
        """Give every topic a row that says whether it was tested, and the textbook's value."""
        shape = max(self.topics["topic_id"], default=0) + 1, len(self._is_observed)
        counts = self._contest.counts(*shape)
        for topic_id, contest in self._overlays():
            counts[:, topic_id] = contest.counts(*shape)[:, topic_id]
        sides = counts.any(axis=2).sum(axis=0) + bool(self._conditions.outside)
        is_covered = self._conditions.has_topic(np.arange(shape[0]))
        reasons = np.select([~is_covered, sides < 2], ["not_in_series", "empty"], "too_sparse")
        for findings, (cause, effect) in zip(found, (counts, counts[::-1]), strict=False):
            tested = {row["topic_id"]: row for row in findings.topics}
            textbook = self._textbook(cause, effect, list(tested))
            for row, p_value in zip(findings.topics, textbook, strict=True):
                row |= {"status": "tested", "textbook_p_value": p_value}
            findings.topics += [
                {"topic_id": topic, "status": "too_short" if self._is_too_short else reasons[topic]}
                for topic in self.topics["topic_id"]
                if topic not in tested
            ]

    def _textbook(self, cause: np.ndarray, effect: np.ndarray, topics: list[int]) -> np.ndarray:
        if not topics or self._conditions.outside:
            return np.full(len(topics), np.nan)
        return textbook_p_values(effect[topics], cause[topics, None], self._lags)[:, 0]

    def _add_splits(self, found: list[Findings], pair: Pair) -> None:
        """A split has no direction, so both share one set of runs."""
        if not any(map(self._has_controls, range(len(found)))):
            return
        significance, rng = self.settings.significance, np.random.default_rng(self.settings.seed)
        buckets = self.variants.posts["bucket"].to_numpy()[pair.position]
        shape = 2, int(pair.topic.max()) + 1, len(self._is_observed)
        fired, ours, textbook = [], [], []
        for split in random_splits(pair, SPLITS, rng):
            test = LeadTest.of(split, self._reach, significance)
            rows = topic_rows(test, with_intervals=False)
            cells = np.ravel_multi_index((split.is_effect, split.topic, buckets), shape)
            cause, effect = np.bincount(cells, minlength=np.prod(shape)).reshape(shape) * 1.0
            fired.append(test.is_ahead)
            ours += [row["p_value"] for row in rows]
            textbook += list(self._textbook(cause, effect, [row["topic_id"] for row in rows]))

        runs, count = len(fired), sum(fired)
        is_passed = bool(bdtrc(count - 1, runs, significance) >= _SPLITS_LEVEL) if runs else None
        rates = {
            name: np.mean(np.array(p_values) < significance) if ours else None
            for name, p_values in {"topic_rate": ours, "textbook_topic_rate": textbook}.items()
        }
        control = {"control": "random_splits", "runs": runs, "found": count, "is_passed": is_passed}
        by_chance = {f"{name}_by_chance": v for name, v in scores(ours, self.settings.norm).items()}
        for findings in found:
            findings.controls.append(control | rates)
            findings.pair |= by_chance | rates
            findings.pair |= {"splits": runs, "splits_found": count, "are_splits_sound": is_passed}
