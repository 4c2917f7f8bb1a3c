"""The sufficient statistics of number columns: each class's weight, mean and spread."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..sparse import Floats, Ints
from .counts import place
from .fast.measure import measure, share
from .fast.products import Matrix


@dataclass(frozen=True)
class Moments:
    """Four arrays of shape (classes, features). Moments of separate rows add.

    >>> one, two = (Moments.of(np.array([[x]]), np.array([0]), None, classes=1) for x in (1.0, 5.0))
    >>> (one + two).mean, (one + two).variance()
    (array([[3.]]), array([[4.]]))
    """

    weight: Floats  # of the rows that have a value
    mean: Floats
    deviation: Floats  # the root of the mean squared distance from the mean; its square could overflow
    remainder: Floats  # what rounding took from the mean, which matters where the spread is tiny beside it

    @classmethod
    def of(cls, X: Matrix, y: Ints, weight: Floats | None, classes: int) -> Moments:
        """Measure the columns of X within each class, skipping NaN."""
        return cls.about(*measure(X, y, weight, classes))

    @classmethod
    def about(cls, weight: Floats, origin: Floats, shift: Floats, deviation: Floats) -> Moments:
        """Moments whose mean is origin + shift."""
        mean = origin + shift
        return cls(weight, mean, deviation, (origin - mean) + shift)

    def __add__(self, other: Moments) -> Moments:
        """With shares p and q of the weight, var = p var_1 + q var_2 + p q (mean_2 - mean_1)^2."""
        weight = self.weight + other.weight
        p, q = share(self.weight, weight), share(other.weight, weight)
        gap = (other.mean - self.mean) + (other.remainder - self.remainder)
        root_p, root_q = np.sqrt(p), np.sqrt(q)
        deviation = np.hypot(root_p * self.deviation, root_q * np.hypot(other.deviation, root_p * gap))
        # The mean moves from the heavier side's, since a short move rounds least.
        ours = p >= q
        shift = np.where(ours, self.remainder + q * gap, other.remainder - p * gap)
        return Moments.about(weight, np.where(ours, self.mean, other.mean), shift, deviation)

    def adding(self, other: Moments, to: slice) -> Moments:
        """These moments, with the other's added to just some of the classes."""
        arrays = np.array(self.arrays)
        arrays[:, to] = (Moments(*arrays[:, to]) + other).arrays
        return Moments(*arrays)

    def overall(self) -> Moments:
        """The moments of all classes together, of shape (features,)."""
        weight = self.weight.sum(axis=0)
        shares = share(self.weight, weight)
        origin = np.take_along_axis(self.mean, self.weight.argmax(axis=0)[None], axis=0)[0]
        offsets = (self.mean - origin) + self.remainder
        shift = (shares * offsets).sum(axis=0)
        within, between = (root_mean_square(values, shares) for values in (self.deviation, offsets - shift))
        return Moments.about(weight, origin, shift, np.hypot(within, between))

    def spread(self, ddof: int = 0) -> Floats:
        """The standard deviation with the divisor n - ddof."""
        return self.deviation * np.sqrt(share(self.weight, self.weight - ddof)) if ddof else self.deviation

    def variance(self, ddof: int = 0) -> Floats:
        return squared(self.spread(ddof))

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Moments:
        """The same moments, at the given positions among more classes and features."""
        return Moments(*(place(array, classes, features, shape) for array in self.arrays))

    @property
    def arrays(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.weight, self.mean, self.deviation, self.remainder


def root_mean_square(values: Floats, shares: Floats) -> Floats:
    """sqrt(sum of shares * values^2) down each column, in units in which no square overflows or vanishes."""
    terms = np.sqrt(shares) * values
    unit = np.abs(terms).max(axis=0)
    result: Floats = unit * np.sqrt((share(terms, unit) ** 2).sum(axis=0))
    return result


def squared(deviation: Floats) -> Floats:
    """A variance to show. Nothing is computed from it, so it may overflow."""
    with np.errstate(over="ignore"):
        return np.square(deviation)
