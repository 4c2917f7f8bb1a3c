"""Cutting rows into blocks whose temporary arrays stay in the processor's cache."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from ...sparse import Floats, Ints, SparseCounts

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


def by_dense_blocks(X: SparseCounts, score: Callable[[Floats], Floats], classes: int) -> Floats:
    """Score sparse rows with a function of dense ones, writing out only a block of them at a time."""
    result = np.empty((X.shape[0], classes))
    for rows in blocks(X.shape[0], X.width, least=4):
        part = X.between(rows.start, rows.stop)
        dense = np.zeros(part.shape)
        dense[part.spread(np.arange(len(dense))), part.indices] = part.data
        result[rows] = score(dense)
    return result


def rising(keys: Ints) -> Ints:
    """The stable order of whole numbers from 0 up. NumPy sorts 8- and 16-bit ones in linear time."""
    return np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")


def groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Each whole number from 0 up that occurs in `keys`, with the positions where it does."""
    sizes = np.bincount(keys)
    order = rising(keys)
    start = 0
    for key in np.flatnonzero(sizes).tolist():
        stop = start + int(sizes[key])
        yield key, order[start:stop]
        start = stop
