"""Groups and hypotheses as people write them, and a study as one file."""

import duckdb
import polars as pl
import pytest

from content_market.building.settings_file import read_settings_file
from content_market.common.errors import UserError
from content_market.readers.groups import compared_values, named_groups
from content_market.settings import Settings
from content_market.settings.check import check_values

USERS = pl.DataFrame(
    {
        "user_id": ["1", "2", "3", "4", "007"],
        "username": ["Ann", "bo", "cy", "di", None],
        "is_core": [True, False, False, False, False],
        "party": ["D", "d ", "R", "R", None],
        "chamber": ["house", "senate", "house", None, "house"],
        "term": [1.0, 2.0, 2.0, 3.0, 1.0],
    }
).with_columns(is_producer=~pl.col("is_core"), is_consumer=~pl.col("is_core"))


def members(**settings):
    found = named_groups(duckdb.connect().from_arrow(USERS.to_arrow()), check_values(settings))
    return {name: set(ids) for name, ids in found.group_by("user_group").agg("user_id").rows()}


def test_a_member_must_fit_every_key_of_a_rule():
    groups = {
        "left": {"Party": "D"},
        "house": {"party": ["D", "R"], "chamber": "House"},
        "named": {"users": "@ann, 007"},
        "second": {"term": 2},
        "rest": {"except": ["Left", "named"]},
        "rank and file": {"party": "d", "except": "core"},
    }
    assert members(groups=groups) == {
        "left": {"1", "2"},
        "house": {"1", "3"},
        "named": {"1", "007"},
        "second": {"2", "3"},
        "rest": {"3", "4"},
        "rank and file": {"2"},
    }


def test_crossed_attributes_leave_out_whoever_lacks_one():
    crossed = compared_values(duckdb.connect().from_arrow(USERS.to_arrow()), ["chamber", "party"])
    assert dict(crossed.rows()) == {"1": "house D", "2": "senate d ", "3": "house R"}


@pytest.mark.parametrize(
    ("rule", "lead", "words"),
    [
        ({"party": "X"}, "a.supply -> b.supply", 'the party "X", which no member has'),
        ({"side": "D"}, "a.supply -> b.supply", "not a column of the users file. Use one of"),
        ({"party": "R", "term": 1}, "a.supply -> b.supply", "`b` has nobody in it"),
        ({"users": ["eve"]}, "a.supply -> b.supply", "not the id or username of a member"),
        ({"chamber": "house"}, "a.supply -> b.demand", r"share 1 account \(Ann\).*`except: a`"),
        ({"party": "R"}, "a.supply -> core.supply", "`except: core` to the rule of `a`"),
        ({"party": "R"}, "a.supply -> c.supply", "there is no group `c`"),
        ({"party": "R"}, "a -> b", "write `a.supply` or `a.demand`"),
        ({"party": "R"}, "a.supply, b.supply", "as one lead"),
        ({"party": "R"}, "news -> b.supply", "set `series`"),
        ({"party": "R"}, "periphery.demand -> core.supply", "the same lead as H1"),
        ({}, "a.supply -> b.supply", "give each group a rule"),
    ],
)
def test_a_question_that_cannot_be_asked_gets_its_mend(rule, lead, words):
    with pytest.raises(UserError, match=words):
        members(groups={"a": {"party": "D"}, "b": rule}, hypotheses={"mine": lead})


def test_a_hypothesis_is_kept_in_one_spelling_which_reads_back():
    settings = check_values(
        {"groups": {"Top": ["1"]}, "hypotheses": {"x": "top.Supply→Consumers.supply"}}
    )
    assert settings.hypotheses == {"x": "Top.supply -> producer.supply"}
    assert Settings.model_validate_json(settings.model_dump_json()) == settings


def test_a_settings_file_keeps_text_and_starts_paths_from_its_folder(tmp_path):
    text = "input: posts\r\nseries: a.csv\r\nsince:\r\ngroups: {a: {users: [007], state: NO}}\r\n"
    (tmp_path / "study.yml").write_bytes(text.encode("utf-8-sig"))
    assert read_settings_file(tmp_path / "study.yml") == {
        "input": str(tmp_path / "posts"),
        "series": str(tmp_path / "a.csv"),
        "groups": {"a": {"users": ["007"], "state": "NO"}},
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hypotheses:\n  a: x\n  a: y\n", "study.yml, line 3: `a` is given twice"),
        ("groups:\n\ta: x\n", "study.yml, line 2"),
        ("hypothesis: {}\n", "study.yml: .* Did you mean `hypotheses`"),
        ("- bucket\n", "settings by name"),
    ],
)
def test_a_bad_settings_file_is_named_with_its_place(tmp_path, text, words):
    (tmp_path / "study.yml").write_text(text)
    with pytest.raises(UserError, match=words):
        read_settings_file(tmp_path / "study.yml")
