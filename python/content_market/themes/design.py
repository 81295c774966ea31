"""The design matrix of a formula, and the comparisons to report from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import product
from typing import Any

import numpy as np
import polars as pl
from scipy.interpolate import BSpline

from content_market.common.errors import UserError
from content_market.settings.formula import Factor, Formula
from content_market.themes.covariates import MISSING
from content_market.themes.notes import Note

MAX_COLUMNS = 300
CURVE_POINTS = 25


@dataclass(frozen=True)
class Contrast:
    """A combination of the design's columns, and the cells that describe it in a mart."""

    weights: np.ndarray
    cells: dict[str, Any]


@dataclass(frozen=True)
class Variable:
    """One covariate's columns. The weights of its contrasts are on those columns alone."""

    name: str
    columns: np.ndarray
    effects: list[Contrast]
    points: list[Contrast]  # each level, or points along its range
    levels: list[str] = field(default_factory=list)


class Design:
    """Main effects, then interactions, with no intercept. `notes` say what was done about gaps."""

    def __init__(self, formula: Formula, covariates: pl.DataFrame) -> None:
        self.notes: list[Note] = []
        self.variables = {
            factor.name: self._variable(factor, covariates[factor.name])
            for factor in formula.factors
        }
        self._terms: list[tuple[str, ...]] = [*((name,) for name in self.variables), *formula.pairs]
        widths = [[self.variables[name].columns.shape[1] for name in term] for term in self._terms]
        _check_width(sum(int(np.prod(width)) for width in widths), "The formula")
        blocks = [_products([self.variables[n].columns for n in term]) for term in self._terms]
        self._means = [block.mean(axis=0) for block in blocks]
        self.matrix = np.hstack([np.empty((len(covariates), 0)), *blocks])

    def effects(self) -> Iterator[Contrast]:
        """Differences in a theme's weight. Weights start with the intercept's."""
        for term in self._terms:
            for parts in product(*(self.variables[name].effects for name in term)):
                blocks = [np.zeros_like(mean) for mean in self._means]
                blocks[self._terms.index(term)] = _products([part.weights for part in parts])
                cells = {
                    key: ":".join(part.cells[key] for part in parts if key in part.cells) or None
                    for key in ("covariate", "variable", "level", "baseline")
                }
                # Shares differ by at most 1, and two such differences by 2. A slope has no limit.
                is_difference = all("level" in part.cells for part in parts)
                limit = float(len(parts)) if is_difference else np.inf
                yield Contrast(np.concatenate([[0], *blocks]), cells | {"limit": limit})

    def profiles(self) -> Iterator[Contrast]:
        """A theme's weight at each point of each covariate, with the others at their means.

        A number that interacts with a category also gets a curve for each level.
        """
        for name, variable in self.variables.items():
            for point in variable.points:
                yield Contrast(self._row({name: point.weights}), point.cells | {"variable": name})
        for term in self._terms[len(self.variables) :]:
            number, category = sorted((self.variables[n] for n in term), key=lambda v: v.levels)
            for level in [] if number.levels or not category.levels else category.points:
                for point in number.points:
                    row = self._row({number.name: point.weights, category.name: level.weights})
                    cells = {"variable": f"{number.name}:{category.name}"}
                    yield Contrast(row, point.cells | level.cells | cells)

    def _row(self, fixed: dict[str, np.ndarray]) -> np.ndarray:
        values = dict(zip(self.variables, self._means, strict=False)) | fixed
        blocks = [
            _products([values[name] for name in term]) if fixed.keys() & set(term) else mean
            for term, mean in zip(self._terms, self._means, strict=True)
        ]
        return np.concatenate([[1], *blocks])

    def _variable(self, factor: Factor, values: pl.Series) -> Variable:
        is_text = values.dtype == pl.String
        if values.n_unique() == 1 or (not is_text and values.drop_nulls().n_unique() == 1):
            raise UserError(
                f"The covariate `{factor.name}` has a single value, {values.max()!s}, in the posts "
                "that themes are fitted on, so it can explain nothing. Take it out of "
                "`theme_prevalence` and `theme_content`."
            )
        if gaps := (values == MISSING).sum() if is_text else values.null_count():
            facts = {"name": factor.name, "gaps": gaps, "documents": len(values), "level": MISSING}
            self.notes.append(Note("missing_levels" if is_text else "missing_numbers", facts))
        return _category(factor, values) if is_text else _number(factor, values)


def _category(factor: Factor, values: pl.Series) -> Variable:
    """Each level against the baseline, which is the first in alphabetical order, as in R."""
    levels = sorted(values.unique(), key=lambda level: (level == MISSING, level.lower()))
    _check_width(len(levels) - 1, f"The covariate `{factor.name}`")
    if factor.baseline is not None:
        named = [level for level in levels if level.lower() == factor.baseline.lower()]
        if not named:
            raise UserError(
                f"The baseline {factor.baseline!r} in `theme_prevalence` is not a level of "
                f"`{factor.name}`. Use one of: {', '.join(levels)}."
            )
        levels.sort(key=lambda level: level not in named)
    rows = np.eye(len(levels))[:, 1:]
    points = [Contrast(row, {"level": level}) for level, row in zip(levels, rows, strict=True)]
    shared = {"variable": factor.name, "baseline": levels[0]}
    effects = [
        Contrast(row, shared | {"covariate": f"{factor.name}={level}", "level": level})
        for level, row in zip(levels[1:], rows[1:], strict=True)
    ]
    codes = values.cast(pl.Enum(levels)).to_physical().to_numpy()
    return Variable(factor.name, rows[codes], effects, points, levels)


def _number(factor: Factor, values: pl.Series) -> Variable:
    """A slope or a curve. Columns are centred, so that other effects hold at this one's mean."""
    origin: Any = values.min() if values.dtype.is_temporal() else None
    numbers = ((values - origin).dt.total_seconds() / 86_400 if origin else values).to_numpy()
    is_missing = np.isnan(numbers)
    known = numbers[~is_missing]
    basis = _basis(factor, known)
    centre = basis(known).mean(axis=0)
    columns = np.zeros((len(numbers), len(centre) + is_missing.any()))
    columns[~is_missing, : len(centre)] = basis(known) - centre
    columns[is_missing, -1] = 1

    def at(number: float) -> np.ndarray:
        return np.pad(basis(np.array([number]))[0] - centre, (0, int(is_missing.any())))

    def cells(number: float) -> dict[str, Any]:
        return {"value": number, "local_time": origin and origin + timedelta(days=number)}

    def shown(number: float) -> str:
        if origin is None:
            return f"{number:g}"
        return f"{cells(number)['local_time']:%Y-%m-%d %H:%M}".removesuffix(" 00:00")

    names = {"variable": factor.name}
    if factor.shape == "spline":
        # A spline's coefficients mean nothing one by one. We report its rise between quartiles.
        low, high = np.quantile(known, [0.25, 0.75], method="nearest")
        low, high = (low, high) if low < high else (known.min(), known.max())
        names |= {"covariate": f"s({factor.name})", "level": shown(high), "baseline": shown(low)}
        effect = Contrast(at(high) - at(low), names)
    else:
        names["covariate"] = f"log1p({factor.name})" if factor.shape == "log1p" else factor.name
        effect = Contrast(np.eye(columns.shape[1])[0], names)
    grid = np.unique(np.quantile(known, np.linspace(0, 1, CURVE_POINTS), method="nearest"))
    return Variable(factor.name, columns, [effect], [Contrast(at(x), cells(x)) for x in grid])


def _basis(factor: Factor, known: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    if factor.shape == "log1p":
        if known.min() < 0:
            raise UserError(
                f"log1p({factor.name}) needs values from 0 up, but one is {known.min():g}."
            )
        return lambda numbers: np.log1p(numbers)[:, None]
    if factor.shape == "plain":
        return lambda numbers: numbers[:, None]
    # A cubic B-spline with knots at quantiles, or as near to one as the distinct values allow.
    distinct = np.unique(known)
    width = min(factor.columns, len(distinct) - 1)
    degree = min(3, width)
    spread = known if len(distinct) > 3 * width else distinct
    knots = np.pad(
        np.unique(np.quantile(spread, np.linspace(0, 1, width - degree + 2))), degree, "edge"
    )
    return lambda numbers: BSpline.design_matrix(numbers, knots, degree).toarray()[:, 1:]


def _products(blocks: list[np.ndarray]) -> np.ndarray:
    """One block as it is, or every column of the first times every column of the second."""
    if len(blocks) == 1:
        return blocks[0]
    products = blocks[0][..., :, None] * blocks[1][..., None, :]
    return products.reshape(*products.shape[:-2], -1)


def _check_width(columns: int, what: str) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(
            f"{what} needs {columns:,} columns, and `theme_prevalence` may have {MAX_COLUMNS}. "
            "Merge rare levels, or leave out a covariate or an interaction."
        )
