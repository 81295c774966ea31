"""Writes tables as a spreadsheet in which text stays text."""

import io
from collections.abc import Mapping
from pathlib import Path

import polars as pl
import xlsxwriter

from content_market.common.errors import UserError

_WIDEST, _NARROWEST = 70, 14


def write_workbook(
    path: Path, tabs: Mapping[str, pl.DataFrame], choices: Mapping[str, str] | None = None
) -> None:
    """`choices` gives, for a column of that name, the range of cells that its menu offers."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        wrapped = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        for title, table in tabs.items():
            tab = book.add_worksheet(title)
            tab.freeze_panes(1, 0)
            for place, column in enumerate(table):
                tab.write_string(0, place, column.name, bold)
                longest = max(map(len, column.cast(pl.String).drop_nulls()), default=_WIDEST // 2)
                width = min(max(longest + 2, _NARROWEST), _WIDEST)
                tab.set_column(place, place, width, None if column.dtype.is_numeric() else wrapped)
                write = tab.write_number if column.dtype.is_numeric() else tab.write_string
                for row, value in enumerate(column, 1):
                    if value is not None:
                        write(row, place, value)
                if menu := (choices or {}).get(column.name):
                    # Several answers may be typed into one cell, so none is refused.
                    rule = {"validate": "list", "source": menu, "show_error": False}
                    tab.data_validation(1, place, max(len(table), 1), place, rule)
    if path.suffix.lower() != ".xlsx":
        raise UserError(f"{path} would be a workbook, so end its name in .xlsx.")
    try:
        with path.open("xb") as file:
            file.write(content.getvalue())
    except FileExistsError:
        raise UserError(
            f"{path} exists, and may hold someone's work. Remove it, or name another with --to."
        ) from None
    except OSError as error:
        raise UserError(
            f"{path} cannot be written: {error.strerror}. Name another with --to."
        ) from None
