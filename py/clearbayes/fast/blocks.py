"""Cutting rows into blocks whose temporary arrays stay in the processor's cache."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..sparse import Ints, SparseCounts

BLOCK = 1 << 16  # numbers in a temporary array


def blocks(rows: int, width: int, least: int = 1) -> Iterator[slice]:
    """Runs of at least `least` rows that each hold about `BLOCK` numbers."""
    step = max(least, BLOCK // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))


def sparse_blocks(X: SparseCounts) -> Iterator[tuple[slice, SparseCounts]]:
    """Runs of rows that each hold about `BLOCK` entries."""
    if len(X.data) <= BLOCK:
        yield slice(None), X
        return
    cuts = np.searchsorted(X.indptr, np.arange(BLOCK, len(X.data), BLOCK)).tolist()
    for start, stop in pairwise(dict.fromkeys([0, *cuts, X.shape[0]])):
        yield slice(start, stop), X.between(start, stop)


def stable_argsort(keys: Ints) -> Ints:
    """For whole numbers from 0 up. NumPy sorts 8-bit and 16-bit numbers in linear time."""
    return np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")


def positions_by_key(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Each whole number from 0 up that occurs in `keys`, with the positions where it does."""
    sizes = np.bincount(keys)
    order = stable_argsort(keys)
    start = 0
    for key in np.flatnonzero(sizes).tolist():
        stop = start + int(sizes[key])
        yield key, order[start:stop]
        start = stop
