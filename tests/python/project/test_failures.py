"""Whatever goes wrong, the message says what, and the last good results stay."""

import errno
import os
import resource
import shutil
import subprocess
import sys

import duckdb
import pytest
from filelock import FileLock

from content_market.common import workspace
from content_market.common.errors import UserError
from content_market.report import write_report

HEADER = "id,user_id,created_at,text,topic\n"
ONE_POST = HEADER + "1,007,2024-01-01T10:00:00Z,Hello world,greetings\n"
# Ctrl-C comes when one of the two results has been replaced.
INTERRUPTED = """
import os, signal, sys, time
from content_market.cli import main

def interrupt(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("report.html"):
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.2)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
sys.exit(main(["build", "posts.csv", "--set=clustering=given", "--set=analyses=market"]))
"""


def command(folder, *arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "content_market", "build", "--set", "clustering=given", *arguments],
        cwd=folder,
        env=os.environ | {"NO_COLOR": "1"},
        capture_output=True,
        text=True,
        **options,
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder in which one post has been built, by relative paths."""
    folder = tmp_path_factory.mktemp("it's one post")
    (folder / "posts.csv").write_text(ONE_POST)
    done = command(folder, "posts.csv", "--set", "core=007")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("TOO LITTLE DATA") == 2
    return folder


@pytest.fixture
def untouched(folder):
    results = [folder / "warehouse" / name for name in ("market.duckdb", "report.html")]
    before = [file.read_bytes() for file in results]
    yield
    assert [file.read_bytes() for file in results] == before


@pytest.mark.usefixtures("untouched")
@pytest.mark.parametrize(
    ("posts", "setting", "words"),
    [
        (None, "seed=0", "bad.csv"),
        ("id,user_id,text\n1,a,hi\n", "seed=0", "created_at"),
        (HEADER + "".join(f"{n},a,soon,hi,t\n" for n in range(9)), "seed=0", "soon"),
        (
            HEADER + "".join(f"1,u{n},2024-01-01,hi,t\n" for n in range(9)),
            "seed=0",
            "posts need no id",
        ),
        (ONE_POST, "buckets=1d", "Did you mean `bucket`?"),
        (ONE_POST, "roles=friends", "'users' or 'activity'"),
        (ONE_POST, "core=7", '`core` names "7"'),
        (ONE_POST, "users_table=people", "only with `posts_table`"),
        (ONE_POST, "since=2030-01-01", "before since"),
    ],
)
def test_a_fault_is_named_without_a_traceback(folder, tmp_path, posts, setting, words):
    if posts:
        (tmp_path / "bad.csv").write_text(posts)
    done = command(folder, tmp_path / "bad.csv", "--set", setting)
    assert done.returncode == 2
    assert words in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.usefixtures("untouched")
def test_dbt_itself_shows_no_traceback(folder, build):
    built = build(folder / "warehouse", input=folder / "posts.csv", bucket="fortnight")
    assert built.returncode != 0
    assert "`bucket` cannot be 'fortnight'" in built.text
    assert "Traceback" not in built.text


@pytest.mark.usefixtures("untouched")
def test_a_second_build_into_one_folder_is_told_so(folder):
    with FileLock(folder / "warehouse" / ".work" / "build.lock"):
        done = command(folder, "posts.csv")
    assert done.returncode == 2
    assert "Another build is writing to" in done.stderr


@pytest.mark.usefixtures("untouched")
def test_a_build_that_cannot_write_leaves_the_last_results(folder):
    size = (folder / "warehouse" / "market.duckdb").stat().st_size // 2
    done = command(
        folder,
        "posts.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr


def test_a_folder_that_is_read_only_is_named(tmp_path, monkeypatch):
    def refuse(**_):
        raise PermissionError(errno.EACCES, "Permission denied")

    # Root, who runs many test machines, may write anywhere.
    monkeypatch.setattr(workspace, "TemporaryFile", refuse)
    with pytest.raises(
        UserError, match=r"cannot be written to: Permission denied\. Choose another"
    ):
        workspace.claim(tmp_path / ".work")


def test_ctrl_c_while_publishing_parts_no_files_and_says_what_happened(folder, tmp_path):
    output = shutil.copytree(folder / "warehouse", tmp_path / "warehouse")
    (tmp_path / "posts.csv").write_text(ONE_POST.replace("greetings", "farewells"))
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 130, done.stderr
    assert "The new results were already published" in done.stderr
    assert "Traceback" not in done.stderr
    for name in ("market.duckdb", "report.html"):
        assert b"farewells" in (output / name).read_bytes()


def test_a_build_replaces_the_file_that_a_reader_holds(folder):
    (folder / "two.csv").write_text(ONE_POST + "2,007,2024-01-02T10:00:00Z,Hello again,greetings\n")
    path = folder / "warehouse" / "market.duckdb"
    with duckdb.connect(path, read_only=True) as reader:
        done = command(folder, "two.csv")
        assert done.returncode == 0, done.stderr
        assert reader.sql("select count(*) from fct_posts").fetchall()[0] == (1,)
    with duckdb.connect(path, read_only=True) as reader:
        assert reader.sql("select count(*) from fct_posts").fetchall()[0] == (2,)


def test_the_report_names_no_encoder_where_nothing_was_embedded(folder, tmp_path):
    market = shutil.copy(folder / "warehouse" / "market.duckdb", tmp_path)
    with duckdb.connect(market) as database:
        database.execute("update run_info set clustering = 'neighbours', topics = 0")
    write_report(market, tmp_path / "report.html")
    assert "No post had any words" in (tmp_path / "report.html").read_text()
