"""The `content-market` command."""

import argparse
import io
import sys
import textwrap
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import yaml

from content_market.cli import exports, validation
from content_market.common.errors import UserError
from content_market.settings.input import refuse_password

EXAMPLES = """\
examples:
  content-market build                      the simulated demo, into ./warehouse
  content-market inspect posts.csv          how a file would be read
  content-market build posts.csv --output my_market
  content-market build my_posts/ --set bucket=6h --set core=alice,bob
  content-market build --settings study.yml
  content-market table my_market --format latex
  content-market share my_market

exit codes: 0 done, 1 failed, 2 bad input or setting, 130 interrupted
"""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The summary holds labels in any script, which the terminal's encoding may lack.
        sys.stdout.reconfigure(errors="replace")
    try:
        # First of all, since a usage error repeats the arguments.
        for argument in sys.argv[1:] if argv is None else argv:
            refuse_password(argument)
        arguments = _parser().parse_args(argv)
        return arguments.run(arguments)
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130


def parse_setting(assignment: str) -> tuple[str, Any]:
    """Split `name=value`. Values stay text, so that an id such as 007 keeps its zeros."""
    name, has_value, value = (part.strip() for part in assignment.partition("="))
    if not has_value:
        raise UserError("--set takes NAME=VALUE, as in --set bucket=6h.")
    if not value.startswith(("[", "{")):
        return name, value
    try:
        return name, yaml.load(value, yaml.BaseLoader)
    except yaml.YAMLError:
        raise UserError(f"The value of --set {name} is not a valid YAML list or map.") from None


def _given(arguments: argparse.Namespace) -> dict[str, Any]:
    """The command line wins over the file."""
    from content_market.building.settings_file import read_settings_file

    given = read_settings_file(arguments.settings) if arguments.settings else {}
    given |= dict(map(parse_setting, arguments.set))
    named = {name: getattr(arguments, name, None) for name in ("input", "output")}
    return given | {name: value for name, value in named.items() if value is not None}


def _build(arguments: argparse.Namespace) -> int:
    from content_market.cli.build import build

    return build(_given(arguments), is_verbose=arguments.verbose)


def _inspect(arguments: argparse.Namespace) -> int:
    from content_market.cli.inspection import inspect

    print(inspect(_given(arguments)))
    return 0


def _settings(arguments: argparse.Namespace) -> int:
    from content_market.settings.manual import entries

    for entry in entries():
        print(f"{entry.name} (default: {entry.default})")
        print(textwrap.indent(textwrap.fill(entry.meaning, 76), "    "))
    return 0


def _parser() -> argparse.ArgumentParser:
    page: dict[str, Any] = {
        "epilog": EXAMPLES,
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }
    parser = argparse.ArgumentParser(
        prog="content-market",
        description="Who leads whom in a community's posts, on which topics, and how sure that is.",
        **page,
    )
    parser.add_argument("--version", action="version", version=metadata.version("content-market"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    setting: dict[str, Any] = {
        "action": "append",
        "default": [],
        "metavar": "NAME=VALUE",
        "help": "change a setting; `content-market settings` lists them",
    }
    file: dict[str, Any] = {"type": Path, "metavar": "FILE", "help": "a YAML file of settings"}

    about = "Show how an input would be read: its format, columns, counts and a few posts."
    inspect = commands.add_parser("inspect", help=about, description=about)
    inspect.add_argument("input", metavar="INPUT", help="a file, folder, glob or mongodb:// URL")
    inspect.add_argument("--set", **setting)
    inspect.add_argument("--settings", **file)
    inspect.set_defaults(run=_inspect)

    about = "Analyse posts, and write market.duckdb and report.html."
    build = commands.add_parser("build", help=about, description=about, **page)
    build.add_argument(
        "input",
        nargs="?",
        metavar="INPUT",
        help="a file, folder, glob or mongodb:// URL of posts; without one, the demo. "
        "A table needs each post's user, time and text",
    )
    build.add_argument("-o", "--output", metavar="FOLDER", help="default: warehouse")
    build.add_argument("--set", **setting)
    build.add_argument("--settings", **file)
    build.add_argument("-v", "--verbose", action="store_true", help="show dbt's own output")
    build.set_defaults(run=_build)

    exports.add_commands(commands)
    validation.add_commands(commands)
    commands.add_parser("settings", help="List the settings.").set_defaults(run=_settings)
    return parser
