"""Number columns, under each of the four distributions."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...models.binned import Binned, quantile_edges
from ...models.checks import LARGEST
from ...models.gaussian import Gaussian
from ...models.kernel import Kernel
from ...models.moments import Moments
from ...models.poisson import Poisson
from ...models.sample import Sample
from ...numerals import number
from ...sparse import Floats, Ints
from ..inputs import Columns
from ..terms import Factors, LeftOut, Problem, Role
from .part import Explained, Part, Possible, Statistics, refuse


def _left_out(column: str, value: float) -> LeftOut:
    if np.isnan(value):
        return LeftOut(column, "", "missing")
    return LeftOut(column, repr(value).removesuffix(".0"), "the same for all classes")


class NumberPart(Part[Floats, Statistics]):
    def measurements(self, column: str, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        values = self.numbers(column, cells, grow, problems)
        return refuse(column, cells, values, np.abs(values) > LARGEST, "is too large: rescale it", problems)


class GaussianPart(NumberPart[Moments]):
    name = "gaussian"
    grouped = True
    likelihood: Gaussian

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        return np.column_stack([self.measurements(column, cells, grow, problems) for column in self.columns])

    def edited(
        self, old: Self, rows: Floats, same: Collection[str], cells: Columns, problems: list[Problem]
    ) -> Floats:
        """`encode`, where the columns in `same` are as `old` read them into `rows`."""
        self.decimals |= {name: mark for name, mark in old.decimals.items() if name in same}
        rows = rows.copy()
        for j, name in enumerate(self.columns):
            if name not in same:
                rows[:, j] = self.measurements(name, cells, True, problems)
        return rows

    def count(self, rows: Floats, y: Ints, weight: Floats | None) -> Moments:
        return Moments.of(rows, y, weight, self.classes)

    def smooth(self) -> Gaussian:
        smoothing, ddof = self.options.var_smoothing, self.options.ddof
        return Gaussian(self.statistics, smoothing, ddof=ddof, borrow=True)

    def evidence(self, rows: Floats, possible: Possible = None) -> Floats:
        return self.likelihood.evidence(rows, possible)

    def informed(self, rows: Floats) -> NDArray[np.bool_]:
        return np.asarray((~np.isnan(rows) & self.likelihood.informative).any(axis=1))

    def explain(self, cells: Columns, row: Floats) -> Explained:
        values = row[0].tolist()
        # A column with one curve for all classes still has a density, which a worked answer multiplies in.
        used = ~np.isnan(row[0]) & self.likelihood.has_density
        positions = np.flatnonzero(used)
        factors = Factors(
            "gaussian",
            [self.columns[j] for j in positions],
            [repr(values[j]).removesuffix(".0") for j in positions],
            np.ones(len(positions)),
            self.likelihood.terms(row)[0][:, positions],
            self.likelihood,
            positions,
        )
        return [factors], [_left_out(self.columns[j], values[j]) for j in np.flatnonzero(~used)]


class OneNumberPart(NumberPart[Statistics]):
    """One column, encoded as a vector."""

    role: Role

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        return self.measurements(self.columns[0], cells, grow, problems)

    def informed(self, rows: Floats) -> NDArray[np.bool_]:
        return ~np.isnan(rows) & self.informative

    @property
    def informative(self) -> bool:
        return bool(self.likelihood.informative)

    def explain(self, cells: Columns, row: Floats) -> Explained:
        if not self.informed(row)[0]:
            return [], [_left_out(self.columns[0], float(row[0]))]
        value, source, positions = self.described(row)
        log = self.log_likelihood(row).T
        return [Factors(self.role, self.columns, [value], np.ones(1), log, source, positions)], []

    def described(self, row: Floats) -> tuple[str, Any, Ints | None]:
        return repr(float(row[0])).removesuffix(".0"), self.likelihood, None


class PoissonPart(OneNumberPart[Moments]):
    name = role = "poisson"
    likelihood: Poisson

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        values = super().encode(cells, grow, problems)
        bad = (values < 0) | (values % 1 > 0)
        return refuse(self.columns[0], cells, values, bad, "is not a count, which Poisson needs", problems)

    def count(self, rows: Floats, y: Ints, weight: Floats | None) -> Moments:
        return Moments.of(rows[:, None], y, weight, self.classes)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Moments:
        return self.statistics.placed(classes, np.arange(1), (shape[0], 1))

    def smooth(self) -> Poisson:
        return Poisson(self.statistics, self.options.alpha_for(1))


class SamplePart(OneNumberPart[Sample]):
    def count(self, rows: Floats, y: Ints, weight: Floats | None) -> Sample:
        return Sample.of(rows, y, weight)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Sample:
        return Sample(self.statistics.value, classes[self.statistics.label], self.statistics.weight)


class KernelPart(SamplePart):
    name = role = "kernel"
    likelihood: Kernel

    def smooth(self) -> Kernel:
        return self.derived("kernel", lambda: Kernel(self.statistics, self.classes))


class BinnedPart(SamplePart):
    name, role = "binned", "bin"
    likelihood: Binned

    def smooth(self) -> Binned:
        edges = quantile_edges(self.statistics, self.options.bins)
        return Binned(self.statistics, self.classes, edges, self.options.alpha_for(len(edges) + 1))

    @property
    def informative(self) -> bool:
        return len(self.likelihood.edges) > 0

    def bin_names(self) -> list[str]:
        edges = [number(edge, 7) for edge in self.likelihood.edges.tolist()]
        if not edges:
            return ["any"]
        between = [f"over {low}, up to {high}" for low, high in pairwise(edges)]
        return [f"up to {edges[0]}", *between, f"over {edges[-1]}"]

    def described(self, row: Floats) -> tuple[str, Any, Ints | None]:
        code = self.likelihood.bin(row)
        return self.bin_names()[code[0]], self.likelihood.categories.ratio.take(code), code
