"""Who leads whom in a community's posts, on which topics, and how sure that is."""

import os
from typing import TYPE_CHECKING, Any

from content_market.common.paths import model_cache

# Set before any library reads them: the product reports its use to nobody.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["DO_NOT_TRACK"] = "1"
# By default Numba keeps compiled code beside the installed source.
os.environ.setdefault("NUMBA_CACHE_DIR", str(model_cache() / "numba"))

if TYPE_CHECKING:
    from content_market.encoders import embed

__all__ = ["embed"]


def __getattr__(name: str) -> Any:
    """Import the encoders on first use, so that steps without them start quickly."""
    if name == "embed":
        from content_market.encoders import embed

        return embed
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
