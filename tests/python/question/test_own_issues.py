"""A whole study of the user's own groups, issues and outside series, against direct counts."""

import duckdb
import pytest

from content_market.report.market import Market
from content_market.share import shared_tables

WORDS = {"chess": ["chess", "pawn"], "jazz": ["jazz"], "common": ["the", "about"]}


@pytest.fixture(scope="module")
def output(build, demo_market, tmp_path_factory):
    """The outside series is the demo's own posts, a day early."""
    folder = tmp_path_factory.mktemp("question")
    demo_market.sql(
        """
        select created_at::date - 1 as time, 'News' as name, count(*) as value,
            case when text ilike '%chess%' then 'chess' when text ilike '%jazz%' then 'jazz' end
                as topic
        from fct_posts where topic is not null group by all
        """
    ).pl().write_csv(folder / "outside.csv")
    built = build(
        folder / "out",
        analyses=["market"],
        encoder="word_average",
        clustering="queries",
        topic_queries=WORDS,
        groups={"upland": {"party": "Upland"}, "harbour": {"party": "Harbour"}},
        hypotheses={"own": "upland.supply -> harbour.supply", "press": "news -> upland.supply"},
        series=folder / "outside.csv",
        controls=["news"],
        compare_by=["party", "is_core"],
    )
    assert built.returncode == 0, built.text
    return folder / "out"


@pytest.fixture(scope="module")
def market(output):
    with duckdb.connect(output / "market.duckdb", read_only=True) as connection:
        yield connection


def test_a_post_on_two_issues_counts_in_both_series_and_once_in_the_totals(market):
    posts = market.sql(
        "select text from fct_posts join dim_users using (user_id) where party = 'Upland' and "
        "(kind in ('original', 'quote') or (kind = 'reply' and parent_user_id = user_id))"
    ).pl()["text"]
    holds = {name: posts.str.contains(rf"(?i)\b({'|'.join(w)})\b") for name, w in WORDS.items()}
    assert (holds["chess"] & holds["common"]).any()
    series = market.sql(
        "select label, sum(fct_series.posts) from fct_series join dim_topics using (topic_id) "
        "where series = 'upland_supply' and topic_id != -1 group by all"
    )
    assert dict(series.fetchall()) == {name: is_in.sum() for name, is_in in holds.items()}
    total = "select sum(supply) from fct_demand_supply join dim_users using (user_id)"
    assert market.sql(f"{total} where party = 'Upland'").fetchall() == [(len(posts),)]


def test_a_series_is_a_control_of_every_test_but_its_own(market):
    rows = market.sql("from rpt_hypotheses where hypothesis is not null").pl()
    held = dict(rows["hypothesis", "controls"].rows())
    assert held == {"H1": "news", "H2": "news", "own": "news", "press": None}
    assert rows.filter(hypothesis="press")["verdict"].item() == "supported"
    statuses = market.sql(
        "select label, status from fct_granger join dim_topics using (topic_id) "
        "where cause = 'upland_supply' and effect = 'harbour_supply'"
    )
    assert dict(statuses.fetchall()) == {
        "chess": "tested",
        "jazz": "tested",
        "common": "not_in_series",
    }
    checks = market.sql("from rpt_robustness where check_name = 'without_controls'").pl()
    assert set(checks.drop_nulls("changes_verdict")["hypothesis"]) == {"H1", "H2", "own"}


def test_crossed_groups_each_have_their_series(market):
    names = market.sql("select distinct series from fct_series where is_comparison").pl()["series"]
    assert set(names) == {
        f"{party} {is_core}_{measure}"
        for party in ("Upland", "Harbour")
        for is_core in ("true", "false")
        for measure in ("supply", "demand")
    }


def test_an_outside_series_is_never_shared(market):
    for name, table in shared_tables(Market(market)).items():
        if "cause" in table.columns:
            assert "news" not in {*table["cause"], *table["effect"]}, name
