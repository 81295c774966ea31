"""Scores filled sheets, and adds the results to a build's database and report."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import polars as pl

from content_market.common import workspace
from content_market.common.errors import UserError
from content_market.common.workspace import MARKET, REPORT
from content_market.report import write_report
from content_market.validation.answers import read_answers
from content_market.validation.population import Population
from content_market.validation.scores import score

_ABOUT = {
    "rpt_validation": "One row per question that coders answered: topic, issues or intruder.",
    "rpt_topic_validation": "One row per topic or issue: its precision and recall against coders.",
}


def validate(output: Path, sheets: Sequence[Path]) -> dict[str, pl.DataFrame]:
    """Each file is one coder's. The tables replace those of an earlier call."""
    if not (output / MARKET).is_file():
        raise UserError(
            f"There is no {MARKET} in {output}. Name a build's output, then the sheets."
        )
    work = output / ".work"
    lock = workspace.claim(work)
    try:
        population = Population.of(output)
        tables = score(population, *read_answers(population, sheets))
        with TemporaryDirectory(dir=work) as draft:
            _publish(tables, Path(draft), output)
    except (OSError, duckdb.IOException) as error:
        raise UserError(f"The scores could not be written to {output}: {error}") from None
    finally:
        lock.release()
    return tables


def _publish(tables: dict[str, pl.DataFrame], draft: Path, output: Path) -> None:
    """Work on a copy, so that a reader of the database is not locked out and never sees half."""
    shutil.copy(output / MARKET, draft / MARKET)
    with duckdb.connect(draft / MARKET) as connection:
        for name, table in tables.items():
            connection.register("scores", table)
            connection.execute(f"create or replace table {name} as from scores")
            connection.execute(f"comment on table {name} is '{_ABOUT[name]}'")
    write_report(draft / MARKET, draft / REPORT)
    for name in (MARKET, REPORT):
        (draft / name).replace(output / name)
