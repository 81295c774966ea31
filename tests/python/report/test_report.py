"""The report, as a reader's browser shows it."""

import csv
import re
import shutil
from xml.etree import ElementTree

import duckdb
import pytest

from content_market.common.phrasing import percent
from content_market.report import write_report
from content_market.report.blocks import show
from content_market.share import share

MARKUP = '=1+1</script><img src="x" onerror="document.title=1"><b id="bold">&amp;{{7*7}}'
USERS_TEXT = ("text", "label", "username", "top_terms", "term", "place", "entities", "cause_text")


@pytest.fixture(scope="module")
def page(open_report, demo_output):
    return open_report(demo_output / "report.html")


def edited_report(demo_output, folder, edit):
    """The report on a copy of the demo's marts, after `edit` has changed them."""
    shutil.copy(demo_output / "market.duckdb", folder)
    with duckdb.connect(folder / "market.duckdb") as market:
        edit(market)
    write_report(folder / "market.duckdb", folder / "report.html")
    return folder / "report.html"


def figure(page, title):
    return page.locator("figure", has=page.get_by_role("heading", name=title))


def saved(page, title, button):
    with page.expect_download() as download:
        figure(page, title).get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_the_page_opens_without_errors_or_requests(page):
    assert page.faults == []
    assert "Simulated data" in page.locator("header").inner_text()


def test_the_sections_stand_in_reading_order(page):
    titles = page.locator("h2").all_inner_texts()
    assert titles[:8] == [
        "The answer",
        "Who leads whom",
        "The evidence",
        "Topics",
        "The map of content",
        "The core accounts",
        "Unmet demand",
        "What was read",
    ]
    assert titles[-1] == "Methods"


def test_the_answer_and_the_diagram_show_both_planted_leads(page):
    assert page.locator("#section-1 .badge").all_inner_texts() == ["supported", "supported"]
    diagram = figure(page, "Leads between").locator("svg").text_content()
    assert re.search(r"H1 [\d.]+ hours", diagram)
    assert re.search(r"H2 [\d.]+ hours", diagram)


def test_choosing_a_pair_shows_its_own_curve_and_episodes(page, demo_market):
    page.locator("#section-3 .picker > .table tr[data-key='2']").click()
    page.wait_until_drawn()
    first = (
        "select effect_text from fct_lead_stories where hypothesis = 'H2' and is_for and rank = 1"
    )
    assert (
        demo_market.sql(first).fetchall()[0][0] in page.locator("#section-3 .details").inner_text()
    )
    rows = csv.DictReader(saved(page, "How much the second", "CSV").splitlines())
    shown = [float(row["Times the expected"]) for row in rows if row["Posts"] == "All posts"]
    curve = "select 1 + estimate from fct_lead_curves where hypothesis = 'H2' order by lag_hours"
    assert shown == pytest.approx([value for (value,) in demo_market.sql(curve).fetchall()], 1e-5)


def test_every_chart_is_drawn_with_both_axes_labelled(page):
    charts = page.locator("figure:visible .vega-embed").all()
    assert len(charts) >= 7
    assert len(charts) == page.locator("figure:visible").count() - 1  # The diagram has no axes.
    for chart in charts:
        assert len(set(chart.locator(".role-axis-title text").all_text_contents())) == 2
        assert "Simulated data" in chart.text_content()


def test_a_heading_sorts_numbers_by_value_both_ways(page):
    table = page.locator("#section-4 .picker > .table")
    for descending in (True, False):
        table.get_by_role("button", name="Posts").click()
        cells = table.locator("td:nth-child(3)").all_inner_texts()
        posts = [int(cell.replace(",", "")) for cell in cells]
        assert posts == sorted(posts, reverse=descending)


def test_choosing_a_topic_shows_its_own_posts_and_series(page, demo_market):
    picker = page.locator("#section-4 .picker")
    picker.locator(":scope > .table tr[data-key='3']").click()
    page.wait_until_drawn()
    for topic, is_shown in [(3, True), (0, False)]:
        query = "select text from rpt_topic_examples where topic_id = ? and rank = 1"
        post = demo_market.execute(query, [topic]).fetchall()[0][0]
        assert (post in picker.locator(".details").inner_text()) == is_shown

    rows = list(csv.DictReader(saved(page, "Demand and supply over", "CSV").splitlines()))
    assert {row["Topic"] for row in rows} == {"3"}
    day, posts = demo_market.sql(
        """
        select created_at::date::varchar, count(*)
        from fct_posts join dim_users using (user_id)
        where topic_id = 3 and is_core and kind in ('original', 'quote')
            and created_at between '2024-01-10' and '2024-04-10'
        group by 1 order by 2 desc, 1
        """
    ).fetchall()[0]
    shown = {(row["Group"], row["Measure"], row["Date (UTC)"][:10]): row for row in rows}
    assert float(shown["Core", "Supply", day]["Posts a day"]) == posts


@pytest.mark.parametrize(("title", "word"), [("Leads between", "Core"), ("by topic", "Posts")])
def test_a_figure_is_saved_as_svg_that_stands_alone(page, title, word):
    drawing = ElementTree.fromstring(saved(page, title, "SVG"))
    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
    assert {word, "Simulated data"} <= set(drawing.itertext())


def test_markup_shows_as_text_and_the_page_fits_a_phone(open_report, demo_output, tmp_path):
    def plant(market):
        columns = market.execute(
            "select table_name, column_name from duckdb_columns() "
            "where not internal and data_type = 'VARCHAR' and column_name in ?",
            [list(USERS_TEXT)],
        ).fetchall()
        for table, column in [*columns, ("rpt_files", "source"), ("rpt_ingest", "source")]:
            market.execute(f'update {table} set "{column}" = ? || "{column}"', [MARKUP])

    page = open_report(edited_report(demo_output, tmp_path, plant), width=375)
    assert page.faults == []
    assert page.locator("img, #bold").count() == 0
    for section in ("#section-3 .details", "#section-4 .details", "#section-6"):
        assert MARKUP in page.locator(section).inner_text()
    assert "</script>" in figure(page, "by topic").locator("svg").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    rows = list(csv.DictReader(saved(page, "Posts by what", "CSV").splitlines()))
    assert {row["Topic"][:5] for row in rows} == {"'=1+1"}


def test_empty_marts_give_a_page_and_a_shared_copy_without_errors(
    open_report, demo_output, tmp_path
):
    def empty(market):
        for (table,) in market.sql("show tables").fetchall():
            if table != "run_info":
                market.execute(f"delete from {table}")

    page = open_report(edited_report(demo_output, tmp_path, empty))
    assert page.faults == []
    assert "No topic was found" in page.locator("main").inner_text()
    share(tmp_path, tmp_path / "share")
    assert (tmp_path / "share" / "dim_topics.csv").read_text().count("\n") == 1


def test_many_topics_leave_the_page_small(demo_output, tmp_path):
    def grow(market):
        market.execute(
            """
            insert into dim_topics select * exclude (i) replace (i as topic_id)
            from dim_topics, range(100, 500) as copies (i) where topic_id = 0;
            insert into fct_granger select * exclude (i) replace (i as topic_id)
            from fct_granger, range(100, 500) as copies (i) where topic_id = 0;
            insert into fct_group_series select * exclude (i) replace (i as topic_id)
            from fct_group_series, range(100, 500) as copies (i) where topic_id = 0;
            update run_info set topics = topics + 400;
            """
        )

    assert edited_report(demo_output, tmp_path, grow).stat().st_size < 5_000_000


@pytest.mark.parametrize(
    ("value", "shown"),
    [(None, "–"), (True, "yes"), (12345, "12,345"), (1234.56, "1,235"), (-0.012345, "−0.0123")],
)
def test_values_are_rounded_for_reading(value, shown):
    assert show(value) == shown


def test_small_percentages_keep_a_decimal():
    assert [percent(0.123), percent(-0.0456), percent(0.5, "+")] == ["12%", "−4.6%", "+50%"]
