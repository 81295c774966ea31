"""The episodes that weigh most for and against a lead, each with a post from both series."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from content_market.leads.comparison import Comparison
from content_market.leads.sums import WINDOWS

MOST_FOR, MOST_AGAINST = 10, 5
POSTS_OF_A_SIDE = 4


def episodes(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """In the clearest view of the stories or, without any, of the topics."""
    pair, order = comparison.pair, comparison.pooled
    view = len(order.z) - WINDOWS + int(np.abs(order.z[-WINDOWS:]).argmax())
    parts = comparison.parts[:, view]
    cells = pair.episodes(comparison.reach)
    weights = np.bincount(cells, parts) / max(order.total[view], 1e-6)
    for sign, most in ((1, MOST_FOR), (-1, MOST_AGAINST)):
        ranked = np.argsort(-sign * weights, kind="stable")[:most]
        rank = 0
        for cell in ranked[sign * weights[ranked] > 1e-9]:
            posts = np.flatnonzero(cells == cell)
            causes, effects = posts[~pair.is_effect[posts]], posts[pair.is_effect[posts]]
            firsts, seconds = (causes, effects)[::sign]
            shown = _telling_posts(comparison, firsts, seconds, sign * parts, view)
            if shown is None:
                continue
            cause, effect = pair.position[list(shown[::sign])]
            rank += 1
            yield {
                "is_for": sign > 0,
                "rank": rank,
                "weight": weights[cell],
                "cause_posts": len(causes),
                "effect_posts": len(effects),
                "cause_position": cause,
                "effect_position": effect,
                "cause_positions": _around(comparison, causes, shown[::sign][0]),
                "effect_positions": _around(comparison, effects, shown[::sign][1]),
            }


def _around(comparison: Comparison, posts: np.ndarray, shown: int) -> list[int]:
    """The positions of the post that is shown, and of others spread evenly within its reach."""
    time = comparison.pair.time
    others = posts[(posts != shown) & (np.abs(time[posts] - time[shown]) <= comparison.reach)]
    spread = np.linspace(0, len(others) - 1, min(len(others), POSTS_OF_A_SIDE - 1)).round()
    chosen = others[np.argsort(time[others], kind="stable")][spread.astype(int)]
    return comparison.pair.position[[shown, *chosen]].tolist()


def _telling_posts(
    comparison: Comparison, firsts: np.ndarray, seconds: np.ndarray, parts: np.ndarray, view: int
) -> tuple[int, int] | None:
    """The weightiest post that the other series follows, and the weightiest soon after it."""
    time, origin = comparison.pair.time, comparison.pair.origin_time[seconds]
    followed = firsts[time[firsts] < origin.max(initial=np.iinfo(np.int64).min)]
    if not len(followed):
        return None
    first = followed[parts[followed].argmax()]
    waits = (origin - time[first]) / comparison.pooled.window[view]
    fit = np.log(parts[seconds].clip(min=1e-9)) - waits
    return int(first), int(seconds[np.where(waits > 0, fit, -np.inf).argmax()])
