"""Where the product writes outside the output folder."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def model_cache() -> Path:
    """The folder for compiled models and code. It never holds anything of the user's."""
    return Path(os.environ.get("CONTENT_MARKET_CACHE") or user_cache_path("content_market"))
