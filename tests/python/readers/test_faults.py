"""Bad records, damaged files and the limits."""

import gzip
import json

import pytest
import xlsxwriter

from content_market.common.errors import UserError
from content_market.readers import limits
from readers.samples import LONG_ID, as_lines, post, tweet


def posts(good, bad, **fault):
    return [post(n) for n in range(good)] + [post(good + n) | fault for n in range(bad)]


@pytest.mark.parametrize(("good", "bad"), [(1, 5), (114, 6)])
def test_five_bad_records_or_five_percent_are_rejected(read, good, bad):
    found = read({"a.csv": posts(good, bad, created_at="soon")})
    assert found.problems == [(good + 2 + n, "unreadable date") for n in range(bad)]
    assert set(found.records["detail"]) == {"soon", None}


def test_more_stop_the_build_and_other_files_do_not_dilute_them(read):
    with pytest.raises(UserError, match=r"a\.csv: 6 of 119 .* unreadable date .* line 115: 'soon'"):
        read({"a.csv": posts(113, 6, created_at="soon"), "b.csv": posts(500, 0)})


def test_an_input_with_only_bad_records_says_why(read):
    with pytest.raises(UserError, match=r"(?s)no readable posts.*a\.csv: 1 with no user id"):
        read({"a.csv": [post(user_id=" ")]})


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_a_missing_column_stops_the_build(read, suffix):
    with pytest.raises(UserError, match=rf"b\.{suffix} has no column `created_at`"):
        read({"a.csv": [post()], f"b.{suffix}": [{"id": "2", "user_id": "7", "text": "hi"}]})


@pytest.mark.parametrize(
    ("name", "rounded"),
    [
        ("a.csv", "1.23457E+18"),
        ("a.csv", "1,23457E+18"),
        ("a.csv", f"{LONG_ID}.0"),
        ("a.jsonl", float(LONG_ID)),
        ("a.parquet", float(LONG_ID)),
        ("a.xlsx", LONG_ID),
    ],
)
def test_a_rounded_column_is_refused_however_few_rows_use_it(read, name, rounded):
    with pytest.raises(UserError, match=r"6 values of `retweet_id` are rounded.*spreadsheet"):
        read({name: posts(200, 6, retweet_id=rounded)})


def test_a_few_rounded_ids_are_rejected_and_not_merged(read):
    found = read({"a.csv": posts(3, 2, id="1.23457E+18")})
    assert found.problems == [(5, "rounded id"), (6, "rounded id")]


def test_ids_cut_to_fifteen_digits_are_refused(read):
    cut = [post((LONG_ID // 10**4 + n) * 10**4) for n in range(4)]
    with pytest.raises(UserError, match="4 values of `id` are rounded"):
        read({"a.csv": cut})
    assert read({"a.csv": [*cut, post(LONG_ID)]}).posts.height == 5


def test_ids_that_only_look_like_numbers_stay_as_they_are(read):
    ids = ["007", "1.5", "12e45", "1e10", str(10**24 + 1)]
    found = read({"a.csv": [post(id_, retweet_id="NaN", quote_id="12.0") for id_ in ids]})
    assert found.filled("post_id", "retweet_id", "quote_id") == [
        {"post_id": id_, "quote_id": "12"} for id_ in sorted(ids)
    ]


def test_a_field_that_first_appears_late_is_read(read):
    late = post("late", retweet_id="1", reply_id="2", novel={"a": [1]})
    found = read({"a.jsonl": [post("first", text="@ann hi"), *posts(31_000, 0), late]}).posts
    assert found.select("retweet_id", "covariates").row(-1) == ("1", r'{"novel":"{\"a\":[1]}"}')
    assert found.filter(post_id="first")["kind"].item() == "original"


def test_notices_and_a_cut_last_line_are_counted_and_stop_nothing(read):
    notices = [{"delete": {"status": {"id": 1}}}, {"limit": {"track": 5}}] * 10
    cut = json.dumps(tweet(2, text="é"), ensure_ascii=False).encode().split(b"\xa9")[0]
    found = read({"a.jsonl": as_lines([*notices, tweet()]).encode() + cut})
    assert found.problems == [*((line, "notice") for line in range(1, 21)), (22, "cut line")]
    assert found.posts.height == 1


@pytest.mark.parametrize("name", ["array.json", "lines.jsonl.gz"])
def test_a_file_that_was_cut_short_keeps_the_records_before_the_cut(read, name):
    tweets = [tweet(number) for number in range(100)]
    array, packed = json.dumps(tweets, indent=1), gzip.compress(as_lines(tweets).encode())
    found = read({name: array[:-30] if name == "array.json" else packed[:-12]})
    assert found.posts.height >= 97
    assert [problem for _, problem in found.problems] == ["cut line"]


@pytest.mark.parametrize("cut", ["3,7,2024-03-15,hel", '3,7,2024-03-15,hi,"a, b'])
def test_a_cut_last_row_of_a_table_is_not_taken_for_a_post(read, cut):
    table = "id,user_id,created_at,text,retweet_id\n1,7,2024-03-15,hi,\n"
    assert read({"a.csv": table + cut}).problems == [(3, "cut line")]


def test_rows_that_all_leave_out_their_empty_cells_are_not_cut(read):
    table = "id,user_id,created_at,text,retweet_id\n1,7,2024-03-15,hi\n2,7,2024-03-15,hi"
    assert read({"a.csv": table}).posts.height == 2


def test_a_zero_in_every_empty_cell_makes_no_retweets(read):
    records = [post(1, retweet_id=0, quote_id=0), post(2, retweet_id=1, quote_id=0)]
    assert read({"a.csv": records}).filled("retweet_id", "quote_id") == [{}, {"retweet_id": "1"}]
    first = post(0)
    assert read({"b.csv": [first]}).posts["retweet_id"].to_list() == [None, "0", "1"]


def test_an_object_is_never_taken_for_an_id(read):
    record = {"id": 1, "user": {"id": 7}, "date": "2024-03-15", "content": "hi"}
    assert read({"a.jsonl": [record]}).posts["user_id"].to_list() == ["7"]
    with pytest.raises(UserError, match=r"object in place of an id.*user_id: user\.number"):
        read({"a.jsonl": [record | {"user": {"number": 7}}]})


def test_lines_that_are_no_posts_are_rejected_one_by_one(read):
    found = read(
        {"a.jsonl": as_lines([tweet(), 17, {"hello": 1}]) + "{oops}\n" + as_lines([tweet(2)])}
    )
    assert found.problems == [(2, "no user id"), (3, "no user id"), (4, "unreadable JSON")]


def test_texts_without_words_and_in_any_script_are_kept(read):
    texts = ["", "https://a.example/b", "🙂", "你好，世界", "مرحبا", "NA", "null", "=1+1"]
    records = [post(number, text=text) for number, text in enumerate(texts)]
    found = read({f"a.{suffix}": records for suffix in ("csv", "jsonl", "parquet")})
    assert found.posts["text"].to_list() == [text for text in texts for _ in range(3)]


DEEP = "[" * 100_000 + "]" * 100_000
PAST_A_LIMIT = {
    "deep.jsonl": (as_lines([post()]) + f'{{"a": {DEEP}}}\n', "line 2.* 500 levels"),
    "deep.json": (DEEP, "500 levels"),
    "long.jsonl": (as_lines([post(), post(text="a" * 300_000)]), "line 2.* 250,000 bytes"),
    "long.json": (json.dumps([post(text="a" * 300_000)]), "250,000 bytes"),
    "long.csv": ([post(text="a" * 1_100_000)], "1,000,000 characters"),
    "wide.csv": ([post(**{f"c{n}": "" for n in range(2_000)})], "2,000 columns"),
    "wide.jsonl": ([post(**{f"c{n}": "" for n in range(2_000)})], "2,000 columns"),
    "broken.json": ('[\n{"id": 1,\n oops, "text": "hello there"}]', "line 3, is not JSON"),
    "broken.parquet": (b"PAR1", "not readable Parquet"),
    "broken.xlsx": (b"PK", "not a readable workbook"),
    "broken.csv.gz": (b"plain", "cannot be read"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_that_is_broken_or_past_a_limit_is_named(read, monkeypatch, name):
    monkeypatch.setattr(limits, "RECORD_BYTES", 250_000)
    content, cause = PAST_A_LIMIT[name]
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        read({name: content})


def test_brackets_inside_a_text_are_no_nesting(read):
    text = '\\"[{' * 1000
    assert read({"a.jsonl": [post(text=text)]}).posts["text"].to_list() == [text]


def test_a_workbook_with_one_far_cell_is_refused_before_it_fills_the_memory(read, tmp_path):
    (tmp_path / "input").mkdir()
    with xlsxwriter.Workbook(tmp_path / "input" / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "id")
        sheet.write("XFD1048576", "x")
    with pytest.raises(UserError, match="20,000,000 cells"):
        read({})
