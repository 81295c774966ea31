"""Check settings as they were typed, and say in plain words what is wrong."""

import difflib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from content_market.common.errors import UserError
from content_market.settings import Settings

# The build sets these itself.
INTERNAL = {"is_demo"}


def setting_names() -> list[str]:
    return sorted(set(Settings.model_fields) - INTERNAL)


def check_names(given: Mapping[str, Any]) -> None:
    names = setting_names()
    for name in given:
        if name not in names:
            close = difflib.get_close_matches(str(name).lower(), names, n=1)
            hint = f" Did you mean `{close[0]}`?" if close else ""
            raise UserError(
                f"`{name}` is not a setting.{hint}\nThe settings are: {', '.join(names)}."
            )


def check_values(given: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        raise UserError(_explain(error, given)) from None


def check_early(given: Mapping[str, Any]) -> Settings:
    """Check what must be right before a build writes anything: names, input, output and seed."""
    check_names(given)
    return check_values(
        {name: given[name] for name in ("input", "output", "seed") if name in given}
    )


def _explain(error: ValidationError, given: Mapping[str, Any]) -> str:
    # A setting with several forms fails once for each of them.
    complaints: dict[str, dict[str, None]] = defaultdict(dict)
    for problem in error.errors():
        complaint = problem["msg"].removeprefix("Value error, ").replace("Input should be", "use")
        if problem["type"] == "string_type" and isinstance(problem["input"], bool):
            complaint = "put it in quotes, since YAML reads no, yes, on and off as true or false"
        complaints[str(problem["loc"][0]) if problem["loc"] else ""][complaint.rstrip(".")] = None
    return "\n".join(
        f"{_subject(name, given)}{', or '.join(found)}." for name, found in complaints.items()
    )


def _subject(name: str, given: Mapping[str, Any]) -> str:
    if not name:
        return ""
    # `input` may be a URL with a password in it.
    if name == "input" or name not in given:
        return f"The setting `{name}`: "
    return f"The setting `{name}` cannot be {str(given[name])[:200]!r}: "
