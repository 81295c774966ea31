"""Reads Parquet as batches of text columns."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from content_market.common.errors import UserError
from content_market.readers import limits
from content_market.readers.names import PROBLEM, RECORD, Layout
from content_market.readers.opening import open_bytes
from content_market.readers.sheets import column_names


def parquet_batches(path: Path, layout: Layout) -> Iterator[pl.DataFrame]:
    """The file's rows, numbered from 1."""
    with open_bytes(path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            names = column_names(file.schema_arrow.names, path)
            layout.check(names, path)
            batches = file.iter_batches(limits.BATCH_ROWS, use_threads=False)
            kinds = {part.path: part.physical_type for part in file.schema}
            is_legacy = [kinds.get(name) == "INT96" for name in file.schema_arrow.names]
            done = 0
            for batch in batches if file.metadata.num_rows else [file.schema_arrow.empty_table()]:
                columns = (
                    _plain(values, legacy)
                    for values, legacy in zip(batch.columns, is_legacy, strict=True)
                )
                frame = pl.DataFrame(pa.table(list(columns), names))
                yield pl.DataFrame(map(_as_text, frame)).with_columns(
                    (pl.int_range(pl.len()) + done + 1).alias(RECORD),
                    pl.lit(None, pl.String).alias(PROBLEM),
                )
                done += frame.height
        except (pa.ArrowException, pl.exceptions.PolarsError) as error:
            raise UserError(f"{path} is not readable Parquet ({error}). Write it again.") from None


def _plain(values: pa.Array, is_legacy_time: bool) -> pa.Array:
    """Instants in UTC, as Spark's INT96 is without saying so, and no bytes that are not text."""
    kind = values.type
    if pa.types.is_timestamp(kind) and (kind.tz or is_legacy_time):
        return values.cast(pa.timestamp(kind.unit, "UTC"))
    if "binary" not in str(kind):
        return values
    try:
        return values.cast(pa.large_string())
    except pa.ArrowException:
        return pa.nulls(len(values), pa.large_string())


def _as_text(values: pl.Series) -> pl.Series:
    value, kind = pl.col("v"), values.dtype
    if kind.is_nested():
        encoded = pl.struct(value).struct.json_encode().str.slice(len('{"v":')).str.head(-1)
        text: pl.Expr = pl.when(value.is_not_null()).then(encoded)
    elif kind.is_float():
        text = value.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif kind == pl.Duration:
        text = value.dt.to_string()
    else:
        text = value.cast(pl.String)
    return values.to_frame("v").select(text).to_series().alias(values.name)
