"""The report, as a reader's browser shows it."""

import csv
import re
import shutil
from xml.etree import ElementTree

import duckdb
import polars as pl
import pytest
from axe_playwright_python.sync_playwright import Axe

from content_market.report import page as report_page
from content_market.report import write_report
from content_market.share import share
from content_market.simulation.demo import TROLL_USERNAMES

MARKUP = '=1+1</script><img src="x" onerror="document.title=1"><b id="bold">{{7*7}}'
USERS_TEXT = ("text", "label", "username", "top_terms", "term", "place", "entities")
H1, H2 = "#pair/consumer_demand-core_supply", "#pair/core_demand-producer_supply"
PAGES = ["", H1, "#topic/1", "#event/1", "#story/0", "#theme/1", "#account/1000001", "#find/e"]
A4_WIDTH = 718


@pytest.fixture(scope="module")
def opened(open_report, demo_output):
    return open_report(demo_output / "report.html")


@pytest.fixture
def page(opened):
    return visit(opened, "")


def visit(page, address, *, unfolds=False):
    page.evaluate("(address) => { location.hash = address }", address)
    page.wait_until_drawn()
    if unfolds:
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        page.wait_until_drawn()
    return page


def text(page):
    return page.locator("main").inner_text()


def column(page, title, name):
    cells = page.locator(".table:visible", has_text=title).first.locator(f"td[data-label='{name}']")
    return cells.all_inner_texts()


def edited_report(demo_output, folder, edit):
    """The report on a copy of the demo's marts, after `edit` has changed them."""
    shutil.copy(demo_output / "market.duckdb", folder)
    with duckdb.connect(folder / "market.duckdb") as market:
        edit(market)
    write_report(folder / "market.duckdb", folder / "report.html")
    return folder / "report.html"


def figure(page, title):
    return page.locator("figure:visible", has=page.get_by_role("heading", name=title))


def saved(page, title, button):
    with page.expect_download() as download:
        figure(page, title).get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_the_page_opens_without_errors_or_requests(page):
    assert page.faults == []
    assert "Simulated data" in page.locator("header").inner_text()


def test_the_first_screen_has_the_core_and_the_leads_with_their_hours(page, demo_market):
    assert "sim_core_01" in page.locator("#section-1").inner_text()
    assert page.locator("#section-1 .badge").all_inner_texts() == ["supported", "supported"]
    order = "select hypothesis from rpt_hypotheses where hypothesis is not null order by p_value"
    leads = page.locator(".findings li:has(.badge)").all()
    for lead, (name,) in zip(leads, demo_market.sql(order).fetchall(), strict=True):
        assert re.search(rf"{name}: .* by about [\d.]+ hours, between .* \(p ", lead.inner_text())
        assert lead.bounding_box()["y"] < 600
    assert re.search(r"H1 [\d.]+ hours", figure(page, "Leads between").text_content())


def test_a_pair_shows_its_own_curve_topics_and_episodes(page, demo_market):
    page.get_by_role("link", name="H2: Core demand → producer supply").click()
    page.wait_until_drawn()
    query = "select cause_text, effect_text from fct_lead_stories "
    query += "where hypothesis = 'H2' and rank = 1 and is_for"
    sides = page.locator(".episode").first.locator(".sides > div").all_inner_texts()
    for side, post in zip(sides, demo_market.sql(query).fetchall()[0], strict=True):
        assert " ".join(post.replace("&amp;", "&").split()) in side
    rows = csv.DictReader(saved(page, "How much the second", "CSV").splitlines())
    shown = [float(row["Times the expected"]) for row in rows if row["Posts"] == "All posts"]
    curve = "select 1 + estimate from fct_lead_curves where hypothesis = 'H2' order by lag_hours"
    assert shown == pytest.approx(demo_market.sql(curve).pl().to_series().to_list(), abs=1e-3)
    results, effects = (column(page, "Its topics", name) for name in ("Result", "Effect (%)"))
    assert [effect != "–" for effect in effects] == [result == "Leads" for result in results]


def test_a_topic_shows_the_tests_between_the_parties(page):
    visit(page, "#topic/0").get_by_role("button", name="Show more").click()
    assert "Supply by “Harbour” → supply by “Upland”" in column(page, "Tests in", "Lead")


def test_a_topic_shows_its_own_series_and_says_what_it_does_not_count(page, demo_market):
    rows = list(
        csv.DictReader(saved(visit(page, "#topic/3"), "Demand and supply", "CSV").splitlines())
    )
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
    assert "replies to others" in text(page)


def test_a_link_survives_reload_leaving_and_back(open_report, demo_output, demo_market):
    def shown_topics():
        page.wait_until_drawn()
        query = (
            "select topic_id, text from rpt_topic_examples where example = 'typical' and rank = 1"
        )
        by_post = {topic for topic, post in demo_market.sql(query).fetchall() if post in text(page)}
        rows = csv.DictReader(saved(page, "Demand and supply", "CSV").splitlines())
        return by_post, {int(row["Topic"]) for row in rows}

    page = open_report(demo_output / "report.html", address="#topic/2")
    visit(page, "#topic/7").reload()
    assert shown_topics() == ({7}, {7})
    page.goto("about:blank")
    page.go_back()
    assert shown_topics() == ({7}, {7})
    page.go_back()
    assert shown_topics() == ({2}, {2})


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d %B", "%b %d, %Y"])
def test_every_event_of_a_day_is_found_by_its_date(page, demo_market, spelling):
    events = demo_market.sql("select event_id, peak_at::date as day from fct_events").pl()
    day = events["day"].mode().min()
    page.get_by_role("searchbox").fill(day.strftime(spelling))
    page.wait_until_drawn()
    assert set(map(int, column(page, "Events:", "Rank"))) == set(events.filter(day=day)["event_id"])


@pytest.mark.parametrize(
    ("words", "kind"), [("CHESS", "topic"), ("chess", "story"), ("@sim_core_03", "account")]
)
def test_a_word_finds_a_page(page, words, kind):
    page.get_by_role("searchbox").fill(words)
    page.wait_until_drawn()
    page.locator(f".results a[href^='#{kind}/']").first.click()
    page.wait_until_drawn()
    assert page.locator("h2:visible").inner_text().startswith(f"{kind.title()}: ")
    page.go_back()
    page.wait_until_drawn()
    assert page.get_by_role("searchbox").input_value() == words


def test_an_event_has_typical_posts_beside_its_first(page):
    visit(page, "#event/1")
    first, typical = (column(page, title, "Posted (UTC)") for title in ("first posts", "Typical"))
    assert len(first) == len(typical) == 3
    assert max(first) <= min(typical)


def test_style_is_shown_in_words_under_pseudonyms_that_the_marts_resolve(page, demo_market):
    everything = text(visit(page, "", unfolds=True))
    assert not re.search("[⟦⟧`]|periphery", everything.partition("Settings")[0])
    author = "select pseudonym from fct_authorship where rank = 1 order by line"
    assert (
        column(page, "first guess for", "Writes most like")
        == demo_market.sql(author).pl().to_series().to_list()
    )
    posts = demo_market.sql(
        "select text from fct_posts join fct_troll_accounts using (user_id) "
        "where pseudonym = 'Account 2'"
    ).pl()["text"]
    visit(page, "#flagged/Account 2")
    assert {*column(page, "troll-like posts", "Post")} <= {" ".join(post.split()) for post in posts}
    assert not any(name in text(page) for name in TROLL_USERNAMES)


def test_keys_move_through_a_table_and_open_a_row(page):
    links = page.locator("[data-picker=topic] a")
    links.first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_until_drawn()
    assert page.url.endswith(links.nth(1).get_attribute("href"))
    key = "new KeyboardEvent('keydown', {key: 'f', ctrlKey: true, bubbles: true, cancelable: true})"
    assert page.evaluate(f"document.activeElement.dispatchEvent({key})")


def test_a_heading_sorts_numbers_by_value_both_ways(page):
    for descending in (True, False):
        page.locator("[data-picker=event]").get_by_role("button", name="Posts").click()
        posts = list(
            map(int, page.locator("[data-picker=event] td[data-label=Posts]").all_inner_texts())
        )
        assert posts == sorted(posts, reverse=descending)


def test_every_chart_is_drawn_with_both_axes_labelled(page):
    charts = visit(page, "", unfolds=True).locator("figure:visible .vega-embed").all()
    assert len(charts) >= 7
    assert len(charts) == page.locator("figure:visible").count() - 1  # The diagram has no axes.
    for chart in charts:
        assert len(set(chart.locator(".role-axis-title text").all_text_contents())) == 2
        assert "Simulated data" in chart.text_content()


@pytest.mark.parametrize(("address", "title"), [("", "Leads between"), (H2, "How much the second")])
def test_a_figure_is_saved_as_svg_with_its_title(page, address, title):
    drawing = ElementTree.fromstring(saved(visit(page, address), title, "SVG"))
    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
    assert title in " ".join(each.text for each in drawing.findall("{*}text"))
    assert "Simulated data" in drawing.itertext()


def test_axe_finds_no_serious_violation(page):
    for address in PAGES:
        options = {"resultTypes": ["violations"], "rules": {"color-contrast": {"enabled": True}}}
        context = {"exclude": [[".vega-embed svg"]]}
        found = Axe().run(visit(page, address, unfolds=True), context, options).response
        assert [
            each["id"] for each in found["violations"] if each["impact"] in ("serious", "critical")
        ] == []


@pytest.fixture(scope="module")
def marked_up(open_report, demo_output, tmp_path_factory):
    def plant(market):
        columns = market.execute(
            "select table_name, column_name from duckdb_columns() "
            "where not internal and data_type = 'VARCHAR' and column_name in ?",
            [list(USERS_TEXT)],
        ).fetchall()
        for table, name in [*columns, ("rpt_files", "source"), ("rpt_ingest", "source")]:
            market.execute(f'update {table} set "{name}" = ? || "{name}"', [MARKUP])
        for table in ("fct_event_posts", "fct_posts"):
            market.execute(f"update {table} set text = 'Q&amp;A ' || text || repeat(' la', 150)")

    return open_report(edited_report(demo_output, tmp_path_factory.mktemp("markup"), plant), 390)


def test_markup_shows_as_text_and_posts_as_they_were_read(marked_up):
    for address in PAGES:
        assert MARKUP in text(visit(marked_up, address))
    assert marked_up.faults == []
    assert marked_up.locator("img, #bold").count() == 0
    for address, title in [("#event/1", "first posts"), ("#theme/1", "Typical posts")]:
        post = column(visit(marked_up, address), title, "Post")[0]
        assert (post[:4], post[-1]) == ("Q&A ", "…")
    rows = csv.DictReader(
        saved(visit(marked_up, "", unfolds=True), "Posts by what", "CSV").splitlines()
    )
    assert {row["Topic"][:5] for row in rows} == {"'=1+1"}


@pytest.mark.parametrize(("media", "width"), [("screen", 390), ("print", A4_WIDTH)])
def test_nothing_is_hidden_or_cut_on_a_phone_or_on_paper(open_report, demo_output, media, width):
    page = open_report(demo_output / "report.html", width)
    page.emulate_media(media=media)
    for address in PAGES:
        visit(page, address, unfolds=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert "…" not in "".join(page.locator(".role-axis:visible").all_text_contents())


def test_empty_marts_give_a_page_and_a_shared_copy_without_errors(
    open_report, demo_output, tmp_path
):
    def empty(market):
        for (table,) in market.sql("show tables").fetchall():
            if table != "run_info":
                market.execute(f"delete from {table}")

    page = open_report(edited_report(demo_output, tmp_path, empty))
    assert page.faults == []
    assert "No topic was found" in text(page)
    share(tmp_path, tmp_path / "share")
    assert (tmp_path / "share" / "dim_topics.csv").read_text().count("\n") == 1


def test_the_shared_copy_says_what_it_is(open_report, demo_output, tmp_path):
    share(demo_output, tmp_path)
    opening = open_report(tmp_path / "report.html").locator("#section-1").inner_text()
    assert "Its core is the 10 accounts" in opening
    assert "It withholds every post" in opening
    steps = pl.read_csv(tmp_path / "topic_series.csv")["observed_days"].max()
    assert (steps, "Its series are weekly" in opening) == (7, True)


def test_a_page_with_too_much_to_say_keeps_to_its_size(demo_output, tmp_path):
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
            insert into dim_stories
            select * exclude (i) replace (i as story_id, sha256(i::text) || md5(i::text) as label)
            from dim_stories, range(5000, 60000) as copies (i) where story_id = 0;
            """
        )

    assert edited_report(demo_output, tmp_path, grow).stat().st_size <= report_page.MOST_BYTES
