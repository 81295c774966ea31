"""A block's rows, as the page carries them."""

import base64
import gzip
import json
from typing import Any

import polars as pl
import polars.selectors as cs

# Larger data are compressed. Smaller ones stay text that any tool can search.
_MOST_PLAIN_BYTES = 60_000


def packed(data: pl.DataFrame, *, is_plain: bool) -> dict[str, Any]:
    """The names and types of the columns, and their `values` or, compressed, their `gzip`."""
    numbers = (cs.float() | cs.decimal()).cast(pl.Float64)
    plain = data.with_columns(
        pl.when(numbers.is_finite()).then(numbers.round_sig_figs(6)),
        (cs.datetime() | cs.date()).cast(pl.Datetime).dt.strftime("%Y-%m-%dT%H:%MZ"),
    )
    about = {"columns": data.columns, "types": [_type(dtype) for dtype in data.dtypes]}
    values = [column.to_list() for column in plain]
    text = json.dumps(values, ensure_ascii=False, separators=(",", ":")).encode()
    if is_plain or len(text) <= _MOST_PLAIN_BYTES:
        return about | {"values": values}
    return about | {"gzip": base64.b64encode(gzip.compress(text, 6, mtime=0)).decode()}


def _type(dtype: pl.DataType) -> str:
    if dtype.is_numeric():
        return "number"
    return "day" if dtype == pl.Date else "time" if dtype.is_temporal() else "text"
