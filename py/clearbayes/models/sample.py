"""The statistics of models that need a column's values themselves: bins and kernel densities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..sparse import Floats, Ints


@dataclass(frozen=True)
class Sample:
    """Each distinct (value, class) of one column with its weight, in order of value.

    Samples add exactly, but unlike counts and moments they grow with the number of distinct values.
    """

    value: Floats
    label: Ints
    weight: Floats

    @classmethod
    def of(cls, x: Floats, y: Ints, weight: Floats | None) -> Sample:
        order = np.lexsort((y, x))
        order = order[~np.isnan(x[order])]
        x, y = x[order], y[order]
        is_new = np.ones(len(x), bool)
        is_new[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
        weights = np.bincount(np.cumsum(is_new) - 1, None if weight is None else weight[order])
        return cls(x[is_new], y[is_new], weights.astype(float))

    def __add__(self, other: Sample) -> Sample:
        value, label = np.append(self.value, other.value), np.append(self.label, other.label)
        return Sample.of(value, label, np.append(self.weight, other.weight))

    def quantiles(self, fractions: Floats) -> Floats:
        """The smallest values with at least these fractions of the weight at or below them."""
        cumulative = np.cumsum(self.weight)
        # The slack stops rounding in a sum of weights from moving a quantile to the next value.
        at: Ints = np.searchsorted(cumulative, fractions * cumulative[-1] * (1 - 1e-12))
        return self.value[at]

    def spread_like(self, other: Sample) -> bool:
        """Do both hold the same values in the same proportions?"""
        return np.array_equal(self.value, other.value) and np.allclose(
            self.weight / self.weight.sum(), other.weight / other.weight.sum(), rtol=1e-12, atol=0
        )

    def by_class(self, classes: int) -> list[Sample]:
        order = np.argsort(self.label, kind="stable")
        groups = np.split(order, np.cumsum(np.bincount(self.label, minlength=classes))[:-1])
        return [Sample(self.value[group], self.label[group], self.weight[group]) for group in groups]
