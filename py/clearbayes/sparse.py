"""The array types, and rows of counts, most of them zero, in compressed sparse row form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Weights: TypeAlias = Floats | None  # one for each row, or None if each row counts once


class SparseCounts(NamedTuple):
    """Row i holds `data[a:b]` in the columns `indices[a:b]`, where a, b = `indptr[i : i + 2]`.

    No column appears twice in a row. NaN is a count that is missing.
    """

    indptr: Ints
    indices: Ints
    data: Floats
    width: int

    @classmethod
    def of(cls, table: Floats) -> SparseCounts:
        """The entries of a full table that are not 0."""
        held = table != 0
        indptr = np.concatenate([[0], np.cumsum(held.sum(axis=1))])
        return cls(indptr, np.nonzero(held)[1], table[held], table.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.indptr) - 1, self.width

    def spread(self, per_row: NDArray[Any]) -> NDArray[Any]:
        """Repeat each row's value once for each of its entries."""
        return np.repeat(per_row, np.diff(self.indptr))

    def entries(self) -> tuple[Ints, Ints, Floats]:
        """The row, the column and the value of each entry that is not missing."""
        known = ~np.isnan(self.data)
        return self.spread(np.arange(self.shape[0]))[known], self.indices[known], self.data[known]

    def row_sums(self, values: Floats) -> Floats:
        """Sum `values`, one for each entry, within each row."""
        n = self.shape[0]
        return np.bincount(self.spread(np.arange(n)), values, n).astype(float, copy=False)

    def take(self, rows: Ints, axis: int = 0) -> SparseCounts:
        """The given rows, in the given order, as an array's `take` gives them."""
        starts = self.indptr[rows]
        lengths = self.indptr[rows + 1] - starts
        indptr = np.concatenate([[0], np.cumsum(lengths)])
        entries = np.repeat(starts - indptr[:-1], lengths) + np.arange(indptr[-1])
        return SparseCounts(indptr, self.indices[entries], self.data[entries], self.width)

    def between(self, start: int, stop: int) -> SparseCounts:
        """Rows `start` up to `stop`, without copying their entries."""
        indptr = self.indptr[start : stop + 1]
        entries = slice(indptr[0], indptr[-1])
        return SparseCounts(indptr - indptr[0], self.indices[entries], self.data[entries], self.width)

    def keep(self, entries: Mask) -> SparseCounts:
        """Only the entries that are marked."""
        indptr = np.concatenate([[0], np.cumsum(entries)])[self.indptr]
        return SparseCounts(indptr, self.indices[entries], self.data[entries], self.width)

    def dense(self) -> Floats:
        """The full table, with its zeros."""
        table = np.zeros(self.shape)
        table[self.spread(np.arange(len(table))), self.indices] = self.data
        return table


Matrix: TypeAlias = NDArray[Any] | SparseCounts


def values_of(X: Matrix) -> NDArray[Any]:
    """The cells of dense rows, or the entries of sparse ones."""
    return X.data if isinstance(X, SparseCounts) else X


def stack(blocks: Sequence[SparseCounts]) -> SparseCounts:
    """The rows of one or more blocks, one after another."""
    lengths = np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)])
    return SparseCounts(
        np.cumsum(lengths),
        np.concatenate([block.indices for block in blocks]),
        np.concatenate([block.data for block in blocks]),
        max(block.width for block in blocks),
    )
