"""The sufficient statistics of number columns: each class's weight, mean and spread."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from ..sparse import Floats, Ints
from .counts import place


@dataclass(frozen=True)
class Moments:
    """Three arrays of shape (classes, features). Moments of separate rows add."""

    weight: Floats  # of the rows that have a value
    mean: Floats
    squares: Floats  # the weighted sum of squared distances from the mean

    @classmethod
    def of(cls, X: Floats, y: Ints, weight: Floats | None, classes: int) -> Moments:
        """Measure the columns of X within each class, skipping NaN. Weights must be above 0."""
        moments = cls(*np.zeros((3, classes, X.shape[1])))
        order = np.argsort(y, kind="stable")
        for c, rows in enumerate(np.split(order, np.cumsum(np.bincount(y, minlength=classes))[:-1])):
            if not len(rows):
                continue
            values = X[rows]
            known = ~np.isnan(values)
            weights = known * (1.0 if weight is None else weight[rows, None])
            # Measuring from one of the values keeps a constant column's spread at exactly 0.
            origin = np.nan_to_num(values[known.argmax(axis=0), np.arange(X.shape[1])])
            offsets = np.where(known, values - origin, 0.0)
            moments.weight[c] = weights.sum(axis=0)
            shift = share((weights * offsets).sum(axis=0), moments.weight[c])
            moments.mean[c] = origin + shift
            with np.errstate(over="ignore"):
                moments.squares[c] = (weights * (offsets - shift) ** 2).sum(axis=0)
        return moments

    def __add__(self, other: Moments) -> Moments:
        """The pairwise update of Chan, Golub and LeVeque (1979)."""
        weight = self.weight + other.weight
        theirs = share(other.weight, weight)
        gap = other.mean - self.mean
        with np.errstate(over="ignore"):
            between = gap * (self.weight * theirs) * gap
        return Moments(weight, self.mean + gap * theirs, self.squares + other.squares + between)

    def overall(self) -> Moments:
        """The moments of all classes together, of shape (features,)."""
        return reduce(add, map(Moments, self.weight, self.mean, self.squares))

    def variance(self, ddof: int = 0) -> Floats:
        return share(self.squares, self.weight - ddof)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Moments:
        """The same moments, at the given positions among more classes and features."""
        return Moments(*(place(a, classes, features, shape) for a in (self.weight, self.mean, self.squares)))


def share(amount: Floats, weight: Floats) -> Floats:
    """amount / weight, and 0 where there is no weight."""
    result: Floats = np.divide(amount, weight, out=np.zeros_like(amount), where=weight > 0)
    return result
