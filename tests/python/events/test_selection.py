from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

from content_market.events.judgements import matches
from content_market.events.selection import Candidates, Rules, select_events
from content_market.settings.events import EventSettings


def cluster(number, size, entity, *, width=0.01, authors=99, wordings=99, noisy=0):
    posts = pl.DataFrame({"row": range(size), "place": np.linspace(-width, width, size) / 2 + 0.5})
    posts = posts.select(
        "place",
        cluster=pl.lit(number),
        position=1000 * number + pl.col("row"),
        created_at=datetime(2024, 1, 1) + pl.duration(minutes="row"),
        author=pl.col("row") % authors,
        wording=pl.col("row") % wordings,
        is_relay=False,
        is_noise=pl.col("row") < noisy,
    )
    return pl.DataFrame({"cluster": number, "entities": [[entity]], "names": [[entity]]}), posts


def select(*clusters, cohesion=None, **settings):
    candidates = Candidates(*(pl.concat(part) for part in zip(*clusters, strict=True)), cohesion)
    chosen = EventSettings(**settings)
    events, noise = select_events(candidates, Rules.of(chosen), chosen)
    sizes = dict(events.posts.group_by("cluster").len().iter_rows())
    return sizes, dict(noise.select("cluster", "reason").iter_rows())


def test_a_cluster_needs_more_than_ten_posts_that_are_not_noise():
    found = select(cluster(1, 10, "a"), cluster(2, 11, "b"), cluster(3, 12, "c", noisy=2))
    assert found == ({2: 11}, {})


def test_a_steady_cluster_is_kept_only_without_the_burst_filter():
    clusters = cluster(1, 30, "a", width=0.95), cluster(2, 30, "b")
    assert select(*clusters)[0] == {2: 30}
    assert select(*clusters, event_bursts_only=False)[0] == {1: 30, 2: 30}


def test_noise_does_not_merge_into_the_event_whose_entity_it_shares():
    found = select(
        cluster(1, 20, "a"),
        cluster(2, 20, "a", authors=2),
        cluster(3, 20, "a", wordings=1),
        cluster(4, 20, "a", authors=3),
        event_window=timedelta(hours=1),
    )
    assert found == ({1: 40}, {2: "few_accounts", 3: "near_duplicate"})


@pytest.mark.parametrize(
    ("cohesion", "is_pooling", "sizes"), [(0.6, True, {1: 13}), (0.1, True, {}), (0.6, False, {})]
)
def test_small_clusters_are_pooled_when_their_posts_are_alike(cohesion, is_pooling, sizes):
    clusters = cluster(1, 6, "a"), cluster(2, 7, "a"), cluster(3, 7, "b")
    assert select(*clusters, cohesion=lambda _: cohesion, event_pool_small=is_pooling)[0] == sizes


@pytest.mark.parametrize(
    ("size", "shared", "is_match"),
    [
        (5, 5, False),
        (6, 6, True),
        (120, 6, True),
        (121, 6, False),
        (999, 14, False),
        (999, 15, True),
    ],
)
def test_a_match_needs_six_posts_and_fifteen_or_a_twentieth(size, shared, is_match):
    posts = pl.DataFrame({"cluster": 1, "position": range(size)})
    judged = pl.DataFrame({"judged_event": "quake", "position": range(shared)})
    assert len(matches(posts, judged)) == is_match
