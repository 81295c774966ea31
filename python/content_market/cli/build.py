"""Run the dbt project for the command, and show its steps instead of its log."""

import json
import re
import sys
import time
from pathlib import Path
from typing import Any

from content_market.common import workspace
from content_market.common.errors import UserError
from content_market.settings.check import check_early

# The models that take time, and what to call them.
STEPS = {
    "raw_files": "Reading the input",
    "int_vectors": "Embedding the texts",
    "int_topic_fit": "Finding topics",
    "int_text_stories": "Finding stories",
    "int_events": "Finding events",
    "int_themes": "Fitting themes",
    "int_troll_scores": "Scoring troll-like style",
    "int_authorship": "Finding likely authors",
    "int_series": "Counting demand and supply",
    "int_leads": "Testing who leads whom",
}
# How dbt passes on a `UserError` from Python, `error()` in SQL, and the plugin's `OutputError`.
_USER_ERROR = re.compile(
    r"(?:errors\.UserError:|Invalid Input Error:|Output Error\n)(.*)", re.DOTALL
)
# How DuckDB passes on Ctrl-C, in a query and in a function of ours.
_INTERRUPTED = re.compile(r"Query interrupted|KeyboardInterrupt")


def project_folder() -> Path:
    """A wheel carries the dbt project inside the package; a checkout has it at its root."""
    package = Path(__file__).parents[1]
    return package / "project" if (package / "project").is_dir() else package.parents[1]


def build(given: dict[str, Any], *, is_verbose: bool) -> int:
    # Before dbt sees them, since it writes its vars to its log.
    settings = check_early(given)
    dbt_folder = settings.work_folder / workspace.DBT
    lock = workspace.claim(settings.work_folder)
    # dbt appends to its log, which may quote the posts of an earlier build.
    workspace.sweep(dbt_folder, keep=["partial_parse.msgpack"])
    lock.release()
    market = settings.output / "market.duckdb"
    before = _identity(market)
    try:
        failure = _run_dbt(given, dbt_folder, is_verbose=is_verbose)
    except KeyboardInterrupt:
        print(f"Interrupted. {_state(market, before)}", file=sys.stderr)
        return 130
    if failure is None:
        return 0
    if found := _USER_ERROR.search(failure):
        raise UserError("\n".join(line.strip() for line in found[1].strip().splitlines()))
    print(
        f"The build failed. {_state(market, before)}\n{failure}\n"
        f"dbt's log is {dbt_folder / 'dbt.log'}",
        file=sys.stderr,
    )
    return 1


def _identity(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def _state(market: Path, before: tuple[int, int] | None) -> str:
    if _identity(market) == before:
        return "Earlier results are untouched."
    return f"The new results were already published, in {market.parent}."


def _run_dbt(given: dict[str, Any], dbt_folder: Path, *, is_verbose: bool) -> str | None:
    """The first failure, if there is one."""
    from dbt.cli.main import dbtRunner

    watcher = _Watcher()
    project = str(project_folder())
    outcome = dbtRunner(callbacks=[] if is_verbose else [watcher]).invoke(
        [
            *("build", "--project-dir", project, "--profiles-dir", project, "--target", "local"),
            *("--target-path", str(dbt_folder), "--log-path", str(dbt_folder)),
            *("--log-level", "info" if is_verbose else "none", "--vars", json.dumps(given)),
            *("--log-level-file", "info", "--no-write-json"),
            *("--exclude-resource-type", "unit_test"),
        ]
    )
    if outcome.success:
        return None
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    failures = [
        f"{result.node.name}: {result.message}"
        for result in outcome.result or []
        if result.status in ("error", "fail")
    ]
    failure = failures[0] if failures else str(outcome.exception)
    if _INTERRUPTED.search(failure):
        raise KeyboardInterrupt
    return failure


class _Watcher:
    """Prints each step as it starts, and the closing summary."""

    def __init__(self) -> None:
        self.started = time.monotonic()

    def __call__(self, event: Any) -> None:
        if event.info.name == "PrintEvent":
            print(event.info.msg)
        elif event.info.name == "NodeStart" and (step := STEPS.get(event.data.node_info.node_name)):
            minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
            print(f"[{minutes}:{seconds:02}] {step}", file=sys.stderr)
