"""What outside series do to the test of one pair: as one of its sides, or held constant."""

from dataclasses import dataclass

import numpy as np

from content_market.leads.adjustment import Adjustment
from content_market.leads.outside import Outside
from content_market.leads.pair import Pair

# A test reaches back at least this many steps of an outside series.
_STEPS_IN_REACH = 4


@dataclass(frozen=True)
class Conditions:
    """`is_seen` says of each period of the `outside` side whether posts were collected in it."""

    outside: Outside | None
    is_outside_effect: bool
    is_seen: np.ndarray
    controls: dict[str, Outside]
    study_reach: float

    @property
    def step(self) -> int:
        """Seconds by which posts are dated, or 0 where they keep their own times."""
        series = [*self.controls.values(), *filter(None, [self.outside])]
        return max((each.step for each in series), default=0)

    @property
    def reach(self) -> float:
        """An even number of steps, since one control moves the effect by half of it."""
        if not self.step:
            return self.study_reach
        return 2.0 * self.step * round(max(self.study_reach / self.step, _STEPS_IN_REACH) / 2)

    @property
    def is_for_all_topics(self) -> bool:
        """The pair is then of totals, and has the one topic 0."""
        return self.outside is not None and not self.outside.is_by_topic

    def has_topic(self, topic: np.ndarray) -> np.ndarray:
        has = [each.has_topic(topic) for each in self.controls.values()]
        is_held = np.any(has, axis=0) if has else np.ones(len(topic), bool)
        return is_held & self.outside.has_topic(topic) if self.outside else is_held

    def covered(self, posts: Pair) -> Pair:
        """Without the posts in the series' gaps, and on the topics that they lack."""
        if self.outside:
            posts = posts.take(self.outside.covers(posts.topic, posts.time))
        return self._adjustment.covered(posts) if self.controls else posts

    def pair(self, covered: Pair, seed: int) -> Pair:
        pair = covered
        if self.outside and len(covered):
            pair = self.outside.against(covered, self.is_seen, self.reach, seed)
            pair = pair.swapped() if self.is_outside_effect else pair
        if self.controls:
            pair = self._adjustment.applied(self._adjustment.covered(pair))
        return pair

    @property
    def _adjustment(self) -> Adjustment:
        return Adjustment(list(self.controls.values()), self.reach)
