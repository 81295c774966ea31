"""Settings as people type them."""

from datetime import datetime, timedelta

import pytest
from docs.write_reference import pages
from hypothesis import given
from hypothesis import strategies as st

from content_market.building.settings_row import as_row
from content_market.cli import parse_setting
from content_market.common.errors import UserError
from content_market.settings import Settings
from content_market.settings.check import check_values
from content_market.settings.manual import entries
from content_market.settings.types import format_width, parse_width
from content_market.settings.unused import refuse_unused


@given(st.integers(1, 999_999))
def test_a_width_survives_being_written_and_read(seconds):
    assert parse_width(format_width(timedelta(seconds=seconds))) == timedelta(seconds=seconds)


@given(st.lists(st.from_regex(r"[0-9a-z_]{1,19}", fullmatch=True), min_size=1), st.booleans())
def test_ids_typed_on_the_command_line_stay_text(ids, in_brackets):
    typed = f"[{', '.join(ids)}]" if in_brackets else ",".join(ids)
    assert check_values(dict([parse_setting(f"core={typed}")])).core == ids


def test_dates_are_whole_days_in_the_zone_of_the_study():
    settings = check_values(
        {"since": "2024-01-01", "until": "2024-01-01", "timezone": "asia/tokyo"}
    )
    row = as_row(settings).to_pylist()[0]
    assert row["since"] == datetime(2023, 12, 31, 15)
    assert row["until"] == datetime(2024, 1, 1, 14, 59, 59, 999_999)
    assert Settings.model_validate_json(row["as_json"]) == settings


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"languages": [False]}, "put it in quotes"),
        ({"since": "01/02/2024"}, "such as 2020-10-31"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, "before `until`"),
        ({"bucket": "0h"}, "such as 30m"),
        ({"analyses": ["markets"]}, "'market', 'events'"),
        ({"timezone": "Mars"}, "Europe/Paris"),
    ],
)
def test_a_bad_value_gets_its_mend(setting, words):
    with pytest.raises(UserError, match=words):
        check_values(setting)


def test_every_setting_has_a_meaning():
    assert [entry.name for entry in entries() if not entry.meaning] == []


def test_the_reference_pages_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"


@pytest.mark.parametrize(
    ("unused", "makes_it_used"),
    [
        ({"users_table": "people"}, {"posts_table": "tweets"}),
        ({"follows_table": "ties"}, {"posts_table": "tweets"}),
        ({"troll_labels": __file__}, {"analyses": "troll_style"}),
        ({"theme_prevalence": "party"}, {"analyses": "themes"}),
        ({"compare_by": "party", "analyses": "events"}, {"analyses": "market"}),
        ({"event_clusters": __file__, "analyses": "market"}, {"analyses": "events"}),
        ({"core_size": 3, "core": "a, b"}, {"core": []}),
        ({"encoder": "word_average", "clustering": "given"}, {"clustering": "kmeans"}),
        ({"topics": 5, "clustering": "given"}, {"clustering": "kmeans"}),
        ({"topics": 5, "clustering": "pca_grid", "grid_side": 0.5}, {"grid_side": "auto"}),
        ({"subtopics": 3}, {"clustering": "recursive"}),
        ({"grid_components": 2}, {"clustering": "pca_grid"}),
        ({"vector_column": "e"}, {"encoder": "given"}),
        ({"event_pool_small": False}, {"event_clusters": __file__}),
    ],
)
def test_a_setting_is_used_or_refused(unused, makes_it_used):
    with pytest.raises(UserError, match=f"`{next(iter(unused))}` would do nothing"):
        refuse_unused(check_values(unused), unused)
    used = unused | makes_it_used
    refuse_unused(check_values(used), used)
