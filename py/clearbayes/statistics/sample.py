"""The statistics of models that need a column's values themselves, such as bins and kernel densities."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..sparse import Floats, Ints
from .base import Shape, Statistics, read_array, read_positions, require


class Sample(Statistics):
    """Each distinct (value, class) of one column with its weight, in order of value.

    Samples add exactly, but unlike counts and moments they grow with the number of distinct values.
    """

    value: Floats
    label: Ints
    weight: Floats
    classes: int

    @classmethod
    def of(cls, x: Floats, y: Ints, weight: Floats, classes: int) -> Sample:
        order = np.lexsort((y, x))
        order = order[~np.isnan(x[order])]
        x, y = x[order], y[order]
        is_new = np.ones(len(x), bool)
        is_new[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
        weights = np.bincount(np.cumsum(is_new) - 1, weight[order])
        return cls(x[is_new], y[is_new], weights.astype(float), classes)

    def __add__(self, other: Sample) -> Sample:
        value, label = np.append(self.value, other.value), np.append(self.label, other.label)
        return Sample.of(value, label, np.append(self.weight, other.weight), self.classes)

    def quantiles(self, fractions: Floats) -> Floats:
        """The smallest values with at least these fractions of the weight at or below them."""
        cumulative = np.cumsum(self.weight)
        # The slack stops rounding in a sum of weights from moving a quantile to the next value.
        at: Ints = np.searchsorted(cumulative, fractions * cumulative[-1] * (1 - 1e-12))
        return self.value[at]

    def has_shape_of(self, other: Sample) -> bool:
        """Do both hold the same values in the same proportions?"""
        return np.array_equal(self.value, other.value) and np.allclose(
            self.weight / self.weight.sum(), other.weight / other.weight.sum(), rtol=1e-12, atol=0
        )

    def by_class(self) -> list[Sample]:
        order = np.argsort(self.label, kind="stable")
        groups = np.split(order, np.cumsum(np.bincount(self.label, minlength=self.classes))[:-1])
        return [Sample(self.value[own], self.label[own], self.weight[own], self.classes) for own in groups]

    def reindexed(self, classes: Ints, features: Ints, shape: Shape) -> Sample:
        return Sample(self.value, classes[self.label], self.weight, shape[0])

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value.tolist(), "label": self.label.tolist(), "weight": self.weight.tolist()}

    @classmethod
    def from_json(cls, entry: Mapping[str, Any], shape: Shape) -> Sample:
        size, classes = len(entry["value"]), shape[0]
        value, weight = read_array(entry["value"], size, signed=True), read_array(entry["weight"], size)
        require(bool(weight.all()), "a value has no weight")
        return cls.of(value, read_positions(entry["label"], classes), weight, classes)
