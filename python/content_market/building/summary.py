"""The closing summary in the terminal: what was read, the verdicts, and where the results are."""

import json
import re
import textwrap
from collections.abc import Iterator
from datetime import UTC
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import duckdb

from content_market.common.phrasing import count, duration
from content_market.report.announcements import other_leads
from content_market.report.doubts import doubts

# For each further analysis: the rows to count, and what to call them. Flagged accounts go unnamed.
_FINDINGS = {
    "events": ("fct_events", "Events found"),
    "themes": ("dim_themes", "Themes fitted"),
    "troll_style": ("fct_troll_accounts where is_flagged", "Accounts that write like the trolls"),
    "authorship": ("fct_authorship where rank = 1", "Lines with likely authors"),
}


def summarise(marts: duckdb.DuckDBPyConnection, files: list[Path]) -> str:
    run = _rows(marts, "from run_info")[0]
    analyses = run["analyses"].split(", ")
    found = doubts(marts)
    paragraphs = [
        ["Check the reading first.", *(f"  {doubt}" for doubt in found)] if found else [],
        _reading(marts, run),
        _subcommunities(marts, run) if "market" in analyses else [],
        *(_verdicts(marts, run) if "market" in analyses else []),
        [
            f"{name}: {_rows(marts, f'select count(*) as n from {rows}')[0]['n']:,}"
            for analysis, (rows, name) in _FINDINGS.items()
            if analysis in analyses
        ],
        _theme_notes(marts) if "themes" in analyses else [],
    ]
    text = "\n\n".join("\n".join(map(wrapped, lines)) for lines in paragraphs if lines)
    return f"\n{text}\n\nResults:\n" + "".join(f"  {file}\n" for file in files)


def _reading(marts: duckdb.DuckDBPyConnection, run: dict[str, Any]) -> list[str]:
    lines = ["This is the demo: every account and post is simulated."] if run["is_demo"] else []
    lines.append(
        f"Read {count(run['posts'], 'post')}. The community has {count(run['members'], 'member')}, "
        f"{run['core_size']} of them in the core."
    )
    for row in _rows(
        marts,
        "select outcome, reason, sum(row_count) as records from rpt_ingest "
        "where outcome != 'kept' group by all order by all",
    ):
        lines.append(f"  {row['records']:,} {row['outcome']}: {row['reason']}")
    for row in _rows(
        marts,
        "select note, min(source) as first, count(*) - 1 as others from rpt_files "
        "where content = 'skipped' group by all order by all limit 10",
    ):
        others = f" and {row['others']:,} more" if row["others"] else ""
        lines.append(f"  Skipped {row['first']}{others}: {row['note']}")
    if run["demand_kinds"] != "retweets" and "market" in run["analyses"]:
        is_chosen = json.loads(run["settings"])["demand"]
        why = "" if is_chosen else ", since there are next to no retweets. The setting is `demand`"
        lines.append(f"Demand is {' and '.join(run['demand_kinds'].rsplit(', ', 1))}{why}.")
    if run["encoder_note"]:
        lines.append(run["encoder_note"])
    if run["bucket"] and run["started_at"]:
        zone = ZoneInfo(run["timezone"])
        first, last = (
            run[at].replace(tzinfo=UTC).astimezone(zone) for at in ("started_at", "ended_at")
        )
        lines.append(
            f"Topics: {run['topics']}. Tested from {first:%Y-%m-%d} to {last:%Y-%m-%d} "
            f"({zone}), in buckets of {run['bucket']}, "
            f"for leads of up to about {duration(run['reach_hours'])}."
        )
    return lines


def _subcommunities(marts: duckdb.DuckDBPyConnection, run: dict[str, Any]) -> list[str]:
    parts = _rows(marts, "from rpt_subcommunities order by subcommunity")
    if not parts:
        return []
    is_compared = "subcommunity" in (run["compare_by"] or "").lower()
    return [
        f"This community has {len(parts)} parts, which mostly retweet within themselves. H1 and H2 "
        "pool them." + ("" if is_compared else " `compare_by: subcommunity` tests between them."),
        *(
            f"  {part['subcommunity']}: {count(part['members'], 'member')}, "
            f"{part['core_members']} in the core, such as {part['best_known']}"
            for part in parts
        ),
    ]


def _verdicts(marts: duckdb.DuckDBPyConnection, run: dict[str, Any]) -> Iterator[list[str]]:
    significance = json.loads(run["settings"])["significance"]
    stated = "from rpt_hypotheses where hypothesis is not null"
    for row in _rows(marts, f"{stated} order by not is_own_hypothesis, hypothesis"):
        sentences = (row[name] for name in ("answer", "effect_in_words", "caveat", "robustness"))
        verdict = row["verdict"].replace("_", " ").upper()
        if row["is_own_hypothesis"] and verdict == "SUPPORTED" and row["q_value"] >= significance:
            verdict += " ALONE, BUT NOT AMONG THE STATED HYPOTHESES"
        yield [
            f"{row['hypothesis']}. {row['claim']}: {verdict}",
            *(f"  {sentence}" for sentence in sentences if sentence),
        ]
    if others := other_leads(marts):
        heading = "Other leads, which survive the correction for the pairs tried:"
        yield [heading, *(f"  {lead}" for lead in others)]
    elif _rows(marts, "from rpt_group_leads where p_value is not null limit 1"):
        yield ["No other lead survives the correction for the pairs tried, between groups either."]


def _theme_notes(marts: duckdb.DuckDBPyConnection) -> list[str]:
    return [row["note"] for row in _rows(marts, "from rpt_theme_notes order by position")]


def _rows(marts: duckdb.DuckDBPyConnection, query: str) -> list[dict[str, Any]]:
    return marts.sql(query).pl().to_dicts()


def wrapped(line: str) -> str:
    # Labels and file names are the user's text, and must not steer the terminal.
    line = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)
    # A setting to paste stays on one line.
    line = re.sub(r"`[^`]*`|--set '[^']*'", lambda found: found[0].replace(" ", "\0"), line)
    indent = "  " if line.startswith(" ") else ""
    whole: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.fill(line, 100, subsequent_indent=indent, **whole).replace("\0", " ")
