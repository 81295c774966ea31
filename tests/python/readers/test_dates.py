from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.readers.dates import read_times
from readers.samples import NOON, post


def times(texts, zone="UTC", order="auto"):
    found = read_times(pl.Series(texts, dtype=pl.String), timezone=zone, order=order)
    return found["created_at"].to_list()


WITH_ZONE = [
    "2024-03-15T12:30:45Z",
    "2024-03-15T12:30:45.000000000z",
    "2024-03-15 18:00:45+05:30",
    "2024-03-15T08:30:45-0400",
    "2024-03-15 14:30:45 +02",
    "2024-03-15 12:30:45 UTC",
    "Fri Mar 15 12:30:45 +0000 2024",
    "Fri, 15 Mar 2024 12:30:45 GMT",
    "Fri Mar 15 2024 13:30:45 GMT+0100",
    "Fri Mar 15 2024 13:30:45 GMT+0100 (Central European Standard Time)",
    "Fri Mar 15 08:30:45 EDT 2024",
    "2024-03-15 9:30:45 AM BRT",
    "2024-03-15 13:30:45 Europe/Paris",
    "20240315T123045Z",
    "1710505845",
    "1710505845.0",
    "1710505845000",
    "1710505845000000",
    "1710505845000000000",
]
WITHOUT_ZONE = [
    " 2024-03-15 12:30:45 ",
    "2024-03-15T12:30:45",
    "2024/3/15 12:30:45",
    "15.03.2024 12:30:45",
    "15/03/24 12:30:45",
    "3/15/2024 12:30:45 PM",
    "15-Mar-2024 12:30:45",
    "Friday, March 15th, 2024 at 12:30:45 p.m.",
    "20240315123045",
    "45366.521354166667",
]


def test_every_spelling_gives_the_same_instant():
    assert times(WITH_ZONE + WITHOUT_ZONE) == [NOON] * len(WITH_ZONE + WITHOUT_ZONE)


def test_only_times_without_a_zone_are_local():
    assert set(times(WITH_ZONE, "Asia/Tokyo")) == {NOON}
    assert set(times(WITHOUT_ZONE, "Asia/Tokyo")) == {NOON - timedelta(hours=9)}


def test_the_studys_zone_settles_an_abbreviation_with_several_meanings():
    texts = ["2024-03-15 18:00:45 IST", "2024-03-15 20:30:45 CST"]
    assert times(texts, "Asia/Kolkata") == [NOON, None]
    assert times(texts, "Asia/Shanghai") == [None, NOON]


def test_a_column_gives_the_zone_of_each_time_that_names_none():
    cases = {
        "+0530": "2024-03-15 18:00:45",
        "530": "2024-03-15 18:00:45",
        "-400": "2024-03-15 08:30:45",
        "UTC+1": "2024-03-15 13:30:45",
        "0": "2024-03-15 12:30:45",
        "America/New_York": "2024-03-15 08:30:45",
        "+05:30": "2024-03-15 18:00:45 India Standard Time",
        "+0200": "2024-03-15 13:30:45 CET",
        "CET": "2024-03-15T12:30:45Z",
        None: "2024-03-15 21:30:45",
    }
    zones, texts = pl.Series(list(cases)), pl.Series(list(cases.values()))
    found = read_times(texts, timezone="Asia/Tokyo", order="auto", zones=zones)
    assert found["created_at"].to_list() == [NOON] * len(cases)


@settings(max_examples=10)
@given(st.datetimes(datetime(2015, 1, 1), datetime(2025, 1, 1)))
def test_a_time_with_the_tz_databases_abbreviation_reads_back(instant):
    instant = instant.replace(microsecond=0)
    for place in ("America/Chicago", "Europe/Dublin", "Australia/Adelaide", "Asia/Jerusalem"):
        local = instant.replace(tzinfo=UTC).astimezone(ZoneInfo(place))
        assert times([f"{local:%Y-%m-%d %H:%M:%S %Z}"], place) == [instant]


def test_the_hours_that_clocks_skip_and_repeat_are_kept():
    found = times(["2024-03-10 02:30:00", "2024-11-03 01:30:00"], "America/New_York")
    assert found == [datetime(2024, 3, 10, 7, 30), datetime(2024, 11, 3, 5, 30)]


def test_what_is_not_a_time_is_never_guessed():
    texts = ["soon", "", None, "17", "1.7E+12", "2024-02-30", "0000-10-14T15:06:10Z", "12:30"]
    texts += ["2024-03-15 25:00", "2024-03-15 12:30:45 IST", "30:45.0", "2024-03", "٢٠٢٤-٠٣-١٥"]
    assert times(texts) == [None] * len(texts)


@settings(max_examples=15)
@given(
    st.lists(st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)), min_size=1),
    st.integers(-48, 56),
)
def test_any_written_time_reads_back(instants, quarters):
    instants = [instant.replace(microsecond=0) for instant in instants]
    zone = timezone(timedelta(minutes=15 * quarters))
    spellings = ["%Y-%m-%dT%H:%M:%S%z", "%a %b %d %H:%M:%S %z %Y", "%m/%d/%Y %I:%M:%S %p %z"]
    local = [instant.replace(tzinfo=UTC).astimezone(zone) for instant in instants]
    texts = [time.strftime(spelling) for spelling in spellings for time in local]
    assert times(texts, order="month_first") == instants * 3


def dated(*dates):
    return [post(10 + number, created_at=date) for number, date in enumerate(dates)]


@pytest.mark.parametrize("others", [[], ["13/02/2024", "02/13/2024"]])
def test_a_date_that_could_go_either_way_names_the_setting(read, others):
    with pytest.raises(UserError, match=r"a\.csv, line 2: the date '01/02/2024'.*`date_order`"):
        read({"a.csv": dated("01/02/2024", *others)})
    assert read({}, date_order="day_first").posts["created_at"][0] == datetime(2024, 2, 1)
    assert read({}, date_order="month_first").posts["created_at"][0] == datetime(2024, 1, 2)


def test_a_late_date_settles_the_order_of_its_own_file(read, small_batches):
    doubtful = ["01/02/2024"] * 50
    found = read({"a.csv": dated(*doubtful, "13/02/2024"), "b.csv": dated(*doubtful, "02/13/2024")})
    firsts = found.posts.filter(post_id="10").sort("source")["created_at"]
    assert firsts.to_list() == [datetime(2024, 2, 1), datetime(2024, 1, 2)]
