"""The sufficient statistics of the counting models."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..sparse import Floats, Ints
from .fast.differences import remainder, sum_of_the_others
from .fast.products import Matrix, class_sums, class_weights, split_missing


@dataclass(frozen=True)
class Counts:
    """How often each feature occurred in each class. Counts of separate rows add.

    >>> Counts.of(np.array([[2, 0], [1, 1], [0, 3]]), y=np.array([0, 0, 1]), weight=None, classes=2).count
    array([[3., 1.],
           [0., 3.]])
    """

    count: Floats  # (classes, features)
    rows: Floats  # (classes,): the weight of each class's rows
    missing: Floats | None = None  # (classes, features): the weight of rows with a NaN there, if any has

    @classmethod
    def of(cls, X: Matrix, y: Ints, weight: Floats | None, classes: int) -> Counts:
        """Sum the rows of X within each class; y holds each row's class as a number."""
        X, gaps = split_missing(X)
        missing = None if gaps is None else class_sums(gaps, y, weight, classes)
        return cls(class_sums(X, y, weight, classes), class_weights(X, y, weight, classes), missing)

    @cached_property
    def total(self) -> Floats:
        """N_c, the sum of each class's counts, of shape (classes, 1)."""
        total: Floats = self.count.sum(axis=1, keepdims=True)
        return total

    @cached_property
    def known(self) -> Floats:
        """n_c, the weight of the rows that say whether they hold each feature: (classes, 1 or features)."""
        rows = self.rows[:, None]
        return rows if self.missing is None else remainder(rows, self.missing)

    @cached_property
    def lacking(self) -> Floats:
        """For counts of 0s and 1s, the weight of the rows with a 0, of shape (classes, features)."""
        return remainder(
            self.rows[:, None], self.count if self.missing is None else self.count + self.missing
        )

    @cached_property
    def of_the_others(self) -> Counts:
        """For each class, the counts of all the other classes together."""
        return Counts(sum_of_the_others(self.count), sum_of_the_others(self.rows))

    def checked(self) -> Counts:
        """Refuse weighted counts whose sum does not fit in a float."""
        with np.errstate(over="ignore"):
            if not self.count.sum() < 1e307:
                raise InputError("The weighted counts are too large to add up: scale the weights down.")
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Counts, (self.count, self.rows, self.missing)  # without what is cached

    def __add__(self, other: Counts) -> Counts:
        gaps = [counts.missing for counts in (self, other) if counts.missing is not None]
        return Counts(self.count + other.count, self.rows + other.rows, np.sum(gaps, 0) if gaps else None)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Counts:
        """The same counts, at the given positions among more classes and features."""
        rows = np.zeros(shape[0])
        rows[classes] = self.rows
        missing = None if self.missing is None else place(self.missing, classes, features, shape)
        return Counts(place(self.count, classes, features, shape), rows, missing)


def place(table: Floats, classes: Ints, features: Ints, shape: tuple[int, int]) -> Floats:
    """Zeros of the given shape, with `table` at the given rows and columns."""
    larger = np.zeros(shape)
    if np.array_equal(features, np.arange(len(features))):
        larger[classes, : len(features)] = table  # much quicker, and usual as a vocabulary grows
    else:
        larger[np.ix_(classes, features)] = table
    return larger
