"""The base of every group of settings, and the value types that groups share."""

import re
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PlainSerializer

_UNIT_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}


class SettingsGroup(BaseModel):
    """Settings that belong together. Each field's description is its entry in the manual."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    def changed(self, names: Iterable[str]) -> list[str]:
        """Those of the named settings that are off their defaults."""
        fields = type(self).model_fields
        return [name for name in names if getattr(self, name) != fields[name].default]


def parse_width(value: Any) -> timedelta:
    """Read a width of time such as `30m`, `6h` or `7d`."""
    if isinstance(value, timedelta):
        return value
    match = re.fullmatch(r"(\d{1,6})\s*([wdhms])", str(value).strip().lower())
    if not match or int(match[1]) == 0:
        raise ValueError("use a width such as 30m, 1h, 6h, 1d or 7d")
    return timedelta(seconds=int(match[1]) * _UNIT_SECONDS[match[2]])


def format_width(width: timedelta) -> str:
    """Write a width in the largest of days, hours, minutes and seconds that divides it."""
    seconds = int(width.total_seconds())
    unit = next(unit for unit in "dhms" if seconds % _UNIT_SECONDS[unit] == 0)
    return f"{seconds // _UNIT_SECONDS[unit]}{unit}"


def as_list(value: Any) -> Any:
    """Let one value, or several with commas between them, stand for a list."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value if isinstance(value, list | tuple) else [value]


def _existing(path: Path) -> Path:
    path = path.expanduser().absolute()
    if not path.exists():
        raise ValueError(f"there is no file or folder at {path}")
    return path


Width = Annotated[
    timedelta, BeforeValidator(parse_width), PlainSerializer(format_width, when_used="json")
]
Names = Annotated[list[str], BeforeValidator(as_list)]
ExistingPath = Annotated[Path, AfterValidator(_existing)]
