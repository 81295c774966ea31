"""From dbt's vars to the settings of a build, with an input that the readers can open."""

from pathlib import Path
from typing import Any

import yaml
from duckdb import DuckDBPyConnection

from content_market.common.errors import UserError
from content_market.common.workspace import remove
from content_market.events.watchlists import read_watchlists
from content_market.readers.outside import read_outside
from content_market.settings import Settings
from content_market.settings.check import check_early, check_values, setting_names
from content_market.settings.study import StudySettings
from content_market.settings.unused import refuse_unused
from content_market.topics.edits import read_edit_table

# dbt reads these while it loads the project and the profile, before it knows a project's vars.
_READ_EARLY = ("input", "output", "memory_limit")
_HOST_TABLES = {"posts_table": "posts", "users_table": "users", "follows_table": "follows"}


def prepare(as_yaml: str, session: DuckDBPyConnection) -> Settings:
    """Check the vars that the `settings_given` model collected, and lay out the input."""
    collected = yaml.safe_load(as_yaml)
    given = _given(collected)
    enabled = collected["enabled_analyses"]
    study = check_early(given)
    typed = set(given)
    given.setdefault("analyses", enabled)
    if "posts_table" in given:
        given["input"] = str(_copy_host_tables(given, study.work_folder / "host", session))
    elif "input" not in given:
        if not collected["is_standalone"]:
            raise UserError("Set the var `posts_table` to your table of posts, or `input`.")
        given = _with_demo(given, study)
    settings = check_values(given)
    if set(settings.analyses) != set(enabled):
        raise UserError(_needs_command_line("analyses"))
    refuse_unused(settings, typed)
    _read_small_files(settings)
    # What a failed build left there must not be published with this one.
    _emptied(settings.exports_folder)
    return settings


def _read_small_files(settings: Settings) -> None:
    """A file that cannot be read is reported now, and not after the posts are embedded."""
    if settings.topic_edits:
        read_edit_table(settings.topic_edits)
    if settings.series:
        read_outside(settings)
    read_watchlists(settings.watchlists)


def _given(collected: dict[str, Any]) -> dict[str, Any]:
    own, other, command = (collected[f"{kind}_vars"] for kind in ("own", "other", "command"))
    if collected["is_standalone"]:
        for name in _READ_EARLY:
            if name in own | other and name not in command:
                raise UserError(_needs_command_line(name))
    else:
        if "memory_limit" in own:
            raise UserError("Inside your own project, set `memory_limit` in your profile instead.")
        # The host project has vars of its own, so only those under our name can be misspelt.
        names = setting_names()
        other, command = (
            {k: v for k, v in found.items() if k in names} for found in (other, command)
        )
    rendered_tables = {name: own[name] for name in _HOST_TABLES if name in own}
    given = other | own | command | rendered_tables
    return {name: value for name, value in given.items() if value is not None}


def _needs_command_line(name: str) -> str:
    return (
        f"dbt needs `{name}` before it reads the vars in dbt_project.yml. "
        f"Give it on the command line: --vars '{{{name}: ...}}'."
    )


def _with_demo(given: dict[str, Any], study: StudySettings) -> dict[str, Any]:
    from content_market.simulation.demo import write_demo

    return write_demo(_emptied(study.work_folder / "demo"), study.seed) | given | {"is_demo": True}


def _copy_host_tables(given: dict[str, Any], folder: Path, session: DuckDBPyConnection) -> Path:
    """Save the host project's tables as plain input files, so that one reader serves both."""
    if "input" in given:
        raise UserError("Set either `posts_table` or `input`, not both.")
    _emptied(folder)
    for setting, name in _HOST_TABLES.items():
        if setting in given:
            session.table(given[setting]).write_parquet(str(folder / f"{name}.parquet"))
    return folder


def _emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder
