"""The commands that take results out of a build: figures, tables and a replication package."""

import argparse
from pathlib import Path
from typing import Any

from content_market.common.errors import UserError
from content_market.common.phrasing import count


def add_commands(commands: Any) -> None:
    def add(name: str, about: str, run: Any) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(run=run)
        if run is not _rerun:
            where = "a build's output folder; default: warehouse"
            command.add_argument(
                "output",
                nargs="?",
                type=Path,
                default=Path("warehouse"),
                metavar="OUTPUT",
                help=where,
            )
        if run not in (_rerun, _table):
            command.add_argument(
                "--to", type=Path, metavar="FOLDER", help=f"default: OUTPUT/{name}"
            )
        return command

    figures = add("figures", "Write the report's figures, each with its title.", _figures)
    figures.add_argument("--format", choices=["pdf", "svg"], default="pdf", help="default: pdf")
    figures.add_argument("--only", default="", metavar="TEXT", help="those whose names hold this")

    table = add("table", "Print the verdicts as a table.", _table)
    forms = ["latex", "markdown", "csv"]
    table.add_argument("--format", choices=forms, default="latex", help="default: latex")
    table.add_argument("--every-pair", action="store_true", help="and not only the hypotheses")
    table.add_argument("--to", type=Path, metavar="FILE", help="write it here instead")

    share = add(
        "share", "Write a report and tables of aggregates that are safe to publish.", _share
    )
    share.add_argument(
        "--keep-my-labels", action="store_true", help="do not check the topic labels that you wrote"
    )

    package = add("package", "Write a replication package: post ids, and no text.", _package)
    package.add_argument("--no-post-ids", action="store_true", help="leave the ids out too")

    rerun = add("rerun", "Repeat every test of a replication package, and compare.", _rerun)
    rerun.add_argument("package", type=Path, metavar="PACKAGE", help="the package's folder")


def _figures(arguments: argparse.Namespace) -> int:
    from content_market.api.market import load

    market, wanted = load(arguments.output), arguments.only.lower()
    figures = {name: figure for name, figure in market.figures().items() if wanted in name}
    if not figures:
        raise UserError(f"No figure's name holds {wanted!r}. Leave out --only to write them all.")
    folder = arguments.to or market.path.with_name("figures")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder} could not be made: {error.strerror}. Name another.") from None
    for name, figure in figures.items():
        figure.save(folder / f"{name}.{arguments.format}")
    print(f"{count(len(figures), 'figure')} in {folder}. Like the report, they may name people.")
    return 0


def _table(arguments: argparse.Namespace) -> int:
    from content_market.api.market import load

    table = load(arguments.output).table(arguments.format, every_pair=arguments.every_pair)
    if arguments.to is None:
        print(table, end="")
        return 0
    try:
        arguments.to.write_text(table, encoding="utf-8")
    except OSError as error:
        raise UserError(f"{arguments.to} could not be written: {error.strerror}.") from None
    return 0


def _share(arguments: argparse.Namespace) -> int:
    from content_market.share import share

    destination = arguments.to or arguments.output / "share"
    share(arguments.output, destination, keeps_own_labels=arguments.keep_my_labels)
    print(f"The report and tables that are safe to publish are in {destination}")
    if arguments.keep_my_labels:
        print("Your own labels were not checked for names. Read dim_topics.csv before you publish.")
    return 0


def _package(arguments: argparse.Namespace) -> int:
    from content_market.api.market import load
    from content_market.replication.package import WARNING

    market = load(arguments.output)
    destination = arguments.to or market.path.with_name("package")
    market.package(destination, post_ids=not arguments.no_post_ids)
    print(f"The replication package is in {destination}\n{WARNING}")
    return 0


def _rerun(arguments: argparse.Namespace) -> int:
    import polars as pl

    from content_market.replication.rerun import rerun

    repeated = rerun(arguments.package)
    stated = repeated.results["pairs"].filter(family="main").drop_nulls("hypothesis")
    for row in (
        stated.sort("hypothesis").with_columns(pl.col("p_value").round_sig_figs(4)).to_dicts()
    ):
        print(
            "{hypothesis}: {cause} -> {effect} is {verdict} ({pattern}, p = {p_value})".format(
                **row
            )
        )
    print(repeated)
    return int(not repeated.is_same)
