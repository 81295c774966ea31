"""Reads ids, labels and numbers from the text of a cell."""

import polars as pl

# What R, pandas, spreadsheets and databases write in an empty cell.
_EMPTY = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "null", "NULL", "None", "\\N"]

_TRUE = ["true", "t", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero"]
FLAGS = [*_TRUE, "false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso"]

# The starts and ends of ids that `ids` may have to change, and letters with several encodings.
_UNTIDY = r"""^$|^[\s='nN<#\\]|^[0-9]{1,3}[,.\s]|[\s']$|\.0+$|[^\x00-\x7f]"""

ROUNDED_ID = "rounded id"
ROUNDED_ADVICE = (
    "A spreadsheet, or another program that took them for numbers, has rounded these ids, and the "
    "lost digits cannot be restored. Export the data again, with the id columns as text."
)


def label(cell: pl.Expr) -> pl.Expr:
    trimmed = cell.str.strip_chars()
    return pl.when(~trimmed.is_in(_EMPTY)).then(trimmed)


def folded(cell: pl.Expr) -> pl.Expr:
    """Equal for two ways of typing one label."""
    return cell.str.strip_chars().str.normalize("NFC").str.to_lowercase()


def covariate(cell: pl.Expr) -> pl.Expr:
    """Like a label, but `None` may be an answer."""
    trimmed = cell.str.strip_chars()
    return pl.when(~trimmed.is_in([word for word in _EMPTY if word != "None"])).then(trimmed)


def share(cells: pl.Series, pattern: str) -> float:
    """The share of the filled cells in which the pattern is found."""
    return int(cells.str.contains(pattern).sum()) / max(cells.count(), 1)


def is_true(cell: pl.Expr) -> pl.Expr:
    return cell.str.strip_chars().str.to_lowercase().is_in(_TRUE).fill_null(False)


def ids(cells: pl.Series) -> pl.Series:
    """Ids without what spreadsheets and pandas add to digits: `="12"`, `'12` and `12.0`."""
    if cells.null_count() == len(cells) or not cells.str.contains(_UNTIDY).any():
        return cells
    bare = label(pl.first()).str.replace(r"""^(?:="(\d+)"|'(\d+)'?|(\d{1,15})\.0+)$""", "$1$2$3")
    # A spreadsheet may group a number's digits. Four groups with dots are a network address.
    is_grouped = bare.str.contains(r"^\d{1,3}(?:(?:[,\s]\d{3}){2,}|(?:\.\d{3}){4,})$")
    if cells.head(1000).to_frame().select(is_grouped.any()).item():
        bare = pl.when(is_grouped).then(bare.str.replace_all(r"\D", "")).otherwise(bare)
    return cells.to_frame().select(bare.str.normalize("NFC")).to_series()


def is_rounded(id_: pl.Expr) -> pl.Expr:
    """Whether an id has been through a floating-point number that is too short for it."""
    return id_.str.contains(r"^(?:[0-9](?:[.,][0-9]+[eE]\+?|[eE]\+)[0-9]{1,2}|[0-9]{16,}[.,]0+)$")


def is_padded(id_: pl.Expr) -> pl.Expr:
    """Whether a long id has only zeros after its 17th digit, as JavaScript prints a number."""
    digits = id_.str.len_bytes()
    return ((digits == 18) & id_.str.ends_with("0")) | ((digits > 18) & id_.str.ends_with("00"))


def number(cell: pl.Expr) -> pl.Expr:
    """A finite number, with a decimal point or comma, or null."""
    value = (
        cell.str.strip_chars().str.replace_many([",", "−"], [".", "-"]).cast(float, strict=False)
    )
    return pl.when(value.is_finite()).then(value)


def lost_digits(id_: pl.Expr) -> pl.Expr:
    """Whether an id is in a column that a spreadsheet cut to 15 digits and padded with zeros.

    One real id in some hundreds ends that way, so it takes several, and no long id that does not.
    """
    is_long = id_.str.len_bytes() >= 18
    is_padded = id_.str.contains(r"^[0-9]{15}0{3,}$")
    is_full = id_.str.contains(r"^[0-9]{13}(?:[1-9][0-9]|0[1-9])0{3,}$")
    return is_padded & (is_padded | ~is_long).all() & (id_.filter(is_full).n_unique() > 2)
