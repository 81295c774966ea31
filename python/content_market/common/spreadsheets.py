"""Keeps text from running as a formula when an exported CSV is opened in a spreadsheet."""

import polars as pl

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = r"('*[=+\-@\t\r])"


def without_formulas(table: pl.DataFrame) -> pl.DataFrame:
    """The table with an apostrophe before each text that starts like a formula."""
    return table.with_columns(pl.col(pl.String).str.replace(f"^{FORMULA}", "'$1"))
