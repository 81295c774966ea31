"""Who leads whom in a community's posts, on which topics, and how sure that is."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from content_market.common.paths import model_cache

# Set before any library reads them: the product reports its use to nobody.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["DO_NOT_TRACK"] = "1"
# By default Numba keeps compiled code beside the installed source.
os.environ.setdefault("NUMBA_CACHE_DIR", str(model_cache() / "numba"))

if TYPE_CHECKING:
    from content_market.api.building import BuildError, build
    from content_market.api.impulse import ImpulseResponse
    from content_market.api.lead import Lead, lead_test
    from content_market.api.market import Market, load
    from content_market.common.errors import UserError
    from content_market.encoders import embed
    from content_market.journal.figures import Figure
    from content_market.replication.rerun import Rerun, rerun

__all__ = [
    "BuildError",
    "Figure",
    "ImpulseResponse",
    "Lead",
    "Market",
    "Rerun",
    "UserError",
    "build",
    "embed",
    "lead_test",
    "load",
    "rerun",
]

_MODULES = {
    "api.building": ("BuildError", "build"),
    "api.impulse": ("ImpulseResponse",),
    "api.lead": ("Lead", "lead_test"),
    "api.market": ("Market", "load"),
    "common.errors": ("UserError",),
    "encoders": ("embed",),
    "journal.figures": ("Figure",),
    "replication.rerun": ("Rerun", "rerun"),
}


def __getattr__(name: str) -> Any:
    """Import each part on first use, so that steps without it start quickly."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
