"""Doing what a refusal or a note says gives the posts that were planted."""

import re
import shlex
from datetime import UTC
from pathlib import Path

import polars as pl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.cli import parse_setting
from content_market.common.errors import UserError
from readers import community as written
from readers.community import community
from readers.samples import NOON, post, read_into, write
from readers.test_collectors import ALL, NO_QUOTES, graph, planted


def pasted(message):
    """The first setting in a message. It must be the same in YAML and on the command line."""
    setting = yaml.safe_load(re.search(r"`(\w+: .*?)`", message)[1])
    if "columns" in setting:
        argument = shlex.split(re.search(r"--set ('.*?')\.", message)[1])[0]
        assert dict([parse_setting(argument)]) == setting
    return setting


def refusal(read, files, **given):
    with pytest.raises(UserError) as error:
        read(files, **given)
    return str(error.value)


def foreign(one):
    return {
        "": one.epoch % 1000,
        "clave": one.id,
        "seguidores": 10 + one.epoch % 7,
        "alta del usuario": f"2010-01-0{one.user.handle[-1:].replace('0', '9')} 10:00:00",
        "quien": one.user.id,
        "biografia": f"All the news about {one.user.display}, every day of the week",
        "cuando": one.wall,
        "dice": one.text,
        "compartido": one.of("retweet", "id"),
        "respuesta a": one.of("reply", "id"),
    }


def nested(one):
    body = {"key": one.id, "postedAt": one.epoch, "says": one.words}
    links = {"repostOf": one.of("retweet", "id"), "answers": one.of("reply", "id")}
    return {"item": body | links | {"creator": {"uniqueId": one.user.handle}}, "platform": "x"}


def plain(one):
    basics = {"id": one.id, "user_id": one.user.id, "created_at": one.wall, "text": one.words}
    return basics | {f"{kind}_id": one.of(kind, "id") for kind in ALL[1:]}


def renamed(**names):
    return lambda one: {names.get(name, name): value for name, value in plain(one).items()}


REFUSED = {
    "foreign.csv": (NO_QUOTES, foreign),
    "nested.jsonl": (NO_QUOTES, nested),
    "no_text.parquet": (ALL, renamed(text="Post Copy")),
    "no_user.xlsx": (ALL, renamed(user_id="poster")),
    "no_id.csv": (ALL, renamed(id="nr: 1")),
    "ago.csv": (ALL, lambda one: plain(one) | {"created_at": "2 days ago", "sent": one.epoch}),
    "empty_user.csv": (ALL, lambda one: plain(one) | {"user_id": "", "from": one.user.handle}),
    "object.jsonl": (ALL, lambda one: plain(one) | {"user_id": {"number": one.user.id}}),
    "rounded_id.csv": (ALL, lambda one: plain(one) | {"id": f"{int(one.id):.5E}", "url": one.url}),
    "rounded_user.csv": (
        NO_QUOTES,
        lambda one: written.tags(one) | {"from_user_id_str": "7.001E+17"},
    ),
    "resaved_twint.csv": (
        ALL,
        lambda one: (
            written.twint(one)
            | {"user_id": "7.001E+17", "reply_to": "NA" if one.text.startswith("@") else []}
        ),
    ),
    "resaved_crowdtangle.csv": (
        ["original"],
        lambda one: (
            {
                "Page Name": one.user.display,
                "User Name": one.user.handle,
                "Facebook Id": "1.00064E+14",
            }
            | {
                "Post Created": f"{one.wall} GMT",
                "URL": f"https://www.facebook.com/{one.id}",
                "Message": one.text,
            }
        ),
    ),
    "zone.csv": (
        ALL,
        lambda one: plain(one) | {"created_at": f"{one.at.astimezone(INDIA):%Y-%m-%d %H:%M %Z}"},
    ),
}
INDIA = written.ZoneInfo("Asia/Kolkata")


@pytest.mark.parametrize("name", REFUSED)
def test_the_setting_in_a_refusal_gives_the_planted_posts(read, name):
    kinds, row = REFUSED[name]
    posts = community(1, kinds)
    message = refusal(read, {name: list(map(row, posts))})
    assert name in message
    assert graph(read({}, **pasted(message))) == planted(posts), message


NOTED = {
    "shared.csv": (("original", "retweet"), renamed(retweet_id="shared_from")),
    "action.csv": (
        NO_QUOTES,
        lambda one: written.unknown(one) | {"Post Type": "", "Action": one.kind},
    ),
    "hour.csv": (
        ALL,
        lambda one: plain(one) | {"created_at": one.wall[:10], "hora": one.wall[11:]},
    ),
    "wordless.csv": (ALL, lambda one: plain(one) | {"text": "", "caption": one.words}),
    "sent.csv": (ALL, lambda one: plain(one) | {"created_at": one.wall[:10], "sent": one.wall}),
}


@pytest.mark.parametrize("name", NOTED)
def test_the_setting_in_a_note_gives_the_planted_posts(read, name):
    kinds, row = NOTED[name]
    posts = community(2, kinds)
    note = read({name: list(map(row, posts))}).files["note"].item()
    found = read({}, **pasted(note))
    assert graph(found) == planted(posts), note
    assert found.files["note"].item() is None


@settings(max_examples=8)
@given(st.permutations(range(4)), st.integers(0, 99))
def test_columns_are_told_by_their_values_whatever_their_order(tmp_path_factory, order, seed):
    folder = tmp_path_factory.mktemp("order")
    posts = community(seed, ["original"])
    names = dict(
        zip(["id", "user_id", "created_at", "text"], (f"v{n}" for n in order), strict=True)
    )
    table = [dict(sorted((new, plain(one)[old]) for old, new in names.items())) for one in posts]
    with pytest.raises(UserError) as error:
        read_into(folder / "out", write(folder / "a.csv", table))
    assert pasted(str(error.value)) == {"columns": names}


def test_the_header_that_a_refusal_suggests_gives_the_expected_counts(read):
    body = (Path(__file__).parent / "collectors" / "twint_headerless" / "tweets.csv").read_text()
    message = refusal(read, {"a.csv": body})
    assert "has no header" in message
    posts = read({"a.csv": re.search(r"it is `(.*)`", message)[1] + "\n" + body}).models()[
        "int_posts"
    ]
    assert dict(posts["kind"].value_counts().rows()) == {"original": 12, "reply": 4}
    assert posts.filter(kind="reply")["is_parent_member"].all()
    assert f"{posts['created_at'].max().replace(tzinfo=UTC):%FT%T}" == "2022-03-10T06:23:07"


def test_the_order_of_dates_that_is_suggested_keeps_the_posts_together(read):
    table = [post(day, created_at=f"03/{day:02}/2024 10:00") for day in range(1, 9)]
    found = read({}, **pasted(refusal(read, {"a.csv": table})))
    assert set(found.posts["created_at"].dt.month()) == {3}


def test_a_header_too_far_down_is_named_with_its_line(read):
    table = f"id,user_id,created_at,text\n1,7,{NOON},hi\n"
    assert read({"a.csv": "a title\n" * 30 + table}).posts.height == 1
    message = refusal(read, {"a.csv": "a title\n" * 31 + table})
    assert "header on line 32, past the limit of 30 rows" in message


@pytest.mark.parametrize(("lost", "meaning"), [("created_at", "time"), ("text", "words")])
def test_a_table_that_lacks_a_field_gets_no_setting_that_would_misread_it(read, lost, meaning):
    table = pl.DataFrame(map(written.academictwitter, community())).drop(lost)
    message = refusal(read, {"a.csv": table.to_dicts()})
    assert f"No column seems to hold each post's {meaning}" in message
    assert "columns:" not in message


def test_a_users_file_is_told_its_own_column(read):
    message = refusal(read, {"a.csv": [post()], "users.csv": "party,user_number\nred,7\n"})
    assert "`columns: {user_id: user_number}`" in message
    assert read({}, columns={"user_id": "user_number"}).users["user_id"].to_list() == ["7"]


def test_retweets_that_a_file_marks_only_in_part_are_noted(read):
    table = [post(0, retweet_id="9"), *(post(n, text="RT @ann: hi") for n in range(1, 8))]
    assert (
        "7 posts start with `RT @` and are not marked"
        in read({"a.csv": table}).files["note"].item()
    )
