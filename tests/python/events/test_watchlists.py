from datetime import datetime, timedelta

import duckdb
import polars as pl
import pytest
from benchmarks.harness import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.events.watching import watch
from content_market.events.watchlists import read_watchlists

START = datetime(2024, 1, 1, 8)
EXAMPLE = read_watchlists([ROOT / "examples" / "watchlist.yml"])
OFFICIAL = "Example_Road_Agency"
SCHEMA = {
    "post_id": pl.String,
    "user_id": pl.String,
    "username": pl.String,
    "created_at": pl.Datetime("us"),
    "clean_text": pl.String,
    "latitude": pl.Float64,
    "longitude": pl.Float64,
}


def watched(*posts, now=1000):
    """Each post is (minute, username, text) and perhaps a latitude and longitude."""
    rows = [
        (
            f"{number:02}",
            f"id-{name}",
            name,
            START + timedelta(minutes=minute),
            text,
            *(at or [None] * 2),
        )
        for number, (minute, name, text, *at) in enumerate(posts)
    ]
    relation = duckdb.from_arrow(pl.DataFrame(rows, SCHEMA, orient="row").to_arrow())
    return watch(relation, EXAMPLE, START + timedelta(minutes=now))


def states(*posts, now=1000):
    return watched(*posts, now=now)["alerts"]["state"].to_list()


def test_a_second_account_confirms_under_any_spelling_of_the_place():
    alerts = watched(
        (0, "ana", "CHOQUE en el peri"),
        (10, "ben", "Accidente en #AnilloPeriferico"),
        (50, OFFICIAL, "Carambola en Anillo Periférico"),
    )["alerts"]
    confirmed_at, official_at = (START + timedelta(minutes=minute) for minute in (10, 50))
    assert alerts.rows() == [
        (
            "traffic",
            "00",
            "Anillo Periférico",
            "crash",
            "confirmed",
            confirmed_at,
            "02",
            official_at,
        )
    ]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ((30, "ben", "choque en Peri"), ["confirmed"]),
        ((31, "ben", "choque en Peri"), ["expired", "expired"]),
        ((5, "ana", "sigue el choque en Peri"), ["expired"]),
        ((5, "ben", "choque en Reforma #evita"), ["expired", "expired"]),
        ((5, "ben", "inundación en Peri"), ["expired", "expired"]),
        ((5, "ben", "qué bonito atardecer en Peri"), ["expired"]),
        ((5, "ben", "choque del periodista"), ["expired"]),
        ((5, "ben", "qué choque #Evita"), ["confirmed"]),
        ((5, "ben", "qué choque @Grúas"), ["confirmed"]),
        ((5, "ben", "otro #choque @example_traffic_radio"), ["expired"]),
        ((5, "ben", "@example_traffic_radio el Peri está parado"), ["confirmed"]),
        ((5, "example_traffic_radio", "Peri parado"), ["confirmed"]),
        ((5, "ben", "choque en Peri", 20.67, -103.35), ["expired"]),
        ((100, OFFICIAL, "choque en Peri"), ["expired"]),
    ],
)
def test_what_confirms_a_report(second, expected):
    first = (0, "ana", "#choque en Peri #evita @grúas @example_traffic_radio")
    assert states(first, second) == expected


@pytest.mark.parametrize(("north", "expected"), [(0.004, ["confirmed"]), (0.005, ["expired"] * 2)])
def test_coordinates_within_500_meters_are_one_place(north, expected):
    # A thousandth of a degree of latitude is 111 meters.
    posts = (0, "ana", "choque", 19.4, -99.1), (5, "ben", "choque", 19.4 + north, -99.1)
    assert states(*posts) == expected


def test_an_alert_stays_open_while_its_window_runs():
    assert states((0, "ana", "choque en Peri"), now=30) == ["open"]
    assert states((0, "ana", "choque en Peri"), now=31) == ["expired"]


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 120),
            st.sampled_from(["ana", "ben", "eva"]),
            st.sampled_from(["choque en Peri", "choque en Reforma #x", "choque #x"]),
        ),
        max_size=10,
    ).map(sorted),
    st.integers(0, 120),
)
def test_later_posts_change_no_settled_alert(posts, now):
    columns = "opening_post_id", "state", "confirmed_at"
    early = watched(*(post for post in posts if post[0] <= now), now=now)["alerts"]
    late = watched(*posts)["alerts"]
    assert set(early.filter(pl.col("state") != "open")[columns].rows()) <= set(late[columns].rows())


def test_what_comes_before_official_reports_is_suggested():
    posts = [(500 + minute, "eva", "hola mundo") for minute in range(20)]
    for start in (0, 2000):
        posts += [(start, "ana", "hola, madrazo en Peri #parados")]
        posts += [(start + 20, OFFICIAL, "choque en Periférico")]
    suggested = watched(*posts)["suggestions"]
    # Each is in both early posts, and in 2 of all 24.
    assert sorted(suggested.filter(pl.col("lift") > 2).drop("watchlist").rows()) == [
        ("account", "@ana", 2, 2, 12, 20),
        ("hashtag", "#parados", 2, 2, 12, 20),
        ("word", "madrazo", 2, 2, 12, 20),
    ]


def test_values_stay_text_and_lists_may_be_typed_with_commas(tmp_path):
    (tmp_path / "roads.yml").write_text("Keywords: crash, no\naccounts: 007\nplaces: [101]\n")
    (watchlist,) = read_watchlists([tmp_path / "roads.yml"])
    assert (watchlist.name, watchlist.keywords) == ("roads", {"incident": ["crash", "no"]})
    assert (watchlist.accounts, watchlist.places) == (["007"], {"101": []})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keyword: [a]\nplaces: [b]", "under `keyword`"),
        ("keywords: [a]", "add `places` or `bounding_box`"),
        ("keywords: [a]\nplaces: {X: [n], Y: [Ñ]}", "'Ñ' stands for both 'X' and 'Y'"),
        ("keywords: [a]\nplaces: [b]\nplaces: [c]", "'places' comes twice"),
        ("accounts: [@a]", "put quotes around names"),
        ("keywords: [a]\nbounding_box: {south: 2, north: 1, west: 1, east: 2}", "south must be"),
        ("- " * 2000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_a_bad_watchlist_says_why(tmp_path, text, message):
    (tmp_path / "roads.yml").write_text(text)
    with pytest.raises(UserError, match=message):
        read_watchlists([tmp_path / "roads.yml"])
