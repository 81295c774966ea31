"""`report.html`: one self-contained page, built from the marts alone."""

from content_market.report.blocks import (
    Block,
    Episodes,
    Finding,
    Findings,
    Note,
    Picker,
    Table,
    Text,
    as_read,
    section,
)
from content_market.report.charts import Chart
from content_market.report.market import Market
from content_market.report.page import write_report

__all__ = [
    "Block",
    "Chart",
    "Episodes",
    "Finding",
    "Findings",
    "Market",
    "Note",
    "Picker",
    "Table",
    "Text",
    "as_read",
    "section",
    "write_report",
]
