"""Opens cells that hold more than a value: objects, Python's literals and R's escapes."""

import ast
import functools
import json
import re
from collections.abc import Collection
from typing import Any

import polars as pl

from content_market.readers.documents import fields, keys
from content_market.readers.names import letters, normal_name
from content_market.readers.values import share

_BYTES = r"""(?s)^b(?:'.*'|".*")$"""
# On Windows, R writes what its locale lacks as <U+2764>, and stray bytes as <ed><a0>.
_R_ESCAPES = re.compile(r"(?:<U\+(?:000|0010)?[0-9A-F]{4,5}>)+|(?:<[89a-f][0-9a-f]>){2,}")


def with_fields(frame: pl.DataFrame, paths: Collection[str] | None, depth: int = 4) -> pl.DataFrame:
    """Add a column such as `user.id` for each of the paths that leads into a column of objects.

    Without `paths`, every field is added.
    """
    have = set(map(letters, frame.columns))
    wanted = {letters(path) for path in paths or ()} - have
    heads = {
        letters(path[: dot.start()])
        for path in paths or ()
        if letters(path) in wanted
        for dot in re.finditer(r"\.", path)
    }
    added: list[pl.Series] = []
    for cells in frame.select(pl.col(pl.String)):
        if depth and (paths is None or letters(cells.name) in heads) and holds_objects(cells):
            objects = _as_json(cells)
            names = {key: f"{cells.name}.{normal_name(key)}" for key in [*keys(objects), "0"]}
            chosen = [
                key
                for key, name in names.items()
                if letters(name) not in have
                and (paths is None or letters(name) in wanted or letters(name) in heads)
            ]
            found = fields(objects, chosen)
            inner = {names[key]: found.list.get(place) for place, key in enumerate(chosen)}
            filled = {name: values for name, values in inner.items() if values.count()}
            opened = with_fields(pl.DataFrame(filled), paths, depth - 1)
            added.extend(values for values in opened if not holds_objects(values))
    return frame.with_columns(added)


def holds_objects(cells: pl.Series) -> bool:
    return cells.str.contains(r"""^\[?\s*\{\s*["']|^\["[^"]*"[],]""").any()


def unescaped(texts: pl.Series) -> pl.Series:
    """A table's texts as they were before Python saved them as bytes, or R as code points."""
    if share(texts.head(100), _BYTES) > 0.5:
        texts = _changed(texts, texts.str.contains(_BYTES), _from_bytes)
    has_escape = texts.str.contains(r"<U\+[0-9A-F]{4}|<[89a-f][0-9a-f]><")
    return _changed(texts, has_escape, functools.partial(_R_ESCAPES.sub, _from_code_points))


def _as_json(cells: pl.Series) -> pl.Series:
    return _changed(cells, cells.str.contains(r"^\[?\{'"), _from_python)


def _changed(cells: pl.Series, chosen: pl.Series, change: Any) -> pl.Series:
    if not chosen.any():
        return cells
    return cells.replace({cell: change(cell) for cell in cells.filter(chosen).unique()})


def _from_python(cell: str) -> str | None:
    """What pandas writes for a dict, as JSON. Calls, such as `datetime(...)`, become null."""

    def value(node: ast.expr | None) -> Any:
        if isinstance(node, ast.Dict):
            return dict(zip(map(str, map(value, node.keys)), map(value, node.values), strict=True))
        if isinstance(node, ast.List):
            return list(map(value, node.elts))
        return node.value if isinstance(node, ast.Constant) else None

    try:
        text = json.dumps(value(ast.parse(cell, mode="eval").body), default=str, ensure_ascii=False)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return text.encode(errors="replace").decode()


def _from_bytes(cell: str) -> str:
    try:
        return ast.literal_eval(cell).decode(errors="replace")
    except (SyntaxError, ValueError, AttributeError, RecursionError, MemoryError):
        return cell


def _from_code_points(escapes: re.Match[str]) -> str:
    text = "".join(chr(int(point, 16)) for point in re.findall(r"\+(\w+)", escapes[0]))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
