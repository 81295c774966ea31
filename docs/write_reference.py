"""Write the reference pages from the settings and the marts' YAML: `make docs`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import yaml

from content_market.settings.manual import entries

DOCS = Path(__file__).parent
MARTS = DOCS.parent / "models" / "marts"
NOTICE = "<!-- Written by `make docs`. Edit the source, not this page. -->\n"

SETTINGS_OPENING = """\
# Settings

Give settings as dbt vars, `dbt build --vars '{bucket: 6h, core: ["007", alice]}'`, or to the
command, `content-market build INPUT --set bucket=6h --set core=007,alice`. They are checked before
any slow work. Relative paths start from the folder that you run in."""

MARTS_OPENING = """\
# Marts

The tables of `market.duckdb`. Times are `TIMESTAMP` in UTC, and ids are text. Each column's meaning
is its comment in the file (`select * from duckdb_columns()`), and is in `dbt docs`. An arrow marks
a key and the mart that it points to."""


def settings_page() -> Iterator[str]:
    yield SETTINGS_OPENING
    for group, found in groupby(entries(), key=lambda entry: entry.group):
        yield f"\n## {group.rstrip('.')}\n\n| setting | default | meaning |\n|---|---|---|"
        for entry in found:
            yield f"| `{entry.name}` | `{entry.default}` | {_cell(entry.meaning)} |"


def marts_page() -> Iterator[str]:
    yield MARTS_OPENING
    for analysis in ("community", "market", "events", "themes", "troll_style", "authorship"):
        title = "Every build" if analysis == "community" else f"The `{analysis}` analysis"
        yield f"\n## {title}\n\n| mart | rows | columns |\n|---|---|---|"
        for file in sorted((MARTS / analysis).rglob("*_*.yml"), key=lambda file: file.name):
            for mart in yaml.safe_load(file.read_text(encoding="utf-8"))["models"]:
                columns = ", ".join(map(_column, mart["columns"]))
                yield f"| `{mart['name']}` | {_cell(mart['description'])} | {columns} |"


def pages() -> dict[Path, str]:
    lines = {"settings.md": settings_page(), "marts.md": marts_page()}
    return {DOCS / name: NOTICE + "\n".join(page) + "\n" for name, page in lines.items()}


def _column(column: dict) -> str:
    for test in column.get("data_tests", []):
        if isinstance(test, dict) and "relationships" in test:
            target = test["relationships"]["arguments"]["to"].split("'")[1]
            return f"{column['name']} → `{target}`"
    return column["name"]


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
