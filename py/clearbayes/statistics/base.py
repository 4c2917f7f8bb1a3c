"""What every kind of statistics can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from ..errors import InputError
from ..immutable import Immutable
from ..sparse import Floats, Ints
from .arithmetic import LARGEST

Shape = tuple[int, int]  # (classes, features)


class Statistics(Immutable, ABC):
    """Batches, merged models and folds all rest on `+`."""

    @abstractmethod
    def __add__(self, other: Self) -> Self:
        """The statistics of both sets of rows together."""

    @abstractmethod
    def reindexed(self, classes: Ints, features: Ints, shape: Shape) -> Self:
        """The same statistics, at the given positions among more classes and features."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def from_json(cls, entry: Mapping[str, Any], shape: Shape) -> Self:
        """Read what `to_json` wrote. It comes from a file, so every number must be checked."""


def reindexed(table: Floats, classes: Ints, features: Ints, shape: Shape) -> Floats:
    """Zeros of the given shape, with `table` at the given rows and columns."""
    larger = np.zeros(shape)
    if np.array_equal(features, np.arange(len(features))):
        larger[classes, : len(features)] = table  # This is much quicker, and usual as a vocabulary grows.
    else:
        larger[np.ix_(classes, features)] = table
    return larger


def read_array(values: Any, *shape: int, signed: bool = False) -> Floats:
    array = np.array(values, dtype=float)
    require(array.shape == shape, "a table has the wrong size")
    in_range = np.abs(array) <= 2 * LARGEST if signed else (array >= 0) & (array <= 1e307)
    require(bool(in_range.all()), "a number is out of range")
    return array


def read_positions(values: Any, size: int) -> Ints:
    array = read_array(values, len(values))
    require(bool(((array < size) & (array % 1 == 0)).all()), "a position is out of range")
    return array.astype(np.intp)


def require(holds: bool, fault: str) -> None:
    """`fault` completes the sentence "The file is damaged: ..."."""
    if not holds:
        raise InputError(fault)
