"""The earlier build that `topics_from` names, with whose vectors this build's must agree."""

import json
from pathlib import Path

import duckdb
import polars as pl

from content_market.common.errors import UserError
from content_market.settings import Settings

_FITTED_BY = ("clustering", "topics", "subtopics", "topic_level", "grid_components", "grid_side")


def read_earlier(path: Path, query: str) -> pl.DataFrame:
    file = path / "market.duckdb" if path.is_dir() else path
    try:
        with duckdb.connect(file, read_only=True, config={"enable_external_access": False}) as db:
            return db.sql(query).pl()
    except duckdb.Error as error:
        raise UserError(
            f"`topics_from` cannot read topics from {file}: {str(error).splitlines()[0]} "
            "Name the market.duckdb of a build that ran the `market` analysis."
        ) from error


def earlier_encoder(path: Path) -> tuple[str, str]:
    """The name and revision of the encoder with which an earlier build made its topics."""
    if read_earlier(path, "from dim_topic_centres limit 1").is_empty():
        raise UserError(
            f"`topics_from` names {path}, whose topics were given or empty, so it holds no rule "
            "for placing new posts. Name a build that found its topics by clustering."
        )
    return read_earlier(path, "select encoder, encoder_revision from run_info").row(0)


def require_same_encoder(path: Path, name: str, revision: str) -> None:
    earlier_name, earlier_revision = earlier_encoder(path)
    if revision != earlier_revision:
        raise UserError(
            f"The topics in {path} were made with the encoder {earlier_name} (revision "
            f"{earlier_revision}), and this build uses {name} (revision {revision}). Their "
            "vectors cannot be compared. Set `encoder` to the earlier one."
        )


def require_same_clustering(path: Path, settings: Settings) -> None:
    """Nothing is fitted again, so a setting of the clustering can only repeat the earlier one."""
    earlier = json.loads(read_earlier(path, "select settings from run_info").item())
    for name in settings.changed(_FITTED_BY):
        if getattr(settings, name) != earlier[name]:
            raise UserError(
                f"The setting `{name}` would do nothing: `topics_from` keeps the topics of {path}, "
                f"which were made with `{name}: {earlier[name]}`. Take one of the two out."
            )
