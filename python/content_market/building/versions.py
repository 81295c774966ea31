"""The versions that a reader needs in order to repeat a build."""

import platform
from contextlib import suppress
from importlib import metadata

_PACKAGES = (
    "content-market",
    "dbt-core",
    "dbt-duckdb",
    "duckdb",
    "icu4py",
    "numpy",
    "openvino",
    "polars",
    "scikit-learn",
    "scipy",
    "sentence-transformers",
    "torch",
)


def installed_versions() -> dict[str, str]:
    """Torch and sentence-transformers are optional, and listed only where they are installed."""
    versions = {}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions | {"python": platform.python_version()}
