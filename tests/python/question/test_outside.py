"""Outside series: how their file is read, and what they do to a test."""

from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from benchmarks.quality.outside import LATE, PLANTED, is_ahead, posts_and_news
from polars.testing import assert_frame_equal

from content_market.common.errors import UserError
from content_market.leads.conditions import Conditions
from content_market.leads.outside import Outside
from content_market.leads.pair import DAY, HOUR
from content_market.readers.outside import outside_series
from content_market.settings import Settings

START = datetime(2024, 3, 5)
DAYS = [START + timedelta(days=day) for day in range(12)]
TOPICS = pl.DataFrame({"topic_id": [0, 1, 2], "label": ["Tax", "Rail", "own"]}).with_columns(
    is_overlay=pl.col("topic_id") == 2
)
SPAN = pl.DataFrame({"local_started_at": [DAYS[0]], "local_ended_at": DAYS[-1]})
HEADER = "time,name,value,topic"
CLEAN = [f"{day:%Y-%m-%d},news,{995 + n}.5,tax" for n, day in enumerate(DAYS)]


def read(folder, lines, **settings):
    (folder / "outside.csv").write_text("\n".join(lines))
    settings = Settings(series=folder / "outside.csv", controls="News", **settings)
    return outside_series(settings, TOPICS, SPAN)


def test_a_file_as_a_spreadsheet_saves_it_reads_like_a_clean_one(tmp_path):
    values = (f"{995 + n:,},5".replace(",0", ".0") for n in range(12))
    rows = [f"{day:%m/%d/%Y};NEWS;{value};TAX" for day, value in zip(DAYS, values, strict=True)]
    saved = read(tmp_path, ["Attention", "", "Date;Name;Value;Topic", *rows[::-1], ";;;"])
    assert_frame_equal(saved, read(tmp_path, [HEADER, *CLEAN]))
    assert saved["value"].to_list() == [995.5 + n for n in range(12)]


def test_days_stay_whole_when_the_clocks_change(tmp_path):
    found = read(tmp_path, [HEADER, *CLEAN], timezone="America/New_York")
    assert found["local_start"].to_list() == DAYS
    assert set(found["step_seconds"]) == {DAY}


def test_a_missing_time_is_a_gap_and_a_missing_topic_is_zero(tmp_path):
    lines = [HEADER, *CLEAN[:3], *CLEAN[4:], "2024-03-05,news,7,1", "2024-03-06,news,NA,rail"]
    rail = Outside.of(read(tmp_path, lines)).values[1]
    np.testing.assert_array_equal(rail[:5], [7, np.nan, 0, np.nan, 0])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([*CLEAN, "2024-03-05,news,1,sport"], "line 14, has the topic 'sport'.*'Tax', 'Rail'"),
        ([*CLEAN, "2024-03-05,news,1,TAX"], "line 14, repeats"),
        ([*CLEAN, "2024-03-05,news,1,"], "line 14, has no `topic`"),
        ([*CLEAN, "2024-03-20,news,-1,tax"], "line 14, has a negative"),
        ([*CLEAN, "2024-03-20,news,many,tax"], "line 14, has a `value` that is no number"),
        ([*CLEAN, "soon,news,1,tax"], "line 14, has no time"),
        ([*CLEAN, "2024-03-20 12:00,news,1,tax"], "line 14 falls between two"),
        ([line.replace("news", "press") for line in CLEAN], "no series named 'news'.*press"),
        ([line.replace("2024", "2023") for line in CLEAN], "for 0 of its steps"),
        ([line.replace("tax", "own") for line in CLEAN], "`clustering: queries`"),
    ],
)
def test_a_bad_file_gets_its_line_and_its_mend(tmp_path, lines, words):
    with pytest.raises(UserError, match=words):
        read(tmp_path, [HEADER, *lines])


def test_holding_late_news_constant_ends_the_false_lead_and_keeps_a_true_one():
    strong = (replace(PLANTED[0], strength=0.5),)
    for leads in ((), strong):
        for seed in range(2):
            posts, news = posts_and_news(replace(LATE, leads=leads), seed)
            assert is_ahead(posts)
            assert is_ahead(posts, held=Outside(0, HOUR, news, True)) == bool(leads)


def test_a_daily_series_leads_only_those_who_are_late_on_it_whatever_its_unit():
    for hours in (0, 24):
        posts, news = posts_and_news(replace(LATE, core_news_delay_hours=hours), seed=0)
        daily = news.reshape(len(news), -1, 24).sum(axis=2)
        for unit in (1e-4, 1e6):
            assert is_ahead(posts, cause=Outside(0, DAY, daily * unit, True)) == bool(hours)


def test_posts_in_a_gap_or_on_a_topic_that_the_control_lacks_are_left_out():
    posts, _ = posts_and_news(replace(LATE, days=10), seed=0)
    values = np.ones((3, 8))
    values[1], values[2, 4] = np.nan, np.nan
    conditions = Conditions(None, False, np.empty(0), {"n": Outside(0, DAY, values, True)}, DAY)
    day = posts.time // DAY
    expected = (day < 8) & ((posts.topic == 0) | ((posts.topic == 2) & (day != 4)))
    np.testing.assert_array_equal(conditions.covered(posts).position, posts.position[expected])
