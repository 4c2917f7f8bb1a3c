"""The Gaussian model: each number column is a bell curve in each class."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..formulas.normal import NormalDensity
from ..numerals import number
from ..sparse import Floats, Ints, Mask
from ..statistics.arithmetic import divide_or_zero, root_mean_square, squared, weighted_mean
from ..statistics.base import Shape
from ..statistics.moments import Moments
from .event_model import FactorKind, Factors, LikelihoodCurves, NumberModel, Score, sum_by_row


class Gaussian(NumberModel[Moments]):
    """log p(x | c) = the sum over the columns of log N(x; mean, variance), with the class's own two numbers.

    >>> moments = Gaussian.count(np.array([[1.0], [3.0]]), np.array([0, 0]), np.ones(2), (1, 1))
    >>> np.exp(Gaussian(moments, var_smoothing=0).score(np.array([[2.0]])).log_likelihood).round(4)
    array([[0.3989]])
    """

    var_smoothing: float
    ddof: int = 0
    shared_epsilon: bool = False
    borrow_variance: bool = False

    @staticmethod
    def count(rows: Floats, y: Ints, weight: Floats, shape: Shape) -> Moments:
        """Each class's number of values, mean and standard deviation, in each column."""
        n, mean, deviation, remainder = np.zeros((4, *shape))
        for c in np.flatnonzero(np.bincount(y)):
            x = np.nan_to_num(rows[y == c])
            w = weight[y == c, None] * ~np.isnan(rows[y == c])  # A missing value has no weight.
            n[c] = w.sum(axis=0)
            share = divide_or_zero(w, n[c])  # This is 1 / n if the rows have no weights.
            mean[c], remainder[c] = weighted_mean(x, share)  # The remainder is what rounding took from it.
            deviation[c] = root_mean_square(x - mean[c] - remainder[c], share)
        return Moments(n, mean, deviation, remainder)

    @cached_property
    def curves(self) -> "BellCurves":
        """The variance has the divisor n - ddof, and smoothing adds epsilon to it."""
        n = self.statistics.weight
        deviation = self.statistics.deviation * np.sqrt(divide_or_zero(n, n - self.ddof))
        curves, root_epsilon = self._with_gaps_filled(deviation), self._root_epsilon()
        smoothed = np.hypot(curves.deviation, root_epsilon)  # sqrt(deviation^2 + epsilon)
        # A variance that is still 0 gives no density, so a very narrow curve stands in for it.
        deviation = np.where(smoothed > 0, smoothed, 1e-12 * self.statistics.overall.deviation)
        return curves._replace(deviation=deviation, epsilon=squared(root_epsilon), narrow=smoothed == 0)

    def score(self, rows: Floats) -> Score:
        """Add the log of the height of the class's curve at each of the row's values."""
        curves = self.curves
        row, j = np.nonzero(~np.isnan(rows) & curves.has_density)
        mean, deviation = curves.mean[:, j], curves.deviation[:, j]
        density = NormalDensity(rows[row, j], mean, deviation, curves.remainder[:, j], curves.epsilon[j])
        log_likelihood = sum_by_row(density.log, row, len(rows))
        return Score(log_likelihood, [Factors(self.factor_kind, row, j, density, density.log)])

    def _with_gaps_filled(self, deviation: Floats) -> "BellCurves":
        """A class with no values takes the whole column's curve. One with equal values may borrow a width."""
        own, overall, measured = self.statistics, self.statistics.overall, self.statistics.weight > 0
        borrowed = measured & (deviation == 0) & self.borrow_variance
        if borrowed.any():
            freedom = (own.weight - self.ddof).clip(0)
            pooled = root_mean_square(deviation, divide_or_zero(freedom, freedom.sum(axis=0)))
            borrowed, deviation = borrowed & (pooled > 0), np.where(borrowed, pooled, deviation)
        mean = np.where(measured, own.mean, overall.mean)
        remainder = np.where(measured, own.remainder, overall.remainder)
        return BellCurves(mean, remainder, np.where(measured, deviation, overall.deviation), borrowed)

    def _root_epsilon(self) -> Floats:
        """epsilon = var_smoothing * min(the largest column variance, 1e6 * this column's variance).

        The cap stops a column in large units from drowning one in small units. `shared_epsilon` removes it.
        """
        columns = self.statistics.overall.deviation
        largest = np.full_like(columns, columns.max(initial=0))
        scale = largest if self.shared_epsilon else np.minimum(largest, 1e3 * columns)
        with np.errstate(over="ignore"):
            return np.asarray(np.minimum(np.sqrt(self.var_smoothing) * scale, 1e305))

    @cached_property
    def informative(self) -> Mask:
        curves, measured = self.curves, self.statistics.weight > 0
        moved, widened = curves.gaps_from((measured.argmax(axis=0), np.arange(measured.shape[1])))
        return np.asarray(curves.has_density & (measured & ((moved != 0) | (widened != 0))).any(axis=0))

    def summary(self, column: int) -> LikelihoodCurves | None:
        curves = self.curves
        if not curves.has_density[column]:
            return None
        mean, deviation = curves.mean[:, column], curves.deviation[:, column]
        facts = {"values": self.statistics.weight[:, column], "mean": mean, "deviation": deviation}
        if 1e-150 < deviation.min() <= deviation.max() < 1e150:  # The square must fit in a float.
            facts["variance"] = deviation**2
            if curves.epsilon[column]:
                facts["added by smoothing"] = np.full(len(mean), curves.epsilon[column])
        x = mean[:, None] + deviation[:, None] * np.linspace(-3.6, 3.6, 61)
        return LikelihoodCurves(x, facts, bell=(mean, deviation))

    def remarks(self, column: int, name: str, classes: Mapping[int, str]) -> list[str]:
        said = [] if self.informative[column] else [f"{name} is the same for all classes, so it cancels."]
        if epsilon := self.curves.epsilon[column]:
            is_capped = epsilon < self.curves.epsilon.max()
            basis = "1,000,000 × the whole column’s variance" if is_capped else "the largest column variance"
            amount = f"{number(self.var_smoothing)} × {basis}"
            said.append(f"Smoothing adds {number(epsilon)} to each variance of {name}. That is {amount}.")
        for c, label in classes.items():
            n = self.statistics.weight[c, column]
            cause = f"{label} has only one value of {name}" if n <= 1 else f"{name} never varies in {label}"
            if not n:
                said.append(f"{label} has no value of {name}, so it uses the curve of the whole column.")
            elif self.curves.borrowed[c, column]:
                said.append(f"{cause}, so it borrows the pooled variance.")
            elif self.curves.narrow[c, column]:
                said.append(f"{cause}. A variance of 0 gives no curve, so a tiny variance is used instead.")
        return said

    name, title, phrase = "gaussian", "Bell curve (Gaussian)", "a bell curve"
    statistics_type = Moments
    joins_columns = True  # Epsilon depends on all the columns.
    scikit_learn = "GaussianNB"
    factor_kind = FactorKind(
        role="gaussian",
        formula=NormalDensity,
        letter="x",
        symbols={"x": "x", "mean": "μ", "variance": "σ^2"},
        meaning="The height of the class’s bell curve, with mean μ and variance σ². A density may exceed 1.",
    )


class BellCurves(NamedTuple):
    """A curve for each class in each column. The arrays have shape (classes, columns)."""

    mean: Floats
    remainder: Floats  # what rounding took from the mean
    deviation: Floats
    borrowed: Mask
    epsilon: Floats = np.zeros(0)  # (columns,): what smoothing added to each variance
    narrow: Mask = np.zeros(0, bool)

    @property
    def has_density(self) -> Mask:
        """A column that never varies has no curves, unless smoothing gives it a variance."""
        return np.asarray((self.deviation > 0).all(axis=0))

    def gaps_from(self, chosen: int | tuple[Ints, Ints]) -> tuple[Floats, Floats]:
        """How far each mean and deviation lies above the chosen curve's: exactly 0 if only by rounding."""
        mean, deviation = self.mean[chosen], self.deviation[chosen]
        rounding = 1e-13 * deviation + np.minimum(4e-16 * np.abs(mean), 1e-10 * deviation)
        moved = (self.mean - mean) + (self.remainder - self.remainder[chosen])
        widened = self.deviation - deviation
        return moved * (np.abs(moved) > rounding), widened * (np.abs(widened) > rounding)
