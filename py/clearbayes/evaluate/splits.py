"""Which rows are held out together. A split gives each row a fold number; -1 is a row that only trains."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..fast.blocks import stable_argsort
from ..numerals import counted
from ..sparse import Ints

FOLDS = 5


def shuffled(size: int, seed: int = 0) -> Ints:
    """0 to size - 1 in an order that depends on the seed alone, not on the platform or NumPy's version."""
    # SplitMix64 (Steele, Lea and Flood, 2014) of each position.
    keys = (np.arange(1, size + 1, dtype=np.uint64) + (int(seed) << 32) % 2**64) * 0x9E3779B97F4A7C15
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        keys = (keys ^ (keys >> shift)) * factor
    return np.argsort(keys ^ (keys >> 31))


def k_fold(y: Ints, folds: int = FOLDS, seed: int = 0) -> Ints:
    """Shuffle each class and split it evenly among the folds. With few rows, each row is a fold.

    >>> np.bincount(k_fold(np.array([0] * 8 + [1] * 4), folds=4))
    array([3, 3, 3, 3])
    """
    if folds < 2 or folds != int(folds):
        raise InputError(f"The number of folds must be a whole number, 2 or more, not {folds}.")
    return _places(y, seed) % min(int(folds), len(y))


def leave_one_out(y: Ints) -> Ints:
    _check_size(y)
    return np.arange(len(y))


def hold_out(y: Ints, share: float = 0.2, seed: int = 0) -> Ints:
    """Hold out this share of each class, as nearly as can be, and at least one row in all."""
    if not 0 < share < 1:
        raise InputError(f"The share of rows to hold out must be between 0 and 1, not {share:g}.")
    places, size = _places(y, seed).astype(np.int64), len(y)
    held = min(max(round(share * size), 1), size - 1)
    return np.where((places * held + size // 2) % size < held, 0, -1)


def given_folds(numbers: Any, size: int) -> Ints:
    """A user's own fold numbers, checked and renumbered from 0."""
    folds = np.asarray(numbers)
    if folds.shape != (size,) or folds.dtype.kind not in "iu":
        raise InputError(
            f"Give one whole number for each of the {counted(size, 'labelled row')} as its fold."
        )
    distinct, folds = np.unique(np.where(folds < 0, -1, folds.astype(np.int64)), return_inverse=True)
    if len(distinct) < 2:
        raise InputError("Every row is in the same fold, which leaves none to learn from or none to score.")
    return folds - int(distinct[0] < 0)


def members(folds: Ints) -> list[Ints]:
    """The rows of each fold, in rising order."""
    order = stable_argsort(folds + 1)
    return [*np.split(order, np.cumsum(np.bincount(folds + 1))[:-1])[1:]]


def _places(y: Ints, seed: int) -> Ints:
    """Each row's position after the rows are shuffled and then sorted by class."""
    _check_size(y)
    order = shuffled(len(y), seed)
    places = np.empty(len(y), np.intp)
    places[order[stable_argsort(y[order])]] = np.arange(len(y))
    return places


def _check_size(y: Ints) -> None:
    if len(y) < 2:
        raise InputError("Measuring a model takes at least 2 labelled rows: one to learn from, one to score.")
