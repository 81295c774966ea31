"""Repeat every test of a replication package, and compare the numbers."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from content_market.building.versions import installed_versions
from content_market.common.errors import UserError
from content_market.common.phrasing import count, listed
from content_market.leads.inputs import Inputs
from content_market.leads.tables import KEY
from content_market.replication.package import RESULTS, SETTINGS, VERSIONS, table_file
from content_market.replication.privacy import without_private_text
from content_market.replication.stored import settings_of

# Another processor may add numbers in another order.
_TOLERANCE = 1e-6
_USED = ("content-market", "numpy", "polars", "scipy")
_ORDER = (*KEY, "topic_id", "control", "lag_hours", "is_for", "rank")


@dataclass(frozen=True, repr=False, eq=False)
class Rerun:
    """What the tests gave this time, and where that is not what the package says."""

    #: `pairs`, `topics`, `controls`, `curves` and `episodes`
    results: dict[str, pl.DataFrame]
    differences: list[str]
    #: The package's versions of the libraries that the tests use, where they are not those here.
    other_versions: list[str]

    @property
    def is_same(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        pairs, topics = (self.results[name]["p_value"].count() for name in ("pairs", "topics"))
        done = f"{count(pairs, 'test')} of pairs and {topics:,} of single topics were repeated"
        if self.is_same:
            return f"{done}. Every number is the same as in the package."
        lines = [f"{done}. They differ from the package:", *self.differences]
        if self.other_versions:
            lines += [f"The package was made with {listed(self.other_versions, len(_USED))}."]
        return "\n".join(lines)


def rerun(folder: str | Path) -> Rerun:
    """Repeat every test of a replication package, from that alone."""
    folder = Path(folder).expanduser()
    if not (folder / VERSIONS).is_file():
        raise UserError(f"{folder} is no replication package. `content-market package` writes one.")
    try:
        settings, versions = (
            json.loads((folder / name).read_text(encoding="utf-8")) for name in (SETTINGS, VERSIONS)
        )
        tables = {name: _read(table_file(folder, name)) for name in Inputs.names()}
        tables["lead_posts"] = tables["lead_posts"].sort("position")
        found = Inputs(**tables).find_leads(settings_of(settings))
        results = {name: without_private_text(table) for name, table in found.items()}
        stated = {name: _read(folder / RESULTS / f"{name}.parquet") for name in results}
    except (OSError, ValueError, LookupError, TypeError, pl.exceptions.PolarsError) as error:
        raise UserError(
            f"The package in {folder} is damaged, or is of another release than this: "
            f"{str(error).partition(chr(10))[0]}. Get it again, and install what {VERSIONS} names."
        ) from None
    here = installed_versions()
    return Rerun(
        results,
        [line for name in results for line in _differences(name, results[name], stated[name])],
        [f"{name} {versions.get(name)}" for name in _USED if versions.get(name) != here.get(name)],
    )


def _read(path: Path) -> pl.DataFrame:
    return pl.read_parquet(path, glob=False)


def _differences(name: str, found: pl.DataFrame, stated: pl.DataFrame) -> list[str]:
    if len(found) != len(stated) or set(found.columns) != set(stated.columns):
        return [f"  {name}: the rows or the columns are not the same"]
    found, stated = (
        table.sort([key for key in _ORDER if key in table]) for table in (found, stated)
    )
    lines = []
    for ours in found:
        theirs = stated[ours.name]
        is_same = (
            np.isclose(ours.to_numpy(), theirs.to_numpy(), _TOLERANCE, 1e-12, equal_nan=True)
            if ours.dtype.is_float() and theirs.dtype.is_float()
            else np.array([a == b for a, b in zip(ours.to_list(), theirs.to_list(), strict=True)])
        )
        if not is_same.all():
            row = int(is_same.argmin())
            lines += [
                f"  {name}.{ours.name} in {count(int((~is_same).sum()), 'row')}, such as "
                f"{ours[row]} for {theirs[row]} ({', '.join(found[KEY].row(row))})"
            ]
    return lines
