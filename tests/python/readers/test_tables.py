"""CSV, TSV, xlsx and Parquet as people save them."""

import csv
import gzip
import io
import json
from datetime import UTC

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.headerless import read_headerless
from content_market.readers.tables import read_lines, read_table
from readers.samples import LONG_ID, NOON, post, write

TEXT = 'Zoë said "a, b;\tc"\nand left 🙂'
HEADER = ["id", "user_id", "created_at", "text"]
ROW = [str(LONG_ID), "007", str(NOON), TEXT]


def table(header=HEADER, rows=(ROW,), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


SAVED = {
    "semicolons.csv": table(delimiter=";"),
    "tabs.tsv": table(delimiter="\t"),
    "excel_unicode.txt": table(delimiter="\t").encode("utf-16"),
    "mark.csv": table().encode("utf-8-sig"),
    "packed.csv.gz": gzip.compress(table().encode(), mtime=0),
    "title.csv": "Posts, as of March\n\n" + table(),
    "sep.csv": "sep=;\r\n" + table(delimiter=";"),
    "empty_rows.csv": table(rows=[[], ["", " ", "", ""], ROW, []]),
    "joined.csv": table(rows=[]) + table(),
    "spelt.csv": table([" ID", "User Id ", "createdAt", "TEXT"]),
    "common.csv": table(["tweet_id", "author_id", "date", "full_text"]),
    "trailing.csv": table(rows=[[*ROW, "", ""]]),
    "guarded.csv": table(rows=[[f'="{LONG_ID}"', "'007", *ROW[2:]]]),
    "grouped.csv": table(rows=[[f"{LONG_ID:,}", *ROW[1:]]]),
    "date_and_time.csv": table(
        [*HEADER[:2], "date", "time", "text"], [[*ROW[:2], *ROW[2].split(), TEXT]]
    ),
    "typed.parquet": [
        post(id=LONG_ID, user_id="007", created_at=NOON.replace(tzinfo=UTC), text=TEXT)
    ],
    "typed.xlsx": [post(LONG_ID, user_id="007", created_at=NOON, text=TEXT)],
    "typed.jsonl": [post(id=LONG_ID, user_id="007", text=TEXT)],
}


def test_every_way_to_save_a_table_gives_the_same_post(read):
    found = read(SAVED).records.select("source", "post_id", "user_id", "created_at", "text")
    assert sorted(found.rows()) == [(name, ROW[0], "007", NOON, TEXT) for name in sorted(SAVED)]


def test_an_open_quote_in_an_unquoted_file_swallows_nothing(read, small_batches):
    texts = ["fine"] * 40 + ['"open', 'six" nails', '"Quoted" he said', "fine", '"open again']
    lines = [f"{number:02}\t7\t{NOON}\t{text}\n" for number, text in enumerate(texts)]
    lines.insert(41, f'40b\t7\t{NOON}\tsays "so" too\n')
    found = read({"a.tsv": "\t".join(HEADER) + "\n" + "".join(lines)}).posts
    assert found["text"].to_list() == [*texts[:41], 'says "so" too', *texts[41:]]
    assert found["record"].to_list() == list(range(2, 48))


def test_two_stray_quotes_do_not_join_the_rows_between_them(read):
    texts = ['"cut short…', "fine", 'he said so"']
    lines = ["\t".join(post(number, text=text).values()) for number, text in enumerate(texts)]
    assert read({"a.tsv": "\n".join(["\t".join(HEADER), *lines])}).posts["text"].to_list() == texts


cells = st.text('ab ,;"\n\r\t\\é#', max_size=6)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(cells, cells), max_size=8),
    st.sampled_from(",;\t"),
    st.booleans(),
    st.integers(1, 60),
)
def test_any_written_table_reads_back_with_its_lines(tmp_path_factory, rows, mark, is_wide, size):
    # A cell past the header sends the rest of the file from Polars to the `csv` module.
    rows = [[str(place), *row, *[""] * is_wide] for place, row in enumerate(rows)]
    path = write(tmp_path_factory.getbasetemp() / "a.csv", table("nxy", rows, delimiter=mark))
    reader = csv.reader(io.StringIO(table("nxy", rows, delimiter=mark), newline=""), delimiter=mark)
    lines = [reader.line_num + 1 for _ in reader]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "BATCH_BYTES", size)
        found = read_table(path, required=["n", "x"], line="line")
    assert found.select("n", "x", "y").rows() == [
        tuple(cell.strip() or None for cell in row[:3]) for row in rows
    ]
    if not any("\r" in cell for row in rows for cell in row):
        assert found["line"].to_list() == lines[:-1]


def test_a_workbook_gives_every_sheet_of_posts(read, tmp_path):
    (tmp_path / "input").mkdir()
    with xlsxwriter.Workbook(tmp_path / "input" / "a.xlsx") as book:
        book.add_worksheet().write("A1", "Notes")
        for number in (1, 2):
            sheet = book.add_worksheet()
            sheet.write("B2", "A title")
            sheet.write_row("B4", HEADER)
            sheet.write_row("B5", [number, 7, str(NOON), 2024])
    assert read({}).posts.select("record", "post_id", "user_id", "text").rows() == [
        (5, "1", "7", "2024"),
        (5, "2", "7", "2024"),
    ]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_other_columns_become_the_same_covariates_in_every_format(read, suffix):
    posts = [post(1, Party='a "b"', likes=3, **{"*": "x"}), post(2, likes=None, lang="")]
    found = read({f"a.{suffix}": posts}).posts
    assert json.loads(found["covariates"][0]) == {"*": "x", "likes": "3", "party": 'a "b"'}
    assert found.select("covariates", "lang").row(1) == (None, None)


def test_the_columns_setting_wins_and_the_displaced_column_is_kept(read):
    for columns in ({"id": "Key"}, {"Key": "id"}):
        found = read({"a.csv": [post(1, key="k")]}, columns=columns)
        assert found.filled("post_id", "covariates") == [
            {"post_id": "k", "covariates": '{"id_input":"1"}'}
        ]


def test_a_misspelt_name_in_the_columns_setting_stops_the_build(read):
    with pytest.raises(UserError, match="`retweet_id` from `sharde`"):
        read({"a.csv": [post(1, shared="9")]}, columns={"retweet_id": "sharde"})


def test_another_encoding_is_named_and_never_guessed(read):
    content = table(rows=[[*ROW[:3], "Zoë"]]).encode("cp1252")
    with pytest.raises(UserError, match=r"a\.csv is not utf-8 .* `encoding`"):
        read({"a.csv": content})
    assert read({}, encoding="cp1252").posts["text"].to_list() == ["Zoë"]


def test_small_tables_and_text_files(tmp_path):
    labels = write(tmp_path / "a.csv", "Labels\nAccount ;Note\n 007;\n")
    found = read_table(
        labels, required=["user_id"], optional=["x"], aliases={"user_id": ["account"]}
    )
    assert found.to_dicts() == [{"user_id": "007", "note": None, "x": None}]
    with pytest.raises(UserError, match=r"a\.csv has no column `label`"):
        read_table(labels, required=["label"])
    corpus = write(tmp_path / "b.tsv", '7\t"a, b\tc\r\n\r\n8\td\r\n'.encode("utf-16"))
    assert read_lines(corpus) == ['7\t"a, b\tc', "", "8\td"]
    assert read_headerless(corpus, ["who", "text"]).rows() == [("7", '"a, b\tc'), ("8", "d")]
