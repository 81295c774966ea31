"""What a `.tweet2vec` file, which is in the safetensors format, says about its model."""

from pathlib import Path

from pydantic import BaseModel
from safetensors import SafetensorError, safe_open

from content_market.common.errors import UserError

# Raise it when the network or its training changes.
VERSION = "tweet2vec-1"


class About(BaseModel):
    """The model's characters and hashtags, and its results on the posts held out from it."""

    alphabet: str
    tags: list[str]
    hit_rate: float = 0
    commonest_hit_rate: float = 0


def read_about(path: Path) -> About:
    try:
        with safe_open(path, "numpy") as file:
            return About.model_validate_json((file.metadata() or {})[VERSION])
    except (OSError, SafetensorError, KeyError, ValueError):
        raise UserError(
            f"encoder: {path} is not a tweet2vec model of this version. "
            "Train one with `encoder: tweet2vec`."
        ) from None
