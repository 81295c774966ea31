"""Everything that is found about one pair of series, as rows."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from content_market.leads import controls
from content_market.leads.episodes import episodes
from content_market.leads.lags import CURVE_EDGES
from content_market.leads.lead import LeadTest, Timing
from content_market.leads.pair import HOUR, Pair
from content_market.settings import Settings

# In each series, for a test of the pair or of one topic.
FEWEST_POSTS = 10
PLANTINGS = 4

Row = dict[str, Any]


@dataclass
class Findings:
    """About one ordered pair: its own row, and rows of the other tables."""

    pair: Row
    topics: list[Row] = field(default_factory=list)
    controls: list[Row] = field(default_factory=list)
    curves: list[Row] = field(default_factory=list)
    episodes: list[Row] = field(default_factory=list)


def _tested_topics(pair: Pair) -> np.ndarray:
    counts = np.bincount(2 * pair.topic + pair.is_effect, minlength=2 * int(pair.topic.max()) + 2)
    return np.flatnonzero(counts.reshape(-1, 2).min(axis=1) >= FEWEST_POSTS)


def assess(
    timing: Timing, way: int, settings: Settings, *, in_full: bool, has_controls: bool = True
) -> Findings:
    """`way` is as in `Timing`. `in_full` adds the evidence that a reader can check."""
    test, rng = timing.tests[way], np.random.default_rng(settings.seed)
    pair, order, hours = test.plain.pair, test.order, timing.lead_hours(way)
    size_of_interest = settings.lead_of_interest * min(pair.sizes) / pair.sizes[0]
    planted = controls.Planted(None)
    if has_controls:
        planted = controls.planted_answers(test, size_of_interest, PLANTINGS * in_full, rng)
    are_answers_found = planted.size is not None and planted.size <= size_of_interest
    moved_hours, is_move_found = None, False
    if has_controls and (in_full or (are_answers_found and not test.is_ahead)):
        moved_hours, is_move_found = controls.moved_posts(test, hours[0] if hours else 0)
    verdict = "not_supported" if is_move_found and are_answers_found else "too_little_data"
    topics = topic_rows(test, with_intervals=in_full)
    found = Findings(
        {
            "verdict": "supported" if test.is_ahead else verdict,
            "pattern": timing.pattern(way),
            **dict(
                zip(("lead_hours", "lead_hours_low", "lead_hours_high"), hours or (), strict=False)
            ),
            **_interval(order.interval(settings.significance)),
            "p_value": order.p_value,
            "window_hours": order.window[order.view] / HOUR,
            "is_on_stories": test.plain.level_of(order.view).cells is pair.story
            and pair.has_stories,
            "topics_tested": len(topics),
            "smallest_lead": planted.size,
            "size_of_interest": size_of_interest,
            "moved_hours": moved_hours,
            "is_move_found": is_move_found,
            **scores([topic["p_value"] for topic in topics], settings.norm),
        },
        topics,
    )
    if in_full and has_controls:
        found.controls = [
            {"control": "moved_posts", "runs": 1, "found": int(is_move_found)}
            | {"is_passed": is_move_found, "delay_hours": moved_hours},
            {"control": "planted_answers", "runs": planted.runs, "found": planted.found}
            | {"is_passed": are_answers_found, "answers_per_post": planted.size}
            | {"delay_hours": max(controls.DELAYS) * test.plain.reach / HOUR},
        ]
    if in_full:
        found.curves = _curve_rows(timing, way)
        found.episodes = list(episodes(test.plain))
    return found


def topic_rows(test: LeadTest, *, with_intervals: bool) -> list[Row]:
    orders = test.by_topic()
    return [
        {"topic_id": int(topic), "p_value": orders[topic].p_value}
        | (_interval(orders[topic].interval(test.significance)) if with_intervals else {})
        for topic in _tested_topics(test.plain.pair)
    ]


def scores(p_values: list[float], norm: float) -> Row:
    """The mean of 1 − p over the topics, and its p-norm scaled to lie in 0 to 1."""
    if not p_values:
        return {}
    values = 1 - np.array(p_values)
    return {"mean_score": values.mean(), "norm_score": (values**norm).mean() ** (1 / norm)}


def _interval(values: Any, prefix: str = "") -> Row:
    names = (f"{prefix}{name}" for name in ("estimate", "ci_low", "ci_high"))
    return dict(zip(names, values, strict=True))


def _curve_rows(timing: Timing, way: int) -> list[Row]:
    curve = timing.curve.swapped() if way else timing.curve
    edges = np.append(-CURVE_EDGES[:0:-1], CURVE_EDGES) * timing.tests[0].plain.reach / HOUR
    columns = {
        "lag_hours": (edges[:-1] + edges[1:]) / 2,
        "lag_hours_from": edges[:-1],
        "lag_hours_to": edges[1:],
    }
    for prefix, phases in {"": [0, 1], "rise_": [0], "fall_": [1]}.items():
        columns |= _interval(curve.excess(phases, timing.significance), prefix)
    return [
        dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)
    ]
