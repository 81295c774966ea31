"""Put a finished build's results in the output folder, each file in one atomic step."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

import duckdb

from content_market.building.serve import read_settings
from content_market.building.summary import summarise
from content_market.common import workspace
from content_market.common.errors import UserError
from content_market.common.workspace import EXPORTS, LEAD_TABLES, MARKET, REPORT
from content_market.leads.inputs import Inputs
from content_market.report import write_report
from content_market.settings import Settings

# The tables that also hold posts which are left out of the study, or words which are withheld.
_AS_READ = {"raw_posts", "stg_posts", "int_linked_posts", "int_clean_texts", "int_texts"}
_HAS_LEFT_OUT = """
    select exists (from rpt_ingest where outcome = 'rejected')
        or exists (from int_users where is_excluded)
"""
# `dim_users` takes its attributes from the users file, so its YAML cannot describe them.
_ATTRIBUTE = "An attribute of the member, as the users file gave it."


class Mart(TypedDict):
    name: str
    description: str
    columns: dict[str, str]


def publish(
    work: duckdb.DuckDBPyConnection,
    marts: list[Mart],
    timings: dict[str, float],
    seeds: list[str],
    *,
    is_fresh: bool,
) -> str:
    """Publish the marts of the working database, and return the closing summary.

    `timings` names every model that was built. `is_fresh` says that the database began empty.
    """
    settings = read_settings(work.table("settings"))
    draft = settings.work_folder / "draft"
    try:
        workspace.remove(draft)
        draft.mkdir()
        work.execute("update run_info set timings = ?", [json.dumps(timings)])
        _copy_marts(work, marts, draft / MARKET)
        write_report(draft / MARKET, draft / REPORT)
        files = [draft / MARKET, draft / REPORT, *sorted(settings.exports_folder.glob("*"))]
        summary = summarise(work, [settings.output / file.name for file in files])
        if "market" in settings.analyses:
            files.append(_copy_lead_tables(work, draft / LEAD_TABLES))
        private = _AS_READ if work.sql(_HAS_LEFT_OUT).fetchall()[0][0] else set()
        if private or not is_fresh:
            _copy_work(work, {*timings, *seeds} - private, draft / workspace.DATABASE)
        # Ctrl-C reaches only this thread, which then waits: it cannot part the files.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_move_in, files, draft, settings).result()
    except (
        OSError,
        duckdb.IOException,
        duckdb.TransactionException,
        duckdb.FatalException,
    ) as error:
        raise UserError(
            f"The results could not be written to {settings.output}: {error}. "
            "Check that it has free space and that you may write to it, and build again."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return summary


def _copy_marts(work: duckdb.DuckDBPyConnection, marts: list[Mart], path: Path) -> None:
    # The oldest storage format, so that BI tools with an older DuckDB can open the file.
    work.execute(f"attach {_literal(str(path))} as market (storage_version 'v1.0.0')")
    work.begin()
    for mart in marts:
        name = _identifier(mart["name"])
        work.execute(f"create table market.{name} as from {name}")
        work.execute(f"comment on table market.{name} is {_literal(mart['description'].strip())}")
        for column in work.sql(f"from {name}").columns:
            comment = _literal(mart["columns"].get(column, _ATTRIBUTE).strip())
            work.execute(f"comment on column market.{name}.{_identifier(column)} is {comment}")
    work.commit()
    work.execute("checkpoint market")
    work.execute("detach market")


def _copy_lead_tables(work: duckdb.DuckDBPyConnection, path: Path) -> Path:
    """What the tests read and found, for new tests and for a replication package."""
    work.execute(f"attach {_literal(str(path))} as lead_tables (storage_version 'v1.0.0')")
    for name in (*Inputs.names(), "leads"):
        work.execute(f"create table lead_tables.{name} as from int_{name}")
    work.execute("create table lead_tables.build as select built_at, timings from run_info")
    work.execute("detach lead_tables")
    return path


def _copy_work(work: duckdb.DuckDBPyConnection, kept: set[str], path: Path) -> None:
    """Copy some tables and views. Dropping the others would leave their text in free blocks."""
    work.execute(f"attach {_literal(str(path))} as kept")
    work.execute("copy from database work to kept (schema)")
    found = "select table_name, table_type = 'VIEW' from information_schema.tables"
    for name, is_view in work.sql(f"{found} where table_catalog = 'kept'").fetchall():
        if name not in kept:
            work.execute(f"drop {'view' if is_view else 'table'} kept.{_identifier(name)}")
        elif not is_view:
            work.execute(f"insert into kept.{_identifier(name)} from {_identifier(name)}")
    work.execute("detach kept")


def _move_in(files: list[Path], draft: Path, settings: Settings) -> None:
    """Replace the results, and remove all that an earlier build left and this one does not read."""
    output, work = settings.output, settings.work_folder
    for file in files:
        with file.open("rb+") as written:
            os.fsync(written.fileno())
    earlier = [output / name for name in EXPORTS if (output / MARKET).exists()]
    # A log left by a tool that wrote to the old file would be replayed into the new one.
    (output / f"{MARKET}.wal").unlink(missing_ok=True)
    moved = [file.replace(output / file.name) for file in files]
    if (draft / workspace.DATABASE).exists():
        (work / f"{workspace.DATABASE}.wal").unlink(missing_ok=True)
        (draft / workspace.DATABASE).replace(work / workspace.DATABASE)

    lasting = (workspace.DATABASE, workspace.LOCK, workspace.DBT, workspace.VECTORS)
    earlier += [path for path in work.iterdir() if not path.name.startswith(lasting)]
    files_named = (value for _, value in settings if isinstance(value, Path))
    named = [settings.input, settings.encoder, *settings.watchlists, *files_named]
    in_use = [*moved, *(Path(name).expanduser() for name in named if name)]
    for path in earlier:
        if not any(used.resolve().is_relative_to(path.resolve()) for used in in_use):
            workspace.remove(path)


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
