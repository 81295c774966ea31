"""Each verdict in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from content_market.common.phrasing import count, duration, listed, p_in_words, percent, rate
from content_market.leads.controls import DELAYS
from content_market.leads.findings import FEWEST_POSTS
from content_market.leads.tables import KEY
from content_market.settings.leads import LeadSettings
from content_market.settings.question import ROLES

MOST_TOPICS_NAMED = 6
MOST_CHECKS_NAMED = 4
SENTENCES = ["claim", "answer", "effect_in_words", "leading_topics", "caveat", "robustness"]

Row = dict[str, Any]


def word_answers(
    pairs: pl.DataFrame, tests: pl.DataFrame, topics: pl.DataFrame, settings: LeadSettings
) -> pl.DataFrame:
    """Add the `SENTENCES` to every pair but those of the robustness checks.

    `pairs` and the `tests` of each topic come from `find_leads`. `topics` adds each one's `label`.
    """
    pairs = pairs.sort(KEY)
    named = topics.filter(~pl.col("is_overlay")).select("topic_id", "label")
    tests = tests.join(named, on="topic_id")
    checks: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for check in pairs.filter(family="robustness").iter_rows(named=True):
        checks[check["cause"], check["effect"]].append(check)
    by_key = {(row["variant"], row["cause"], row["effect"]): row for row in pairs.to_dicts()}
    ahead: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for lead in pairs.filter(pattern="ahead").iter_rows(named=True):
        ahead[lead["variant"], lead["effect"]].append(lead)
    leading = (
        tests.filter(pl.col("p_value") < settings.significance)
        .sort("p_value", "topic_id")
        .partition_by(KEY, as_dict=True)
    )

    rows: list[tuple[str | None, ...]] = []
    for (variant, cause, effect), pair in by_key.items():
        if pair["family"] == "robustness":
            rows.append((None,) * len(SENTENCES))
            continue
        labels = leading.get((variant, cause, effect), tests.clear())["label"].to_list()
        rivals = [
            _name(other, "cause")
            for other in ahead[variant, effect]
            if other["p_value"] < (pair["p_value"] or 0)
            # The roles' verdicts may be shared, and a named group never is.
            and (_is_of_roles(other) or not _is_of_roles(pair))
        ]
        words = _Words(pair, by_key[variant, effect, cause], labels, rivals, settings)
        robustness = _robustness(pair, checks[cause, effect] if pair["family"] == "main" else [])
        sentences = words.claim, words.answer, words.size, words.topics, words.caveat, robustness
        rows.append(sentences)
    return pairs.hstack(pl.DataFrame(rows, dict.fromkeys(SENTENCES, pl.String), orient="row"))


@dataclass(frozen=True)
class _Words:
    """`labels` are those of the topics in which the lead has a small p-value, best first.

    `rivals` are the series that lead the same effect more clearly.
    """

    pair: Row
    reverse: Row
    labels: list[str]
    rivals: list[str]
    settings: LeadSettings

    @property
    def cause(self) -> str:
        return _name(self.pair, "cause")

    @property
    def effect(self) -> str:
        return _name(self.pair, "effect")

    @property
    def claim(self) -> str:
        return _capital(f"{self.cause} leads {self.effect}")

    @property
    def answer(self) -> str:
        pair, lead = self.pair, f"{self.cause} leads {self.effect}"
        if pair["p_value"] is None:
            return f"Too little data to tell whether {lead}."
        if pair["pattern"] == "ahead":
            return f"{_capital(self._lead(pair))} {self._where}".strip()
        p = p_in_words(pair["p_value"])
        if pair["pattern"] == "behind":
            opening = f"It is not shown that {lead}: {self._lead(self.reverse)}"
        elif pair["verdict"] == "too_little_data":
            opening = f"Too little data to tell whether {lead} ({p}). {self._pattern}"
        elif pair["pattern"] == "unclear":
            opening = f"No sign that {lead} ({p})."
        else:
            opening = f"It is not shown that {lead} ({p}). {self._pattern}"
        exceptions = f" Yet taken singly, the lead shows in {self.topics}." if self.topics else ""
        return opening.strip() + exceptions

    @property
    def topics(self) -> str | None:
        """The significant topics or, for a supported verdict that has none, the nearest."""
        most = self.pair["topics_significant"] or 3 * (self.pair["verdict"] == "supported")
        return listed([f"“{label}”" for label in self.labels[:most]], MOST_TOPICS_NAMED) or None

    @property
    def size(self) -> str | None:
        pair = self.pair
        if pair["pattern"] != "ahead":
            return None
        ends = " to ".join(percent(pair[end], sign="+") for end in ("ci_low", "ci_high"))
        hours = max(pair["window_hours"], pair["outside_step_seconds"] / 3600)
        return (
            f"In the {duration(hours)} or so after {self.cause} on a "
            f"{'story' if pair['is_on_stories'] else 'topic'}, there is "
            f"{percent(pair['estimate'])} more {self.effect} on it than in the same time before "
            f"({self._level} interval: {ends})."
        )

    @property
    def caveat(self) -> str:
        if self.pair["p_value"] is None:
            return " ".join([self._why_untested, *self._conditions])
        notes = self._reservations if self.pair["pattern"] == "ahead" else self._power
        return " ".join([*notes, *self._conditions])

    @property
    def _conditions(self) -> Iterator[str]:
        pair = self.pair
        if names := [f"“{name}”" for name in pair["controls"]]:
            yield f"The test holds {listed(names, len(names))} constant, as far as the file shows."
        if step := pair["outside_step_seconds"]:
            yield (
                f"Outside series come in steps of {duration(step / 3600)}, so it compares topics, "
                "and sees no order within a step."
            )
        if pair["share_left_out"]:
            yield (
                f"It leaves out {percent(pair['share_left_out'])} of the posts, for whose time or "
                "topic `series` has no value."
            )

    @property
    def _level(self) -> str:
        return f"{100 * (1 - self.settings.significance):g}%"

    def _lead(self, pair: Row) -> str:
        """Only H1, H2 or a lead that survives the correction is announced."""
        cause, effect, by = (
            _name(pair, "cause"),
            _name(pair, "effect"),
            duration(pair["lead_hours"]),
        )
        is_theory = pair["hypothesis"] and not pair["is_own_hypothesis"]
        if not is_theory and pair["q_value"] >= self.settings.significance:
            among = "the stated hypotheses" if pair["hypothesis"] else "so many pairs"
            return (
                f"{cause} may lead {effect}, by about {by}, but among {among} that could "
                f"be chance ({p_in_words(pair['q_value'], 'q')})."
            )
        ends = " to ".join(duration(pair[f"lead_hours_{end}"]) for end in ("low", "high"))
        return (
            f"{cause} leads {effect} by about {by} ({self._level} interval: {ends}; "
            f"{p_in_words(pair['p_value'])})."
        )

    @property
    def _where(self) -> str:
        clear, tested = self.pair["topics_significant"], self.pair["topics_tested"]
        if clear:
            return f"It is clear in {clear} of the {count(tested, 'topic')} tested: {self.topics}."
        nearest = f"; nearest are {self.topics}" if self.topics else ""
        return f"No topic shows it on its own{nearest}." if tested else ""

    @property
    def _pattern(self) -> str:
        pair = self.pair
        if pair["pattern"] == "together":
            return (
                "They rise and fall together, and neither is clearly first: they may follow the "
                "same news, or each other."
            )
        if pair["pattern"] == "routine":
            first, second = (self.cause, self.effect)[:: 1 if pair["lead_hours"] > 0 else -1]
            return (
                f"{_capital(first)} comes about {duration(abs(pair['lead_hours']))} before "
                f"{second}, but that may be only their daily routines."
            )
        return ""

    @property
    def _why_untested(self) -> str:
        pair = self.pair
        if pair["is_too_short"]:
            return (
                "Too little of the span was observed: a test needs "
                f"{duration(1.5 * pair['reach_seconds'] / 3600)}. dim_buckets says what is missing."
            )
        sides = (side for side in ("cause", "effect") if pair[f"{side}_measure"] != "outside")
        side = min(sides, key=lambda side: pair[f"{side}_posts"])
        why = (
            f"{_capital(_name(pair, side))} has {count(pair[f'{side}_posts'], 'post')} that can "
            f"be tested, and a test needs {FEWEST_POSTS} in each series."
        )
        if any(
            pair[f"{s}_measure"] == "demand" and not pair[f"{s}_posts"] for s in ("cause", "effect")
        ):
            why += " Demand comes from retweets: check that the input marks them."
        return why

    @property
    def _reservations(self) -> list[str]:
        pair = self.pair
        notes = [
            "A lead is not a cause: a group that is slower to react to the same news follows too."
        ]
        if pair["are_splits_sound"] is False:
            notes.insert(
                0,
                f"Take care: {pair['splits_found']} of {pair['splits']} random splits of these "
                "accounts show a lead too.",
            )
        if self.rivals:
            notes.append(
                f"The lead of {listed(self.rivals, MOST_CHECKS_NAMED)} over {self.effect} is "
                "clearer, and this one may only reflect it."
            )
        if (pair["cause_measure"], pair["effect_measure"]) == ("supply", "demand"):
            notes.append("Retweets take time, so they trail any story even when nobody follows.")
        if pair["cause_group"] == pair["effect_group"]:
            notes.append("Both series come from the same accounts.")
        return notes

    @property
    def _power(self) -> list[str]:
        pair, reach = self.pair, self.pair["reach_seconds"] / 3600
        if not pair.get("has_controls", True):
            return ["The controls were not run, so no lead is ruled out."]
        quick, slow = (duration(delay * reach) for delay in DELAYS)
        notes = [
            f"The test would miss any number of answers that come after {quick} or after {slow}."
            if pair["smallest_lead"] is None
            else f"The test would have found {rate(pair['smallest_lead'], 'answer', 'posts')} of "
            f"{self.cause}, whether they came after {quick} or after {slow} on average."
        ]
        if pair["smallest_lead"] is not None and pair["smallest_lead"] > pair["size_of_interest"]:
            notes.append(
                "That is more than the smallest lead that matters here, which could be missed."
            )
        if pair["moved_hours"] and not pair["is_move_found"]:
            notes.append(
                f"It missed {self.effect} being made {duration(pair['moved_hours'])} late."
            )
        if pair["verdict"] == "not_supported":
            notes.append(
                f"It cannot see a smaller lead, one that takes much longer than {duration(reach)}, "
                "or one that a lead the other way cancels."
            )
        return notes


def _robustness(pair: Row, checks: list[Row]) -> str | None:
    checks = [check for check in checks if check["changes_verdict"] is not None]
    if not checks:
        return None
    changed = [check for check in checks if check["changes_verdict"]]
    if not changed:
        outcome = (
            "It is supported in all"
            if pair["verdict"] == "supported"
            else "It gains support in none of"
        )
        return f"{outcome} {count(len(checks), 'robustness check')}."
    change = "loses its support" if pair["verdict"] == "supported" else "becomes supported"
    # Whether passing a post on is supply is a question of theory, so it is named first.
    changed.sort(key=lambda check: check["retweets_are_supply"] == pair["retweets_are_supply"])
    thin = sum(check["verdict"] == "too_little_data" for check in changed)
    why = f" ({thin} of them for too little data)" if thin else ""
    opening = (
        "The verdict depends on whether retweets count as supply. It"
        if changed[0]["retweets_are_supply"] != pair["retweets_are_supply"]
        else "The verdict"
    )
    return (
        f"{opening} {change} in {len(changed)} of {len(checks)} robustness checks{why}: "
        f"{listed([check['description'] for check in changed], MOST_CHECKS_NAMED)}."
    )


def _is_of_roles(pair: Row) -> bool:
    return {pair["cause_group"], pair["effect_group"]} <= set(ROLES)


def _name(pair: Row, side: str) -> str:
    group, measure = pair[f"{side}_group"], pair[f"{side}_measure"]
    if pair["family"] == "account":
        return f"{measure} by {'this account' if group == 'account' else 'the others'}"
    if measure in ("outside", None):
        return f"“{group}”"
    if pair["family"] == "comparison" or group not in ROLES:
        return f"{measure} by “{group}”"
    return pair[side].replace("_", " ")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
