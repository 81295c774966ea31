"""Reads the YAML file of `--settings`."""

from pathlib import Path
from typing import Any

import yaml

from content_market.common.errors import UserError
from content_market.readers.opening import open_text
from content_market.settings import Settings
from content_market.settings.check import check_names
from content_market.settings.input import is_mongo_url, refuse_password
from content_market.settings.types import as_list

_EMPTY = ("", "~", "null")


class _Loader(yaml.BaseLoader):
    """Values stay text, so that 007 and NO are not 7 and false. A repeated key is an error."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise yaml.MarkedYAMLError(
                    problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                )
        return super().construct_mapping(node, deep)


def read_settings_file(path: Path) -> dict[str, Any]:
    """Paths in the file start from its own folder, so that a study can be moved as a whole."""
    if not path.is_file():
        raise UserError(f"There is no settings file at {path}.")
    with open_text(path) as stream:
        text = stream.read()
    try:
        given = yaml.load(text, _Loader) or {}
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "not YAML")
        raise UserError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: {problem}. Give each setting "
            "once, as `name: value`, and indent with spaces."
        ) from None
    if not isinstance(given, dict):
        raise UserError(f"{path} must hold settings by name, one a line, as in `bucket: 6h`.")
    refuse_password(str(given.get("input")))
    try:
        check_names(given)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    return {
        name: _from_folder(name, value, path.parent)
        for name, value in given.items()
        if value not in _EMPTY
    }


def _from_folder(name: str, value: Any, folder: Path) -> Any:
    def moved(place: Any) -> str:
        return str(folder / Path(str(place)).expanduser())

    if name == "watchlists":
        return [moved(each) for each in as_list(value)]
    # An encoder is a folder, or a name.
    if name == "encoder":
        return moved(value) if "/" in value and Path(moved(value)).exists() else value
    is_path = "Path" in str(Settings.model_fields[name].annotation)
    return moved(value) if is_path or (name == "input" and not is_mongo_url(str(value))) else value
