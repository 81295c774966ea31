"""Which files are read, and the users and follows beside the posts."""

import hashlib
import os
from pathlib import Path

import pytest

from content_market.common.errors import UserError
from content_market.readers import ingest
from content_market.readers.posts import checked
from readers.samples import LONG_ID, as_lines, post, tweet


def _append(path):
    with path.open("a") as stream:
        stream.write(as_lines([post("late")]))


def test_a_mixed_folder_accounts_for_every_file(read, tmp_path):
    files = {
        "a.csv": [post(1)],
        "nested/b": [tweet(2)],
        "README.md": "# About",
        "notes.txt": "Collected in März".encode("cp1252"),
        "package.json": '{"name": "x"}',
        "codebook.csv": "column,meaning\nid,a number\n",
        "clusters.csv": "user_id,text\n7,hi\n",
        "photo.png": b"\x89PNG\xff",
        "all.zip": b"PK",
        "empty.csv": "",
        ".hidden.csv": [post(3)],
        "old/.work/input/posts.csv": [post(4)],
        "market/exports/posts.csv": [post(5)],
    }
    settings = {"output": tmp_path / "input" / "market"}
    found = read(files, event_clusters=tmp_path / "input" / "clusters.csv", **settings)
    assert found.posts["post_id"].to_list() == ["1", "2"]
    skipped = found.files.filter(content="skipped")
    assert set(skipped["source"]) == {*list(files)[2:-2], "old"}
    assert skipped["note"].null_count() == 0
    content = (tmp_path / "input" / "a.csv").read_bytes()
    assert found.files.filter(source="a.csv").select("format", "bytes", "checksum").rows() == [
        ("csv", len(content), hashlib.sha256(content).hexdigest())
    ]


def test_nothing_that_a_build_or_share_writes_is_read_as_input(read, tmp_path, demo_output):
    results = [path.name for path in demo_output.iterdir() if path.is_file()]
    assert "event_clusters.csv" in results
    written = {name: [post(2)] for name in [*results, "public/run_info.csv", "public/a.csv"]}
    files = {"a.csv": [post(1)], "exports/a.csv": [post(3)], **written}
    # The second time, the results are those of an earlier build.
    for output in (tmp_path / "input", tmp_path / "elsewhere"):
        assert read(files, output=output).files["source"].to_list() == ["a.csv", "exports/a.csv"]


@pytest.mark.parametrize("change", [Path.unlink, lambda path: os.truncate(path, 5000), _append])
def test_a_file_that_changes_while_it_is_read_is_refused(
    read, tmp_path, monkeypatch, small_batches, change
):
    def changing(frame, settings):
        if frame.height and not changes:
            changes.append(change(tmp_path / "input" / "a.jsonl"))
        return checked(frame, settings)

    changes = []
    monkeypatch.setattr(ingest, "checked", changing)
    with pytest.raises(UserError, match=r"a\.jsonl changed while it was being read"):
        read({"a.jsonl": [post(number) for number in range(200)]})


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.RData", "saveRDS"),
        ("a.pkl", "to_parquet"),
        ("messages.html", "as JSON"),
        ("a.tar.gz", "unpack"),
    ],
)
def test_a_format_that_is_not_read_is_named(read, name, advice):
    with pytest.raises(UserError, match=rf"{name}: an? .*{advice}"):
        read({name: b"\x00\x01"}, name)


def test_a_part_that_lost_its_header_is_no_stray(read):
    with pytest.raises(UserError, match=r"b\.csv has no header"):
        read({"a.csv": [post(1)], "b.csv": ",".join(post(2).values())})


def test_a_path_that_exists_is_never_a_glob(read, tmp_path):
    files = {"[a].csv": [post(1)], "a.csv": [post(2)], "users.csv": "user_id\n7\n"}
    found = read(files, "[a].csv", output=tmp_path / "k=[o]ut*")
    assert (found.posts["post_id"].to_list(), found.users["user_id"].to_list()) == (["1"], ["7"])
    assert read({}, "?.csv").posts["post_id"].to_list() == ["2"]
    with pytest.raises(UserError, match=r"no file or folder at .*b\*\.csv"):
        read({}, "b*.csv")


def test_users_keep_their_attributes_and_a_repeated_one_counts_once(read):
    users = "Members\nID;Screen Name;Rank;Party\n007;ann;1,5;NA\n8;;;\n8;bob;2;red\n"
    follows = [{"user_id": 8, "follows_user_id": LONG_ID}] * 2
    found = read({"a.csv": [post()], "Users.csv": users, "follows.parquet/part-0.parquet": follows})
    assert found.users.to_dicts() == [
        {"user_id": "007", "username": "ann", "rank": 1.5, "party": None},
        {"user_id": "8", "username": "bob", "rank": 2, "party": "red"},
    ]
    assert found.follows.rows() == [("8", str(LONG_ID))]


@pytest.mark.parametrize(
    ("users", "cause"),
    [
        ("name\nann\n", "has no column `user_id`"),
        ("user_id,rank\n7,1\n8,best\n", "line 3: the rank 'best'"),
        ("user_id,rank\n,1\n", "line 2, has no `user_id`"),
        ("user_id\n1.23457E+18\n", "line 2, has the rounded id"),
    ],
)
def test_a_bad_users_file_stops_the_build(read, users, cause):
    with pytest.raises(UserError, match=rf"users\.csv.*{cause}"):
        read({"a.csv": [post()], "users.csv": users})
