"""The Gaussian model: each number column is a bell curve in each class."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats
from .fast.blocks import blocks
from .fast.curves import Curves, Quadratic
from .fast.measure import share
from .likelihood import Likelihood
from .moments import Moments, root_mean_square, squared


class Gaussian(Likelihood):
    """log p(x | c) = -(log(2 pi variance) + (x - mean)^2 / variance) / 2, summed over the columns.

    Each variance gains epsilon = var_smoothing * min(largest column variance, 1e6 * this column's variance).
    The cap stops a column in large units from drowning one in small units; `shared_epsilon` drops it.
    With `borrow`, a class with only one value in a column takes the column's pooled within-class variance.

    The work is done in standard deviations, whose squares might not fit in a float.

    >>> moments = Moments.of(np.array([[1.0], [3.0]]), np.array([0, 0]), None, classes=1)
    >>> np.exp(Gaussian(moments, var_smoothing=0).log_likelihood(np.array([[2.0]]))).round(4)  # 1/sqrt(2 pi)
    array([[0.3989]])
    """

    def __init__(
        self,
        moments: Moments,
        var_smoothing: float,
        *,
        ddof: int = 0,
        shared_epsilon: bool = False,
        borrow: bool = False,
    ) -> None:
        overall = moments.overall()
        largest = np.full_like(overall.deviation, overall.deviation.max(initial=0))
        scale = largest if shared_epsilon else np.minimum(largest, 1e3 * overall.deviation)
        with np.errstate(over="ignore"):
            smoothing = np.minimum(np.sqrt(var_smoothing) * scale, 1e305)
        self.epsilon = squared(smoothing)

        self.measured = moments.weight > 0
        deviation = moments.spread(ddof)
        self.borrowed = np.zeros_like(self.measured)
        if borrow:
            freedom = (moments.weight - ddof).clip(0)
            pooled = root_mean_square(deviation, share(freedom, freedom.sum(axis=0)))
            self.borrowed = self.measured & (deviation == 0) & (pooled > 0)
            deviation = np.where(self.borrowed, pooled, deviation)

        # A class with no values in a column gets the curve of the column as a whole.
        self.mean = np.where(self.measured, moments.mean, overall.mean)
        remainder = np.where(self.measured, moments.remainder, overall.remainder)
        deviation = np.hypot(np.where(self.measured, deviation, overall.deviation), smoothing)
        # Without smoothing, a class of one value is a spike: very narrow, so that it still has a density.
        self.deviation = np.where(deviation > 0, deviation, 1e-12 * overall.deviation)
        self.variance = squared(self.deviation)

        self.has_density = np.all(self.deviation > 0, axis=0)
        self.curves = Curves(self.mean, remainder, np.where(self.has_density, self.deviation, 1.0))
        self.informative = self.has_density & self.curves.differ(among=self.measured)

    def terms(self, X: Floats) -> Floats:
        """Each column's log density, of shape (rows, classes, columns); 0 where there is none."""
        z = self.curves.standardised(X)
        log = -0.5 * (np.log(2 * np.pi) + z**2) - np.log(self.curves.deviation)
        return np.where(np.isnan(log) | ~self.has_density, 0.0, log)

    def log_likelihood(self, X: Floats) -> Floats:
        result, doubtful = self._all_columns.log_likelihood(X)
        for block in blocks(len(doubtful), self.mean.size):
            result[doubtful[block]] = self.terms(X[doubtful[block]]).sum(axis=2)
        return result

    def evidence(self, X: Floats, possible: NDArray[np.bool_] | None = None) -> Floats:
        """`possible` marks the classes whose prior is above 0, if not all: the ones to tell apart."""
        return self._informative_columns.evidence(X, possible)

    @cached_property
    def _all_columns(self) -> Quadratic:
        return Quadratic(self.curves, self.has_density)

    @cached_property
    def _informative_columns(self) -> Quadratic:
        return Quadratic(self.curves, self.informative)
