"""A report and tables that are safe to publish.

Only what the scripts here list is copied, into a new database, and the report is drawn from that
alone. So a mart, column or section that is added later is private until it is listed.
"""

from datetime import timedelta
from pathlib import Path

import duckdb
import polars as pl

from content_market.common.errors import UserError
from content_market.common.spreadsheets import without_formulas
from content_market.report.activity import add_periods, period_width
from content_market.report.market import Market
from content_market.report.page import render
from content_market.share.labels import group_members, own_labels, public_hypotheses, safe_labels

FEWEST_ACCOUNTS = 5
TABLES = (
    "run_info",
    "dim_topics",
    "topic_activity",
    "topic_series",
    "fct_granger",
    "rpt_hypotheses",
    "rpt_robustness",
    "rpt_group_leads",
    "fct_group_granger",
    "rpt_unmet_demand",
)
_EVIDENCE = ("rpt_controls", "fct_lead_curves")
_FORMAT_1_EVIDENCE = ("rpt_placebo",)
_FILES = {f"{name}.csv" for name in (*TABLES, *_EVIDENCE, *_FORMAT_1_EVIDENCE)}
_REPORT = "report.html"


def share(output_folder: Path, destination: Path, *, keeps_own_labels: bool = False) -> None:
    """Write `report.html` and a CSV file for each shared table into the folder `destination`."""
    market_path = output_folder / "market.duckdb"
    if not market_path.is_file():
        raise UserError(f"There is no market.duckdb in {output_folder}. Name a build's output.")
    _require_own_folder(destination)
    try:
        with duckdb.connect(market_path, read_only=True) as connection:
            tables = shared_tables(Market(connection), keeps_own_labels=keeps_own_labels)
    except duckdb.IOException as error:
        raise UserError(f"{market_path} could not be read: {error}") from None
    with duckdb.connect() as connection:
        for name, table in tables.items():
            connection.from_arrow(table.to_arrow()).create(name)
        page = render(Market(connection))
    try:
        destination.mkdir(parents=True, exist_ok=True)
        for file in _FILES:
            (destination / file).unlink(missing_ok=True)
        for name, table in tables.items():
            without_formulas(table).write_csv(
                destination / f"{name}.csv", datetime_format="%Y-%m-%d %H:%M"
            )
        (destination / _REPORT).write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(f"The shared copy could not be written to {destination}: {error}") from None


def shared_tables(market: Market, *, keeps_own_labels: bool = False) -> dict[str, pl.DataFrame]:
    """Everything that may be published, by name."""
    if not market.has("rpt_hypotheses"):
        raise UserError("Only the `market` analysis can be shared, and this build did not run it.")
    market.connection.execute("set variable fewest_accounts = ?", [FEWEST_ACCOUNTS])
    labels = safe_labels(market, FEWEST_ACCOUNTS)
    labels = labels.update(own_labels(market), on="topic_id") if keeps_own_labels else labels
    market.connection.register("safe_labels", labels)
    market.connection.register("public_hypotheses", public_hypotheses(market))
    market.connection.register("group_members", group_members(market))
    add_periods(market, period_width(market, at_least=_narrowest_period(market)))
    scripts: tuple[str, ...] = ("cells.sql", "groups.sql", "tables.sql", "evidence.sql")
    names: tuple[str, ...] = (*TABLES, *_EVIDENCE)
    if market.has(*_FORMAT_1_EVIDENCE):
        scripts = ("format_1.sql", "cells.sql", "groups.sql", "tables.sql", "format_1_evidence.sql")
        names = (*TABLES, *_FORMAT_1_EVIDENCE)
    for script in scripts:
        market.connection.execute(Path(__file__).with_name(script).read_text(encoding="utf-8"))
    return {name: market.query(f"from shared_{name}") for name in names}


def _narrowest_period(market: Market) -> timedelta:
    """Days where most of them would be shown, and weeks otherwise."""
    typical = market.row(
        """
        select median(accounts) as accounts from (
            select count(distinct user_id) filter (demand > 0) as accounts
            from fct_demand_supply anti join (from dim_users where is_core) using (user_id)
            group by topic_id, bucket_start::date
        )
        """
    )["accounts"]
    return timedelta(days=1 if (typical or 0) >= 2 * FEWEST_ACCOUNTS else 7)


def _require_own_folder(destination: Path) -> None:
    """Other files would be published with the shared ones, or be overwritten by them."""
    if not destination.exists():
        return
    if destination.is_dir():
        names = {path.name for path in destination.glob("[!.]*")}
        if not names or (names <= {_REPORT, *_FILES} and "run_info.csv" in names):
            return
    raise UserError(f"{destination} holds something other than a shared copy. Name a new folder.")
