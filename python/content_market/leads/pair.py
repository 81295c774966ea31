"""The posts of two series, which is all that the test of a lead looks at."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

HOUR = 3_600
DAY = 24 * HOUR
# A larger pair is tested on a sample, which bounds time and memory and leaves ample power.
MOST_POSTS = 500_000


@dataclass(frozen=True)
class Pair:
    """Arrays with a value for each post. Accounts, topics and stories are numbered from 0."""

    # Seconds on the study's clock, from a midnight.
    time: np.ndarray
    is_effect: np.ndarray
    account: np.ndarray
    topic: np.ndarray
    # The topic again, where there are no stories.
    story: np.ndarray
    # An echo retweets a post of the other series. This is how long after it; 0 for other posts.
    echo_delay: np.ndarray
    # The caller's own number for the post.
    position: np.ndarray
    # Where the posts stand for counts or shares, the seconds of each period. Otherwise 0.
    step: int = 0
    # Whether the series' totals are compared, in place of their shares of each topic.
    is_volume: bool = False
    # Where outside series are held constant: `Adjustment.odds_ratios`.
    adjustment: Callable[["Pair", np.ndarray, np.ndarray], np.ndarray] | None = None

    def __len__(self) -> int:
        return len(self.time)

    @property
    def has_stories(self) -> bool:
        return not np.array_equal(self.story, self.topic)

    @property
    def sizes(self) -> tuple[int, int]:
        """The posts of the cause, and of the effect."""
        effects = int(np.count_nonzero(self.is_effect))
        return len(self) - effects, effects

    @property
    def origin_time(self) -> np.ndarray:
        """For an echo, the time of its parent. For any other post, its own.

        Only what follows an echo counts as after it, and only what precedes its parent as before
        it. So no post is ever compared with its own retweet. This leans against the echo being
        first, as it must: real retweets favour the first posts of a story.
        """
        return self.time - self.echo_delay

    def episodes(self, reach: float) -> np.ndarray:
        """Each post's story or, without stories, its topic in one stretch of twice the reach."""
        if self.has_stories:
            return self.story
        stretch = (self.time - self.time.min()) // round(2 * reach)
        return stretch * (int(self.topic.max()) + 1) + self.topic

    def sampled(self, most: int, reach: float, rng: np.random.Generator) -> Self:
        """Whole episodes at random, up to about `most` posts. Those with both series come first."""
        if len(self) <= most:
            return self
        episodes = self.episodes(reach)
        posts, effects = np.bincount(episodes), np.bincount(episodes, self.is_effect)
        ranked = np.argsort(rng.random(len(posts)) - (effects > 0) - (effects < posts))
        is_kept = np.zeros(len(posts), bool)
        is_kept[ranked] = posts[ranked].cumsum() - posts[ranked] < most
        return self.take(is_kept[episodes])

    def take(self, posts: np.ndarray) -> Self:
        return replace(self, **{name: values[posts] for name, values in self._arrays.items()})

    def joined(self, other: Self) -> Self:
        both: dict[str, Any] = {
            name: np.append(values, vars(other)[name]) for name, values in self._arrays.items()
        }
        return replace(self, **both)

    def swapped(self) -> Self:
        """With the effect as the cause."""
        return replace(self, is_effect=~self.is_effect)

    @property
    def _arrays(self) -> dict[str, Any]:
        return {name: v for name, v in vars(self).items() if isinstance(v, np.ndarray)}
