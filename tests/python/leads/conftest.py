import numpy as np
import pytest

from content_market.leads.pair import DAY, HOUR, Pair


def news_pair(seed=0, *, stories=1500, days=40, rhythm=0.0, effect_share=0.5):
    """Short stories, to which 200 accounts come in no order. `rhythm` thins the night's posts."""
    rng = np.random.default_rng(seed)
    story = np.arange(stories).repeat(8)
    time = rng.uniform(0, days * DAY, stories)[story] + rng.exponential(4 * HOUR, len(story))
    is_kept = rng.random(len(time)) * (1 + rhythm) < 1 + rhythm * np.cos(2 * np.pi * time / DAY)
    account = rng.integers(200, size=len(time), dtype=np.int32)
    return Pair(
        time=time.astype(np.int64),
        is_effect=account < 200 * effect_share,
        account=account,
        topic=(story % 10).astype(np.int32),
        story=story.astype(np.int32),
        echo_delay=np.zeros(len(time), np.int64),
        position=np.arange(len(time)),
    ).take(is_kept)


@pytest.fixture(scope="session")
def news():
    return news_pair
