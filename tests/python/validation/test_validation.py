"""Sheets are filled by simulated coders, who know a planted truth."""

import shutil

import duckdb
import numpy as np
import polars as pl
import pytest
from python_calamine import CalamineWorkbook
from scipy import stats

from content_market.cli import main
from content_market.common.errors import UserError
from content_market.validation.answers import read_answers
from content_market.validation.population import Population
from content_market.validation.scores import score
from content_market.validation.sheet import LETTERS, NONE, write_sheet
from content_market.validation.statistics import alpha, weighted_share
from content_market.validation.workbooks import write_workbook

LABELS = ["Rail, trains", "=Schools", "Parks"]
# The build's topic, the true one, whether the issue holds it, whether it should, and how many.
PLANTED = [
    (0, 0, False, False, 300),
    (0, 1, False, True, 30),
    (1, 1, True, True, 30),
    (1, 1, False, False, 10),
    (2, 2, True, False, 10),
    (2, 2, False, False, 20),
]


def planted_market(folder, planted=PLANTED):
    rows = [row[:4] for row in planted for _ in range(row[4])]
    posts = pl.DataFrame(rows, ["topic_id", "truth", "is_held", "is_about"], orient="row")
    posts = posts.with_columns(post_id=pl.row_index().cast(pl.String))
    with duckdb.connect(folder / "market.duckdb") as market:
        market.register("planted", posts)
        market.execute(
            """
            create table run_info as select '{}' as settings;
            create table dim_stories (story_id integer, label varchar);
            create table fct_posts as select post_id, 'original' as kind, null::int as story_id,
                null::varchar as parent_post_id,
                format('={} {} {}', truth, is_about, post_id) as text
            from planted;
            create table bridge_post_topics as
                select post_id, topic_id::int as topic_id from planted
                union all select post_id, 3 from planted where is_held;
            create table dim_topics as select *, label as found_label, '' as top_terms from (
                select unnest([0, 1, 2]) as topic_id, unnest(?) as label, 'topic' as kind,
                    false as is_overlay
                union all select 3, 'fares', 'keywords', true
            )
            """,
            [LABELS],
        )
    return Population.of(folder)


def tabs_of(path):
    book = CalamineWorkbook.from_path(path)
    tables = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }
    return {name: pl.DataFrame(rows, top, orient="row") for name, (top, *rows) in tables.items()}


def drawn(population, path, per_topic=1000, seed=0):
    write_sheet(population, path, per_topic=per_topic, seed=seed)
    return tabs_of(path)


def truly(coding):
    return coding.with_columns(
        topic=pl.col("text").str.slice(1, 1).replace_strict(["0", "1", "2"], LABELS),
        issues=pl.when(pl.col("text").str.contains("true")).then(pl.lit("fares")),
    )


def scored(population, *paths):
    return score(population, *read_answers(population, paths))


@pytest.fixture(scope="module")
def population(tmp_path_factory):
    return planted_market(tmp_path_factory.mktemp("market"))


@pytest.fixture(scope="module")
def filled(population, tmp_path_factory):
    return truly(drawn(population, tmp_path_factory.mktemp("sheet") / "all.xlsx")["Coding"])


def test_a_census_gives_the_planted_precision_and_recall(population, filled, tmp_path):
    filled.write_csv(tmp_path / "a.csv")
    tables = scored(population, tmp_path / "a.csv")
    topics = tables["rpt_topic_validation"]
    assert topics["precision"].to_list() == pytest.approx([300 / 330, 1, 1, 30 / 40])
    assert topics["recall"].to_list() == pytest.approx([1, 40 / 70, 1, 30 / 60])
    assert tables["rpt_validation"]["accuracy"].to_list() == pytest.approx([370 / 400, 360 / 400])


def test_samples_are_weighted_back_to_all_texts_and_cover_the_truth(population, tmp_path):
    recalls = []
    for seed in range(25):
        coding = drawn(population, tmp_path / f"{seed}.xlsx", 15, seed)["Coding"]
        truly(coding).write_csv(tmp_path / "a.csv")
        topics = scored(population, tmp_path / "a.csv")["rpt_topic_validation"]
        recalls.append(topics.select("recall", "recall_low", "recall_high").row(3))
    value, low, high = np.transpose(recalls)
    # Unweighted, the issue's recall would be about 0.71.
    assert np.median(value) == pytest.approx(0.5, abs=0.08)
    assert np.sum((low <= 0.5) & (high >= 0.5)) >= 23


def test_the_sheet_is_blind_seeded_and_holds_only_text(population, tmp_path):
    first, again, other = (
        drawn(population, tmp_path / f"{name}.xlsx", 10, seed)
        for name, seed in [("a", 1), ("b", 1), ("c", 2)]
    )
    assert all(first[name].equals(again[name]) for name in first)
    assert set(first["Coding"]["item"]) != set(other["Coding"]["item"])
    assert first["Coding"].columns == ["item", "text", "topic", "issues"]
    assert set(first["Coding"]["topic"]) == {""}
    # A formula would be read back as its value.
    assert first["Coding"]["text"].str.starts_with("=").all()
    assert first["Coding"]["text"].str.head(2).rle().len() > 10
    with pytest.raises(UserError, match="exists"):
        drawn(population, tmp_path / "a.xlsx")


def test_a_coder_who_knows_the_topics_finds_every_intruder(tmp_path):
    population = planted_market(tmp_path, [(n, n, False, False, 30) for n in range(3)])
    sets = drawn(population, tmp_path / "a.xlsx", 5)["Intrusion"]
    subjects = [[text[1] for text in row] for row in sets.select(LETTERS).rows()]
    odd = [min(range(4), key=lambda place: row.count(row[place])) for row in subjects]
    for shift in (0, 1):
        letters = pl.Series([LETTERS[place - shift].upper() for place in odd])
        sets.with_columns(intruder=letters).write_csv(tmp_path / "a.csv")
        found = scored(population, tmp_path / "a.csv")["rpt_validation"]
        assert found.select("items", "accuracy").row(0) == (9, 1 - shift)
    assert len(set(odd)) > 1


def test_a_sheet_as_people_save_it_scores_the_same(population, filled, tmp_path):
    filled.write_csv(tmp_path / "clean.csv")
    untidy = filled.reverse().select(
        Notes=pl.lit("sure"),
        Issue=pl.col("issues").str.to_titlecase().fill_null("None") + " ",
        Topic="'" + pl.col("topic").str.to_uppercase().str.replace(", ", ","),
        ITEM=pl.col("item").str.to_uppercase(),
    )
    text = "My coding\r\n\r\n" + untidy.write_csv(separator=";", line_terminator="\r\n")
    (tmp_path / "untidy.csv").write_text(text, "utf-16", newline="")
    write_workbook(tmp_path / "untidy.xlsx", {"Notes": pl.DataFrame({"a": ["b"]}), "Mine": untidy})
    clean = scored(population, tmp_path / "clean.csv")
    for name in ("untidy.csv", "untidy.xlsx"):
        assert all(clean[key].equals(t) for key, t in scored(population, tmp_path / name).items())


def test_recall_is_unknown_when_a_stratum_was_not_coded(population, filled, tmp_path):
    filled.filter(~pl.col("text").str.starts_with("=2")).write_csv(tmp_path / "a.csv")
    rail = scored(population, tmp_path / "a.csv")["rpt_topic_validation"].row(0, named=True)
    assert (rail["precision"], rail["recall"]) == (pytest.approx(300 / 330), None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"topic": pl.lit("Prks")}, "line 2, column `topic`: 'Prks' is not on the list.*'Parks'"),
        ({"item": pl.lit("p0123456789ab")}, "line 2: the item 'p0123456789ab' is not of this"),
        ({"item": pl.lit(None)}, "line 2: an answer has no `item`"),
        ({"item": pl.col("item").first()}, "is there twice"),
        ({"topic": pl.lit(None), "issues": pl.lit(None)}, "has no answers"),
        ({"topic": pl.lit(None)}, f"`issues` is empty, and no row says “{NONE}”"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_place(population, filled, tmp_path, change, message):
    filled.with_columns(**change).write_csv(tmp_path / "a.csv")
    with pytest.raises(UserError, match=rf"a\.csv.*{message}"):
        scored(population, tmp_path / "a.csv")


def test_a_sheet_fits_no_build_with_other_topics(filled, tmp_path):
    filled.write_csv(tmp_path / "a.csv")
    moved = planted_market(tmp_path, [*PLANTED[:-1], (1, 2, False, False, 20)])
    with pytest.raises(UserError, match="not of this build"):
        scored(moved, tmp_path / "a.csv")


@pytest.mark.parametrize("hits", [0, 1, 13, 20])
def test_equal_weights_give_the_exact_binomial_interval(hits):
    found = (np.arange(20) < hits).astype(float)
    share = weighted_share(np.full(20, 7.0), found, 1 - found, unseen_hit=7, unseen_miss=7)
    assert share == pytest.approx((hits / 20, *stats.binomtest(hits, 20).proportion_ci()))


def test_alpha_is_that_of_krippendorffs_worked_example():
    coders = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    votes = [[unit.count(value) for value in "12345"] for unit in zip(*coders, strict=True)]
    value, low, high = alpha(np.array(votes, float))
    assert value == pytest.approx(0.743, abs=0.0005)
    assert low < value < high


def test_two_coders_reach_the_report_and_the_methods(demo_output, tmp_path, capsys):
    shutil.copy(demo_output / "market.duckdb", tmp_path)
    assert main(["sample", str(tmp_path), "--to", str(tmp_path / "s.xlsx")]) == 0
    tabs = tabs_of(tmp_path / "s.xlsx")
    rows, label = tabs["Coding"].head(100), pl.lit(tabs["Topics"]["label"][1])
    for name, count in (("a", 50), ("b", 60)):
        topic = pl.when(pl.row_index() < count).then(label).otherwise(pl.lit(NONE))
        write_workbook(tmp_path / f"{name}.xlsx", tabs | {"Coding": rows.with_columns(topic=topic)})
    assert main(["validate", *(str(tmp_path / name) for name in ("", "a.xlsx", "b.xlsx"))]) == 0
    # Of 200 answers, 110 and 90 are of each kind, and 10 texts have both: 1 - 199 * 20 / 19,800.
    sentence = "they agreed 90% of the time, and Krippendorff's α was 0.80"
    assert sentence in " ".join(capsys.readouterr().out.split())
    page = (tmp_path / "report.html").read_text("utf-8").replace("&#39;", "'")
    assert page.count(sentence) == 2
