"""The settings as one typed row, for SQL to join."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import pyarrow as pa

from content_market.settings import Settings

_ARROW_TYPES = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
    Path: pa.string(),
    datetime: pa.timestamp("us"),
    timedelta: pa.duration("us"),
}


def as_row(settings: Settings) -> pa.Table:
    """A column for each setting, typed by its annotation, so that null values keep their type."""
    as_json = settings.model_dump_json()
    columns = {"as_json": pa.array([as_json])}
    for name, plain in json.loads(as_json).items():
        arrow_type = _arrow_type(Settings.model_fields[name].annotation)
        value = getattr(settings, name)
        if arrow_type is None:
            arrow_type, value = pa.string(), None if plain is None else json.dumps(plain)
        elif isinstance(value, datetime):
            value = settings.in_utc(value)
        elif plain == "auto" and arrow_type != pa.string():
            value = None
        elif (
            not isinstance(value, timedelta) and not pa.types.is_list(arrow_type)
        ) or arrow_type == pa.list_(pa.string()):
            value = plain
        columns[name] = pa.array([value], arrow_type)
    return pa.table(columns)


def _arrow_type(annotation: Any) -> pa.DataType | None:
    """None for what has no one plain type, and so is kept as JSON text."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _arrow_type(arguments[0])
    if origin is Literal:
        return _ARROW_TYPES[type(arguments[0])]
    if origin is list:
        item = _arrow_type(arguments[0])
        return None if item is None else pa.list_(item)
    if origin in (Union, UnionType):
        forms = [form for form in arguments if form not in (NoneType, Literal["auto"])]
        found = {_arrow_type(form) for form in forms} or {pa.string()}
        return found.pop() if len(found) == 1 else None
    return _ARROW_TYPES.get(annotation)
