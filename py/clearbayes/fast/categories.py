"""Counting and scoring many category columns at once, without a Python object for each cell."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.categorical import Categorical
from ..sparse import Floats, Ints, Mask, Matrix, SparseCounts, Weights
from ..statistics.arithmetic import remainder
from ..statistics.base import Shape
from ..statistics.counts import Counts
from .blocks import blocks
from .products import class_sums, class_weights
from .scorer import Scorer
from .words import LogSum, absent_logs

Key = tuple[int, Hashable]  # a column, and a value in it


class CodedCells(NamedTuple):
    """Cells as positions in a list of keys, some of which may be unused.

    In dense rows, cell (i, j) has the key `offsets[j] + codes[i, j]`. In sparse rows, `codes` has the key of
    each stored entry as its column, `offsets` has its real column, and the last keys are each column's 0.
    """

    codes: Matrix
    offsets: Ints
    keys: list[Key]
    categories: Ints | None = None  # each key's number in a model, or -1

    @classmethod
    def of(cls, X: Matrix) -> "CodedCells":
        if isinstance(X, SparseCounts):
            X = X.keep(X.data != 0)
            values, codes = np.unique(X.data, return_inverse=True)
            pairs, codes = np.unique(X.indices.astype(np.int64) * len(values) + codes, return_inverse=True)
            columns, of_pair = np.divmod(pairs, max(len(values), 1))
            stored: list[Key] = list(zip(columns.tolist(), values[of_pair].tolist(), strict=True))
            keys = [*stored, *zip(range(X.width), repeat(0))]
            return cls(SparseCounts(X.indptr, codes, np.ones(len(codes)), len(stored)), X.indices, keys)
        cells, distinct = _code_columns(X)
        sizes = np.fromiter(map(len, distinct), np.intp)
        return cls(cells, np.cumsum(sizes) - sizes, [(j, v) for j, some in enumerate(distinct) for v in some])

    def class_counts(self, y: Ints, weight: Weights, classes: int) -> Floats:
        """The weight of each key in each class, of shape (classes, keys)."""
        codes, keys = self.codes, len(self.keys)
        if isinstance(codes, SparseCounts):
            stored = class_sums(self.stored_cells(codes), y, weight, classes)
            zeros = remainder(class_weights(codes, y, weight, classes)[:, None], stored)
            return np.hstack([class_sums(codes, y, weight, classes), zeros])
        n = np.zeros((classes, keys))
        for rows in blocks(*codes.shape):
            cells = codes[rows] + self.offsets
            cells += (y[rows] * keys)[:, None]
            amount = 1.0 if weight is None else weight[rows].repeat(codes.shape[1])
            np.add.at(n.ravel(), cells.ravel(), amount)
        return n

    def stored_cells(self, codes: SparseCounts) -> SparseCounts:
        """1 for each cell of the sparse rows that is stored."""
        return codes._replace(indices=self.offsets, width=len(self.keys) - codes.width)


def count_categories(codes: Ints, y: Ints, weight: Weights, shape: Shape) -> Counts:
    """What `Categorical.count` gives for one column."""
    classes, categories = shape
    cells = np.bincount(y * (categories + 1) + (codes[:, 0] + 1), weight, classes * (categories + 1))
    n = cells.reshape(classes, categories + 1)[:, 1:].astype(float)
    return Counts(n, n.sum(axis=1))


class CategoryScorer(Scorer[Categorical]):
    """Each category is scored once, and the rows look their logs up."""

    @cached_property
    def _logs(self) -> Floats:
        """Of shape (categories + 1, classes). The last row, of zeros, is for a value that is not known."""
        log = self.model.probability.log_without_shared_zeros.T
        logs = np.zeros((len(log) + 1, log.shape[1]))
        np.copyto(logs[:-1], log, where=self.model.is_informative[:, None])
        return logs

    def log_likelihood(self, rows: Ints | CodedCells) -> Floats:
        if isinstance(rows, CodedCells):
            return self._of_cells(rows)
        logs = self._logs.take(rows, axis=0)
        return logs[:, 0] if rows.shape[1] == 1 else np.add.reduce(logs, axis=1)

    def relative_log_likelihood(self, rows: Ints | CodedCells, possible: Mask | None = None) -> Floats:
        return self.log_likelihood(rows)

    def _of_cells(self, cells: CodedCells) -> Floats:
        assert cells.categories is not None
        codes, log = cells.codes, self._logs.take(cells.categories, axis=0)
        if isinstance(codes, SparseCounts):
            stored, zeros = log[: codes.width].T, log[codes.width :].T
            return LogSum(stored)(codes) + absent_logs(cells.stored_cells(codes), zeros)
        result = np.empty((len(codes), log.shape[1]))
        for rows in blocks(len(codes), codes.shape[1] * log.shape[1], least=4):
            keys = np.add(codes[rows].T, cells.offsets[:, None], order="C")
            np.add.reduce(log.take(keys, axis=0), axis=0, out=result[rows])
        return result


def _code_columns(X: NDArray[Any]) -> tuple[Ints, Sequence[Sequence[Hashable]]]:
    """Each cell's position among its column's values, and those values."""
    rows, width = X.shape
    numeric = X.dtype.kind in "fiub"
    if numeric and rows and (small := _as_small_codes(X, max(8, min(64, rows)))):
        return small[0], [small[1]] * width
    codes, values = np.empty((width, rows), np.intp), list[Sequence[Hashable]]()
    for j, column in enumerate(X.T):
        if numeric and rows > 256:
            codes[j], distinct = _as_small_codes(column := column.copy(), rows // 4) or _by_sorting(column)
        else:
            cells = column.tolist()
            positions = {value: i for i, value in enumerate(dict.fromkeys(cells))}
            codes[j] = np.fromiter(map(positions.__getitem__, cells), np.intp, rows)
            distinct = list(positions)
        values.append(distinct)
    return codes.T, values


def _as_small_codes(X: NDArray[Any], bound: int) -> tuple[Ints, Sequence[Hashable]] | None:
    """X itself and its range, if it already holds whole numbers from 0 to below the bound."""
    if X.dtype.kind == "i" and X.dtype.isnative:
        most = int(X.view(f"u{X.itemsize}").max())  # A negative number is huge when it is read as unsigned.
        return (X, range(most + 1)) if most < min(bound, np.iinfo(X.dtype).max) else None
    if not 0 <= X.min().item() <= (most := X.max().item()) < bound:
        return None
    codes = X.astype(np.int32)
    return (codes, range(int(most) + 1)) if X.dtype.kind != "f" or (codes == X).all() else None


def _by_sorting(column: NDArray[Any]) -> tuple[Ints, Sequence[Hashable]]:
    distinct, codes = np.unique(column, return_inverse=True)
    return codes, distinct.tolist()
