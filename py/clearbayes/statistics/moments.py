"""The sufficient statistics of number columns: each class's weight, mean and standard deviation."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ..sparse import Floats, Ints
from .arithmetic import divide_or_zero, root_mean_square
from .base import Shape, Statistics, read_array, reindexed

_SIGNED = {"weight": False, "mean": True, "deviation": False, "remainder": True}


class Moments(Statistics):
    """Four arrays of shape (classes, features)."""

    weight: Floats  # of the rows that have a value
    mean: Floats
    deviation: Floats  # with the divisor n. We keep this and not the variance, which could overflow.
    remainder: Floats  # what rounding took from the mean, which matters where the spread is tiny beside it

    @classmethod
    def about(cls, weight: Floats, origin: Floats, shift: Floats, deviation: Floats) -> Moments:
        """Moments whose mean is origin + shift."""
        mean = origin + shift
        return cls(weight, mean, deviation, (origin - mean) + shift)

    def __add__(self, other: Moments) -> Moments:
        """With shares p and q of the weight, var = p var_1 + q var_2 + p q (mean_2 - mean_1)^2."""
        weight = self.weight + other.weight
        p, q = divide_or_zero(self.weight, weight), divide_or_zero(other.weight, weight)
        gap = (other.mean - self.mean) + (other.remainder - self.remainder)
        root_p, root_q = np.sqrt(p), np.sqrt(q)
        deviation = np.hypot(root_p * self.deviation, root_q * np.hypot(other.deviation, root_p * gap))
        # The new mean is measured from the heavier side's mean, because a short move rounds least.
        ours = p >= q
        shift = np.where(ours, self.remainder + q * gap, other.remainder - p * gap)
        return Moments.about(weight, np.where(ours, self.mean, other.mean), shift, deviation)

    @cached_property
    def overall(self) -> Moments:
        """The moments of all classes together, of shape (features,)."""
        weight = self.weight.sum(axis=0)
        shares = divide_or_zero(self.weight, weight)
        origin = np.take_along_axis(self.mean, self.weight.argmax(axis=0)[None], axis=0)[0]
        offsets = (self.mean - origin) + self.remainder
        shift = (shares * offsets).sum(axis=0)
        within, between = (root_mean_square(values, shares) for values in (self.deviation, offsets - shift))
        return Moments.about(weight, origin, shift, np.hypot(within, between))

    @property
    def arrays(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.weight, self.mean, self.deviation, self.remainder

    def reindexed(self, classes: Ints, features: Ints, shape: Shape) -> Moments:
        return Moments(*(reindexed(array, classes, features, shape) for array in self.arrays))

    def to_json(self) -> dict[str, Any]:
        return {name: array.tolist() for name, array in zip(_SIGNED, self.arrays, strict=True)}

    @classmethod
    def from_json(cls, entry: Mapping[str, Any], shape: Shape) -> Moments:
        return cls(*(read_array(entry[name], *shape, signed=signed) for name, signed in _SIGNED.items()))
