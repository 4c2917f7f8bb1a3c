"""The Gaussian model: each number column is a bell curve in each class."""

import numpy as np

from ..sparse import Floats
from .likelihood import Likelihood
from .moments import Moments, share
from .products import blocks


class Gaussian(Likelihood):
    """log p(x | c) = -(log(2 pi variance) + (x - mean)^2 / variance) / 2, summed over the columns.

    Each variance gains epsilon = var_smoothing * min(largest column variance, 1e6 * this column's variance).
    The cap stops a column in large units from drowning one in small units; `shared_epsilon` drops it.
    With `borrow`, a class with only one value in a column takes the column's pooled within-class variance.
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
        spread = overall.variance()
        largest = spread.max(initial=0)
        self.epsilon = var_smoothing * (np.full_like(spread, largest) if shared_epsilon else cap(spread))

        self.measured = moments.weight > 0
        variance = moments.variance(ddof)
        pooled = share(moments.squares.sum(axis=0), (moments.weight - ddof).clip(0).sum(axis=0))
        self.borrowed = borrow & self.measured & (variance == 0) & (pooled > 0)
        variance = np.where(self.borrowed, pooled, variance)

        # A class with no values in a column gets the curve of the column as a whole.
        self.mean = np.where(self.measured, moments.mean, overall.mean)
        self.variance = np.where(self.measured, variance, spread) + self.epsilon
        # Without smoothing, a class of one value is a spike: very narrow, so that it still has a density.
        self.variance = np.where(self.variance > 0, self.variance, 1e-24 * spread)
        self.has_density = (self.variance > 0).all(axis=0)
        self.informative = self.has_density & ~self._same_for_all_classes()

    def _same_for_all_classes(self) -> Floats:
        """For each column: do all classes have one curve, up to rounding?"""
        first = self.measured.argmax(axis=0), np.arange(self.mean.shape[1])
        mean, deviation = self.mean[first], np.sqrt(self.variance[first])
        rounding = 1e-15 * np.abs(mean) + 1e-13 * deviation
        same = (np.abs(self.mean - mean) <= rounding) & (
            np.abs(np.sqrt(self.variance) - deviation) <= rounding
        )
        result: Floats = (same | ~self.measured).all(axis=0)
        return result

    def terms(self, X: Floats) -> Floats:
        """Each column's log density, of shape (rows, classes, columns); 0 where there is none."""
        variance = np.where(self.has_density, self.variance, 1.0)
        with np.errstate(over="ignore"):
            z = ((X[:, None, :] - self.mean) / np.sqrt(variance)).clip(-1e150, 1e150)
        log = -0.5 * (np.log(2 * np.pi * variance) + z**2)
        return np.where(np.isnan(log) | ~self.has_density, 0.0, log)

    def log_likelihood(self, X: Floats) -> Floats:
        result = np.empty((len(X), len(self.mean)))
        for rows in blocks(len(X), self.mean.size):
            result[rows] = self.terms(X[rows]).sum(axis=2)
        return result

    def evidence(self, X: Floats) -> Floats:
        result = np.empty((len(X), len(self.mean)))
        for rows in blocks(len(X), self.mean.size):
            terms = self.terms(X[rows])[:, :, self.informative]
            result[rows] = (terms - terms.max(axis=1, keepdims=True)).sum(axis=2)
        return result


def cap(spread: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.minimum(spread.max(initial=0), 1e6 * spread)
