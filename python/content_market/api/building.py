"""Run a build from Python."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from content_market.api.market import Market, load
from content_market.building.settings_file import read_settings_file
from content_market.common.errors import UserError
from content_market.settings.check import check_early
from content_market.settings.types import format_width

_ERROR, _FAILURE = "Error: ", "The build failed."
_BAD_INPUT = 2


class BuildError(RuntimeError):
    """A build failed for another reason than its input or its settings."""


def build(
    input: str | Path | None = None,
    *,
    output: str | Path | None = None,
    settings: str | Path | None = None,
    quiet: bool = False,
    **changes: Any,
) -> Market:
    """Analyse the posts in `input`, or the simulated demo, into the folder `output`.

    Any other keyword is a setting, and wins over the YAML file `settings`. The build runs in a
    process of its own, and shows its steps unless it is `quiet`. Raises `UserError` for bad input
    or a bad setting, and `BuildError` for any other failure. Earlier results then stay.
    """
    if not isinstance(input, str | Path | None):
        raise UserError(
            "`input` is the path of a file or a folder. Write a frame to Parquet first, or test it "
            "as it is with `lead_test`."
        )
    named = changes | {"input": input, "output": output}
    given = read_settings_file(Path(settings).expanduser()) if settings else {}
    given |= {name: _plain(value) for name, value in named.items() if value is not None}
    folder = check_early(given).output
    _run(given, is_quiet=quiet)
    return load(folder)


def _plain(value: Any) -> Any:
    """As JSON holds it."""
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set):
        return [_plain(each) for each in value]
    if as_list := getattr(value, "tolist", getattr(value, "to_list", None)):
        return _plain(as_list())
    if isinstance(value, timedelta):
        return format_width(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def _run(given: dict[str, Any], *, is_quiet: bool) -> None:
    """dbt keeps its database open, and changes its process in other ways, so it gets its own."""
    places = {name: given.pop(name) for name in ("output", "input") if name in given}
    command = [sys.executable, "-m", "content_market", "build"]
    for name, value in given.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        command += [f"--set={name}={text}"]
    command += [f"--output={places['output']}"] if "output" in places else []
    command += ["--", places["input"]] if "input" in places else []
    lines: list[str] = []
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
    ) as process:
        try:
            for line in process.stdout or ():
                lines.append(line)
                is_quiet = is_quiet or line.startswith((_ERROR, _FAILURE))
                if not is_quiet:
                    print(line, end="", flush=True)
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    text = "\n" + "".join(lines)
    if process.returncode == _BAD_INPUT and f"\n{_ERROR}" in text:
        raise UserError(text.partition(f"\n{_ERROR}")[2].strip())
    if process.returncode:
        told = text[max(text.find(_FAILURE), 0) :].strip()
        raise BuildError(f"{told}\nThe exit code was {process.returncode}.".strip())
