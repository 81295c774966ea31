"""The user's own vectors, from a column of the posts or from a Parquet file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation, FunctionExpression
from numpy.typing import NDArray

from content_market.common.errors import UserError
from content_market.encoders.cache import HASH, VectorCache
from content_market.encoders.interface import Matrix, unit_length
from content_market.readers.names import normal_name

_ROWS = 8192


def store_given(
    posts: DuckDBPyRelation, cache: VectorCache, *, texts: int, column: str, file: Path | None
) -> tuple[NDArray[np.int64], int]:
    """Copy the vectors into the cache. Gives each text's row, and how many texts have no vector.

    A text takes the vector of the post that wrote it, or failing that of its first retweet.
    """
    worded = posts.filter("text_id is not null")
    owners = worded.select(
        "post_id, text_id, row_number() over (order by kind = 'retweet', post_id) as rank"
    ).pl()
    owners = owners.sort("post_id")
    rows, best = np.full(texts, -1), np.full(texts, len(owners) + 1)
    source = f"{file or 'the posts'}, column `{column}`"
    cache.clear()
    for batch in _from_file(file, column) if file else _from_column(worded, column):
        places = owners["post_id"].search_sorted(batch["id"]).clip(0, len(owners) - 1)
        batch = batch.hstack(owners[places]).filter(
            pl.col("id") == pl.col("post_id"), pl.col("vector").is_not_null()
        )
        batch = batch.sort("rank").unique("text_id", keep="first")
        batch = batch.filter(batch["rank"].to_numpy() < best[batch["text_id"].to_numpy()])
        if batch.height:
            ids = batch["text_id"].to_numpy()
            rows[ids], best[ids] = len(cache) + np.arange(len(ids)), batch["rank"].to_numpy()
            _append(cache, _numbers(batch, cache.dimensions, source))
    if not len(cache):
        raise UserError(
            f"encoder: no post has a vector in {source}. Name the column with `vector_column`, "
            "and a Parquet file, whose `id` must match the posts' ids, with `vectors`."
        )
    is_missing = rows < 0
    rows[is_missing] = len(cache)
    _append(cache, np.zeros((1, cache.dimensions), dtype=np.float32))
    return rows, int(is_missing.sum())


def _append(cache: VectorCache, vectors: Matrix) -> None:
    cache.append(np.zeros(len(vectors), dtype=HASH), unit_length(vectors))


def _from_column(posts: DuckDBPyRelation, column: str) -> Iterator[pl.DataFrame]:
    pointer = "/" + normal_name(column).replace("~", "~0").replace("/", "~1")
    vector = FunctionExpression(
        "json_extract_string", ColumnExpression("covariates"), ConstantExpression(pointer)
    )
    selected = posts.select(ColumnExpression("post_id").alias("id"), vector.alias("vector"))
    return map(pl.DataFrame, selected.to_arrow_reader(_ROWS))


def _from_file(path: Path, column: str) -> Iterator[pl.DataFrame]:
    try:
        file = pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
        names = {name.strip().lower(): name for name in file.schema_arrow.names}
        id_, vector = names.get("id") or names.get("post_id"), names.get(column.strip().lower())
        if not id_ or not vector:
            raise UserError(
                f"vectors: {path} needs the columns `id` and `{column}`, but has "
                f"{', '.join(names)}. Rename them, or set `vector_column`."
            )
        if pa.types.is_floating(file.schema_arrow.field(id_).type):
            raise UserError(f"vectors: the ids in {path} are rounded floats. Write them as text.")
        for batch in file.iter_batches(_ROWS, columns=[id_, vector]):
            frame = pl.DataFrame(batch.select([id_, vector]).rename_columns(["id", "vector"]))
            yield frame.with_columns(pl.col("id").cast(pl.String).str.strip_chars()).drop_nulls()
    except (OSError, pa.ArrowException) as error:
        raise UserError(f"vectors: {path} is not readable Parquet ({error}).") from None


def _numbers(batch: pl.DataFrame, dimensions: int, source: str) -> Matrix:
    """Lists of numbers, or text such as `[0.1, 0.2]` and NumPy's `[0.1 0.2]`, as a matrix."""
    cells = batch["vector"]
    if cells.dtype.base_type() not in (pl.List, pl.Array):
        cells = cells.cast(pl.String).str.extract_all(r"[^\s,;\[\](){}]+")
    numbers = cells.cast(pl.List(pl.Float32), strict=False)
    dimensions = dimensions or int(numbers.list.len().mode().sort()[-1])
    is_finite = numbers.list.eval(pl.element().is_finite().fill_null(False)).list.all()
    is_bad = (numbers.list.len() != max(dimensions, 2)) | ~is_finite
    if is_bad.any():
        raise UserError(
            f"encoder: in {source}, the vector of post {batch['id'].filter(is_bad)[0]} is not a "
            f"list of {max(dimensions, 2)} finite numbers. Mend it, or leave it empty."
        )
    return numbers.list.to_array(dimensions).to_numpy()
