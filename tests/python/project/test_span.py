"""The span, outages and buckets, under storms of retweets and on every kind of clock."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from content_market.settings.types import parse_width
from sql_models import Models

START = datetime(2024, 1, 1)
DAY = 86_400
# Clocks change by an hour, by half an hour, at midnight, at a quarter to three, and by a whole day.
CHANGES = [
    ("America/New_York", datetime(2024, 11, 3)),
    ("America/New_York", datetime(2024, 3, 10)),
    ("Europe/London", datetime(2023, 10, 29)),
    ("Australia/Lord_Howe", datetime(2024, 4, 7)),
    ("Australia/Lord_Howe", datetime(2024, 10, 6)),
    ("America/Sao_Paulo", datetime(2018, 2, 18)),
    ("America/Sao_Paulo", datetime(2018, 11, 4)),
    ("America/Havana", datetime(2023, 11, 5)),
    ("Pacific/Chatham", datetime(2024, 9, 29)),
    ("Pacific/Chatham", datetime(2024, 4, 7)),
    ("America/St_Johns", datetime(2010, 11, 7)),
    ("Pacific/Apia", datetime(2011, 12, 30)),
    ("Asia/Kathmandu", datetime(2024, 3, 10)),
]


def posts_at(seconds, users, *, start=START, prefix="p", kind="original", parent=None):
    posts = pl.DataFrame({"second": np.asarray(seconds, dtype=np.int64), "user_id": users})
    post_id = pl.format(prefix + "{}", pl.int_range(pl.len()))
    return posts.select(
        post_id=post_id,
        user_id=pl.format("u{}", "user_id"),
        created_at=start + pl.duration(seconds="second"),
        kind=pl.lit(kind),
        is_attention=pl.lit(kind == "retweet"),
        parent_post_id=pl.lit(parent, pl.String),
        parent_user_id=pl.lit(None if kind == "original" else "author", pl.String),
        origin_post_id=post_id,
        is_parent_member=False,
        text_id=0,
    )


def study_of(posts, **chosen):
    """Accounts u0 to u2 are the core."""
    members = posts.select("user_id", is_core=pl.col("user_id").is_in(["u0", "u1", "u2"])).unique()
    topics = posts.select("post_id", is_overlay=False, topic_id=0)
    models = Models(
        {"int_posts": posts, "int_members": members, "int_post_topics": topics}, **chosen
    )
    return models


def outages(models):
    return models["int_hours"].filter("is_outage")["local_hour"].sort().to_list()


def steady(days, per_day, seed):
    """Thirty accounts, who are silent from midnight to six."""
    chance = np.random.default_rng(seed)
    count = days * per_day
    seconds = chance.integers(0, days, count) * DAY + chance.integers(DAY // 4, DAY, count)
    return posts_at(seconds, chance.integers(0, 30, count))


@settings(max_examples=25)
@given(
    days=st.integers(4, 60),
    per_day=st.sampled_from([20, 60, 400]),
    begins=st.floats(0, 1),
    lasts=st.sampled_from([60, 3600, DAY, 3 * DAY]),
    crowd=st.sampled_from([1, 30, 5000]),
    response=st.sampled_from([("retweet", "p0"), ("retweet", None), ("reply", "p0")]),
    zone=st.sampled_from(["UTC", "America/New_York", "Asia/Kathmandu"]),
)
@example(60, 20, 0.5, 3600, 30, ("retweet", "p0"), "UTC")
@example(9, 400, 0.86, 3600, 5000, ("retweet", "p0"), "UTC")
def test_a_storm_never_shortens_the_span_or_makes_an_outage(
    days, per_day, begins, lasts, crowd, response, zone
):
    posts, chance = steady(days, per_day, seed=days), np.random.default_rng(0)
    seconds = begins * (days * DAY - lasts) + chance.uniform(0, lasts, 200 * per_day)
    kind, parent = response
    storm = posts_at(
        seconds, chance.integers(0, crowd, len(seconds)), prefix="s", kind=kind, parent=parent
    )
    calm = study_of(posts, timezone=zone)["int_study"]
    stormy = study_of(pl.concat([posts, storm]), timezone=zone)
    span = stormy["int_study"]
    assert span["started_at"][0] <= calm["started_at"][0] < START + timedelta(days=1)
    assert span["ended_at"][0] >= calm["ended_at"][0] > START + timedelta(days=days - 1)
    assert outages(stormy) == []


def test_a_storm_hides_no_lost_day_or_cut_timeline_and_narrows_no_bucket():
    posts = steady(60, 50, seed=0)
    day = (pl.col("created_at") - START).dt.total_days()
    is_core = pl.col("user_id").is_in(["u0", "u1", "u2"])
    posts = posts.filter(day != 45, is_core | (day >= 15))
    storm = posts_at(30 * DAY + np.arange(9000), 30 + np.arange(9000), prefix="s", kind="retweet")
    models = study_of(pl.concat([posts, storm]))
    study = models["int_study"].row(0, named=True)
    assert study["started_at"].date() == (START + timedelta(days=15)).date()
    # Six hours hold 12.5 posts, and a bucket needs 15.
    assert study["bucket_seconds"] == DAY
    lost = models["int_buckets"].filter(missing_reason="outage")["bucket_start"]
    assert lost.to_list() == [START + timedelta(days=45)]


@pytest.mark.parametrize(("zone", "changes_on"), CHANGES)
@settings(max_examples=2)
@given(bucket=st.sampled_from(["15m", "30m", "90m", "2h", "4h", "6h", "1d"]))
@example(bucket="1h")
def test_every_observed_bucket_of_a_steady_stream_holds_about_the_same(zone, changes_on, bucket):
    """One post a minute, counted again with Python's own zones."""
    minutes = np.arange(6 * 1440)
    posts = posts_at(60 * minutes, minutes % 30, start=changes_on - timedelta(days=3))
    width, monday = parse_width(bucket), datetime(2000, 1, 3)
    first_posts, counts = {}, Counter()
    for moment in posts["created_at"]:
        local = moment.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        counts[first_posts.setdefault((local - monday) // width, moment)] += 1

    models = study_of(posts, timezone=zone, bucket=bucket)
    usual = width / timedelta(minutes=1)
    counted = dict(models["int_bucketed_posts"].group_by("bucket_start").len().rows())
    buckets = models["dim_buckets"].filter("is_in_span")
    observed = [counted[start] for start in buckets.filter("is_observed")["bucket_start"]]
    assert observed == pytest.approx([usual] * len(observed), rel=0.25)
    for start, reason in buckets[1:-1].select("bucket_start", "missing_reason").rows():
        assert counted[start] == counts[start]
        assert reason == ("clock change" if abs(counts[start] / usual - 1) > 0.25 else None)
    assert outages(models) == []


@pytest.mark.parametrize(("day", "hours"), [(datetime(2024, 11, 3), 4), (datetime(2024, 3, 10), 6)])
def test_an_outage_across_a_clock_change_is_found(day, hours):
    """Five real hours from midnight in New York end at 04:00 in autumn, and at 06:00 in spring."""
    start = day.replace(tzinfo=ZoneInfo("America/New_York")).astimezone(UTC).replace(tzinfo=None)
    minutes = np.setdiff1d(np.arange(-9 * 1440, 9 * 1440), np.arange(300))
    models = study_of(
        posts_at(60 * minutes, minutes % 30, start=start), timezone="America/New_York"
    )
    skipped = [2] if hours == 6 else []
    assert outages(models) == [day.replace(hour=h) for h in range(hours) if h not in skipped]
