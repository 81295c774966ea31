"""Figures and tables for a paper, in which users' text stays text."""

import csv
import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import content_market as cm
from content_market.cli import main
from content_market.journal.tables import as_latex, verdict_table
from content_market.report import Chart

HOSTILE = r"""=1+1 <b>x</b> | [a](http://a.b) *b* $c$ \input{d} 50% & #e_f ~^ `g` -- "h" """.strip()
MARKS = st.text("\\{}$&#^_%~<>|[]*`-,'\"@:!.()wa1 \n", min_size=1).filter(str.strip)


def table_of(name, form):
    row = {"hypothesis": name, "cause": "a_supply", "effect": "b_demand", "verdict": "supported"}
    row |= {"pattern": "ahead", "lead_hours": 2.345, "lead_hours_low": 0.5, "lead_hours_high": 120}
    row |= {"estimate": 0.25, "ci_low": -0.012, "ci_high": 0.5, "p_value": 1e-5, "q_value": 0.0123}
    return verdict_table(pl.DataFrame([row]), form, significance=0.05)


def texts_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_row_is_rounded_for_reading_and_whole_in_csv():
    assert table_of("H1", "latex").splitlines()[7] == (
        r"H1 & a supply $\rightarrow$ b demand & supported & ahead & 2.3 {[}0.5, 120{]} & "
        r"+25\% {[}$-$1.2\%, +50\%{]} & \textless{}0.001 & 0.012 \\"
    )
    (row,) = csv.DictReader(io.StringIO(table_of(HOSTILE, "csv")))
    assert (row["hypothesis"], row["lead_hours"]) == (f"'{HOSTILE}", "2.345")


@given(MARKS | st.just(HOSTILE))
def test_any_name_is_one_cell_of_plain_text_in_markdown(name):
    tokens = MarkdownIt("js-default", {"html": True}).parse(table_of(name, "markdown"))
    cells = [tokens[at + 1].children for at, token in enumerate(tokens) if token.type == "td_open"]
    assert len(cells) == 8
    assert [(part.type, part.content) for part in cells[0]] == [("text", " ".join(name.split()))]


@given(MARKS)
def test_no_name_leaves_a_mark_that_latex_would_act_on(name):
    harmless = r"\\[&%$#_{}]|\\text[a-z]+\{\}|\\texttt\{\\char34\}|\{[\[\]*]?\}"
    assert not set(re.sub(harmless, "", as_latex(name))) & set('\\{}$&#^_%~<>|[]*`"\n')


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no LaTeX")
def test_latex_sets_a_name_as_it_was_written(tmp_path):
    page = r"\documentclass{article}\pdfpagewidth=60cm\begin{document}%s\end{document}"
    (tmp_path / "t.tex").write_text(page % table_of(HOSTILE, "latex"))
    subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True, input=b"")
    text = subprocess.check_output(["pdftotext", "t.pdf", "-"], cwd=tmp_path, text=True)
    assert all(part in text for part in ("<b>x</b>", "$c$", r"\input{d}", "50% & #e"))


def test_a_name_is_text_in_a_figure():
    data = pl.DataFrame({"Topic": ["<script>&\x02", "'+datum.c1+'"], "Posts [a.b]": [1, 2]})
    chart = Chart(HOSTILE[:40], data, mark="bar", x="Posts [a.b]", y="Topic", color="Topic")
    text = texts_in(cm.Figure(chart).to_svg())
    assert all(part in text for part in (HOSTILE[:39], "<script>&", "'+datum.c1+'", "Posts [a.b]"))


def test_each_kind_of_figure_has_its_title_and_its_axes(demo_output):
    figures = cm.load(demo_output).figures()
    topics = cm.load(demo_output).sql("select count(*) from dim_topics where topic_id != -1").item()
    assert sum(name.startswith("simulated-topic-") for name in figures) == topics
    kinds = {figure.block.title.rpartition(": ")[2]: figure for figure in figures.values()}
    assert len(kinds) >= 8
    for figure in kinds.values():
        text, block = " ".join(texts_in(figure.to_svg()).split()), figure.block
        axes = [getattr(block, "x", ""), getattr(block, "y", "")]
        assert all(part in text for part in (block.title, "Simulated data")), block.title
        assert "NaN" not in text
        assert all(axis in text for axis in axes)


def test_the_commands_write_figures_and_tables(demo_output, tmp_path, capsys):
    assert main(["figures", str(demo_output), "--only", "pair-h1", "--to", str(tmp_path)]) == 0
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"%PDF"]
    capsys.readouterr()
    assert main(["table", str(demo_output), "--format", "csv"]) == 0
    stated = cm.load(demo_output).sql("from rpt_hypotheses where hypothesis is not null")
    printed = pl.read_csv(io.StringIO(capsys.readouterr().out))
    assert printed["hypothesis", "p_value"].equals(stated["hypothesis", "p_value"])
    assert main(["table", str(tmp_path)]) == 2
