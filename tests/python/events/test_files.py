from datetime import datetime

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.events.files import read_clusters, read_judgements, write_clusters

LINE = '7,lima,0042,1349827200752,9,rain,"Rain, in Lima"\n'
ROW = ("7", "lima", "0042", "9", "rain", "Rain, in Lima", datetime(2012, 10, 10, 0, 0, 0, 752000))


def saved(folder, text):
    (folder / "file.csv").write_text(text, newline="")
    return folder / "file.csv"


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        "\ufeff" + LINE.replace("\n", "\r\n") + ",,,,,,\r\n",
        "My clusters\n\ncluster_id,entities,tweet_id,timestamp_ms,user_id,tokens,text\n" + LINE,
        "7;lima;0042;1349827200752;9;rain;Rain, in Lima\n",
        "7\tlima\t0042\t1349827200752\t9\train\tRain, in Lima\n",
        "7,lima,0042,1349827200752,9,rain,Rain, in Lima\n",
    ],
)
def test_clusters_read_the_same_however_they_were_saved(tmp_path, text):
    assert read_clusters(saved(tmp_path, text)).rows() == [ROW]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE + "7,lima,43\n", "line 2, has too few columns"),
        (LINE + LINE.replace("0042", ""), "line 2, lacks an id"),
        (LINE.replace("0042", "2.55843E+17"), "line 1, has an id that a spreadsheet has rounded"),
        (LINE.replace("1349827200752", "1349827200"), "line 1, has a timestamp that is not"),
        (LINE + LINE.replace("1349827200752", "2012-10-10"), "line 2, has a timestamp"),
        (LINE.replace('Lima"', "Lima") + LINE, "line 1, is not CSV"),
        ("just some words\n", "has no line of clusters"),
    ],
)
def test_a_bad_file_of_clusters_names_the_line(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read_clusters(saved(tmp_path, text))


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text("=@+-'\",;\n aé", min_size=1, max_size=8).map(str.strip).filter(bool))
def test_exported_texts_are_no_formulas_and_read_back_unchanged(tmp_path, text):
    names = ["event_id", "entities", "post_id", "user_id", "tokens", "text", "created_at"]
    post = pl.DataFrame([(*ROW[:5], text, ROW[6])], names, orient="row")
    write_clusters([post.with_columns(clean_text="text")], tmp_path / "out.csv")
    assert pl.read_csv(tmp_path / "out.csv", has_header=False)[0, 6][0] not in "=@+-"
    assert read_clusters(tmp_path / "out.csv").rows() == post.rows()


@pytest.mark.parametrize("text", ["1 10\n2 11\n3 10\n", "event,tweet\n1,10\n2,11\n\n3,10\n"])
def test_a_post_judged_twice_keeps_its_last_event(tmp_path, text):
    assert sorted(read_judgements(saved(tmp_path, text)).rows()) == [("2", "11", 3), ("3", "10", 3)]


def test_judgements_with_more_columns_are_refused(tmp_path):
    with pytest.raises(UserError, match="'0 10 1' is no post's id"):
        read_judgements(saved(tmp_path, "1 0 10 1\n"))
