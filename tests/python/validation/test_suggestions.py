"""An issue's keyword catches half of a planted subject."""

import random

import duckdb
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from content_market.cli import main
from content_market.validation.population import Population
from content_market.validation.suggestions import EDGE, HASHTAGS, STORIES, WORDS, suggest

RAIL = ["platform", "timetable", "carriage", "signal", "#commute"]
FILLER = [f"w{first}{second}" for first in "abcdefgh" for second in "abcdefgh"]


def planted_market(folder, seed, kind="keywords"):
    chance = random.Random(seed)
    # Story 0 has the keyword, 1 is on the subject without it, and 2 has it in another sense.
    words = [
        *((0, ["train", *chance.sample(RAIL, 3)]) for _ in range(60)),
        *((1, ["tram", *chance.sample(RAIL, 4)]) for _ in range(40)),
        *((2, ["train", "puppy"]) for _ in range(5)),
        *((3 + number % 20, []) for number in range(600)),
    ]
    rows = [(story, " ".join(own + chance.sample(FILLER, 5))) for story, own in words]
    posts = pl.DataFrame(rows, ["story_id", "text"], orient="row")
    with duckdb.connect(folder / "market.duckdb") as market:
        market.register("planted", posts.with_columns(post_id=pl.row_index().cast(pl.String)))
        market.execute(
            """
            create table run_info as select '{}' as settings;
            create table dim_stories as select distinct story_id, 's' || story_id as label
                from planted;
            create table fct_posts as select *, 'original' as kind, '' as parent_post_id
                from planted;
            create table bridge_post_topics as select post_id, 0 as topic_id from planted
                where text like 'train %';
            create table dim_topics as select unnest([0, 1]) as topic_id, false as is_overlay,
                unnest(['rail', 'unused']) as label, '' as found_label, '' as top_terms, ? as kind
            """,
            [kind],
        )
    return Population.of(folder)


@pytest.mark.parametrize("seed", range(3))
def test_what_the_keyword_misses_comes_first(tmp_path, seed):
    found = suggest(planted_market(tmp_path, seed))
    assert set(found[WORDS]["term"][:5]) == {"tram", *RAIL[:4]}
    assert found[WORDS].filter(term="tram")["inside", "would_add"].row(0) == (0, 40)
    assert found[HASHTAGS]["term"].to_list() == ["#commute"]
    assert found[STORIES]["label", "inside", "would_add"].rows() == [("s1", 0, 40)]
    assert found[EDGE].filter(side="outside")["text"].str.starts_with("tram").all()
    assert found[EDGE].filter(side="inside")["text"][:5].str.contains("puppy").all()


def test_the_command_prints_and_writes_its_suggestions(tmp_path, capsys):
    planted_market(tmp_path, 0)
    assert main(["suggest", str(tmp_path), "--to", str(tmp_path / "s.xlsx")]) == 0
    printed = capsys.readouterr().out
    assert "tram (+40)" in printed
    assert "unused\n  It needs 10 texts" in printed
    book = CalamineWorkbook.from_path(tmp_path / "s.xlsx")
    assert book.sheet_names == [WORDS, HASHTAGS, STORIES, EDGE]


def test_a_build_without_issues_is_told_so(tmp_path, capsys):
    planted_market(tmp_path, 0, kind="topic")
    assert main(["suggest", str(tmp_path)]) == 2
    assert "`topic_queries`" in capsys.readouterr().err
