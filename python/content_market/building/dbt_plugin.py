"""The dbt-duckdb plugin of a standalone build: it claims the output folder, and publishes."""

import json
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from content_market.common import workspace
from content_market.common.errors import UserError


class OutputError(DbtRuntimeError):
    """The output folder cannot be used. dbt shows its own kind of error without a traceback."""

    @property
    def type(self) -> str:
        return "Output"


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        flags = get_flags()
        # The profile cannot read `output`, since dbt would run any braces in it as Jinja.
        work = Path(self.creds.path).parent
        if (output := flags.VARS.get("output")) is not None:
            work = Path(str(output)) / work.name
        work = work.expanduser().absolute()
        self.creds.path = str(work / workspace.DATABASE)
        try:
            self._lock = workspace.claim(work)
        except UserError as error:
            raise OutputError(str(error)) from None
        self._is_fresh = _builds_everything(flags)
        workspace.reset_database(work, keeps_sound_one=not self._is_fresh)
        if flags.WHICH == "build" and not Path(flags.LOG_PATH).absolute().is_relative_to(work):
            workspace.remove(work / workspace.DBT)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        def publish_build(build: str) -> dict[str, Any]:
            from content_market.building.publish import publish

            try:
                return {
                    "is_published": True,
                    "message": publish(conn.cursor(), is_fresh=self._is_fresh, **json.loads(build)),
                }
            except UserError as error:
                return {"is_published": False, "message": str(error)}

        conn.create_function(
            "content_market_publish",
            publish_build,
            ["VARCHAR"],
            duckdb.struct_type({"is_published": "BOOLEAN", "message": "VARCHAR"}),
            side_effects=True,
        )


def _builds_everything(flags: Any) -> bool:
    """A command on some of the models needs the tables of the others."""
    # A retry takes on the flags of the build that it repeats.
    if flags.WHICH != "build" or "retry" in flags.INVOCATION_COMMAND.split():
        return False
    left_out = set(flags.EXCLUDE_RESOURCE_TYPES) - {"test", "unit_test"}
    return not (flags.SELECT or flags.EXCLUDE or flags.SELECTOR or flags.RESOURCE_TYPES or left_out)
