"""Who is early, who is the core, whether the community is several, and what it demands."""

import math
from datetime import date

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from content_market.leads.earliness import account_timing
from content_market.leads.pair import DAY, HOUR
from content_market.leads.subcommunities import find_subcommunities
from sql_models import Models


def story_posts(seed, early=0):
    """200 accounts come to short stories in no order, but that the first `early` are quicker."""
    rng, story = np.random.default_rng(seed), np.arange(3000).repeat(8)
    account = rng.integers(200, size=len(story))
    wait = rng.exponential(4 * HOUR, len(story)) * np.where(account < early, 0.3, 1)
    time = (rng.uniform(0, 40 * DAY, 3000)[story] + wait).astype(np.int64)
    return pl.DataFrame({"time": time, "story": story, "account": account, "kind": 0})


def timed(posts):
    return account_timing(posts, reach=2 * DAY, significance=0.05, seed=0)


def test_quick_accounts_come_first_whatever_the_order_of_rows():
    posts = story_posts(0, early=10)
    found = timed(posts)
    assert set(found["accounts"].top_k(10, by="earliness")["account"]) == set(range(10))
    assert (found["accounts"].head(10)["ci_low"] > 0).all()
    assert found["halves"]["correlation"].item() > 0.3
    assert_frame_equal(timed(posts.reverse())["accounts"], found["accounts"])


def test_keeping_early_hours_is_not_being_early():
    posts = story_posts(1)
    # Accounts of the morning post only then, and so precede the others on each day's stories.
    is_morning = pl.col("time") % DAY < DAY // 2
    time = pl.col("story") % 40 * DAY + pl.col("time") % DAY
    found = timed(posts.with_columns(time=time, account=pl.col("account") % 100 + 100 * is_morning))
    assert found["accounts"].select((pl.col("ci_low") * pl.col("ci_high") > 0).mean()).item() < 0.05
    assert found["halves"]["plain_correlation"].item() > 0.9
    assert abs(found["halves"]["correlation"].item()) < 0.25


@pytest.mark.parametrize("posts", [0, 1, 9])
def test_a_few_posts_show_nobody_as_early(posts):
    found = timed(story_posts(0).head(posts))
    assert (found["accounts"]["ci_low"] <= 0).all()
    assert found["halves"]["correlation"].item() is None


def test_neither_one_viral_post_nor_one_fan_buys_attention():
    retweets = [("viral", 0, f"u{fan}") for fan in range(5000)]
    retweets += [("adored", post, "u0") for post in range(200)]
    retweets += [("steady", post, f"u{3 * post + fan}") for post in range(19) for fan in range(3)]
    given = {
        "int_member_retweets": pl.DataFrame(
            retweets, ["author", "post", "retweeter"], orient="row"
        ),
        "int_users": pl.DataFrame({"user_id": ["viral", "adored", "steady"]}).with_columns(
            username="user_id", rank=pl.lit(None, pl.Float64), is_member=True
        ),
        "int_linked_posts": pl.DataFrame(
            schema=dict.fromkeys(
                ["user_id", "parent_user_id", "kind", "left_out_reason"], pl.String
            )
            | {"is_attention": pl.Boolean}
        ),
    }
    members = Models(given, core_size=1)["int_members"].sort("core_rank")
    assert members["user_id"].to_list() == ["steady", "adored", "viral"]
    expected = [19 * math.log(4), 200 * math.log(1 + 1 / 200), 0]
    assert members["sustained_attention"].to_list() == pytest.approx(expected, abs=1e-5)


def ties(parts, across, each, seed):
    """600 members, of whom a few in each part are retweeted most."""
    rng, first = np.random.default_rng(seed), np.arange(600).repeat(each)
    part = np.where(rng.random(len(first)) < across, rng.integers(parts, size=len(first)), first)
    second = (600 // parts * rng.random(len(first)) ** 3).astype(int) * parts + part % parts
    ends = np.sort([first, second], axis=0)[:, first != second].astype(str)
    return pl.DataFrame({"user_id": ends[0], "other_id": ends[1]}).unique()


@pytest.mark.parametrize("seed", range(3))
def test_planted_parts_are_found_and_one_community_is_left_whole(seed):
    for parts in (2, 3):
        found = find_subcommunities(ties(parts, 0.03, 8, seed), seed=0)
        cells = found.group_by("subcommunity", pl.col("user_id").cast(int) % parts).len()
        assert found["subcommunity"].n_unique() == parts
        assert cells["len"].top_k(parts).sum() > 0.97 * 600
    for each in (1, 2, 8):
        assert find_subcommunities(ties(1, 0, each, seed), seed=0).is_empty()


def test_two_viral_posts_make_no_unmet_demand():
    """Each of 3 topics has 40 posts. Those of topic 1 are all retweeted twice as often."""
    retweets = {(topic, post): 2 if topic == 1 else 1 for topic in range(3) for post in range(40)}
    retweets |= {(0, 0): 200, (0, 1): 162}
    rows = [(t, 40 * t + post, n == 0) for (t, post), k in retweets.items() for n in range(k + 1)]
    posts = pl.DataFrame(rows, ["topic_id", "conversation", "is_written"], orient="row")
    posts = posts.with_row_index("post_id").with_columns(
        is_demand=~pl.col("is_written"), local_day=date(2024, 1, 1)
    )
    topics = pl.DataFrame({"topic_id": range(3), "is_overlay": False})
    given = {"int_member_posts": posts, "int_post_topics": posts, "int_described_topics": topics}
    found = Models(given)["rpt_unmet_demand"]
    assert found["demand_share"].to_list() == pytest.approx([400 / 520, 80 / 520, 40 / 520])
    assert found["unmet_share"].to_list() == pytest.approx([-1 / 12, 1 / 6, -1 / 12])
    assert found["top_two_share"].to_list() == pytest.approx([362 / 400, 1 / 20, 1 / 20])
    assert found["effective_posts"][1] == pytest.approx(40)
    # A post of topic 1 adds 2 (1/2) / 160 - (2/3) / 120, and any other -(1/2) / 160 + (1/3) / 120.
    error = math.sqrt(40 * (1 / 160 - 1 / 180) ** 2 + 80 * (1 / 360 - 1 / 320) ** 2)
    assert found["ci_low"][1] == pytest.approx(1 / 6 - 2 * error)
