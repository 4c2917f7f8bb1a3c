"""Cells of any type as whole-number codes, each of which stands for one (column, value)."""

from collections.abc import Hashable
from itertools import product, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sparse import Ints, SparseCounts
from .inputs import CellError, place

Key = tuple[int, Hashable]


class Coded(NamedTuple):
    """The cell in row i and column j stands for `keys[codes[i, j] + offsets[j]]`. Some keys may be unused."""

    codes: Ints
    offsets: Ints
    keys: list[Key]


def code_cells(X: NDArray[Any]) -> Coded:
    rows, width = X.shape
    small = _as_small_codes(X) if rows > 8 else None
    if small is not None:
        codes, span = small
        return Coded(codes, np.arange(width) * span, list(product(range(width), range(span))))
    codes, offsets, keys = np.empty((width, rows), np.intp), np.empty(width, np.intp), list[Key]()
    for j, column in enumerate(X.T):
        if X.dtype.kind in "fiub" and rows > 256:
            distinct = np.unique(column)
            values, codes[j] = distinct.tolist(), np.searchsorted(distinct, column)
        else:
            cells = column.tolist()
            positions = {value: i for i, value in enumerate(dict.fromkeys(cells))}
            values, codes[j] = list(positions), np.fromiter(map(positions.__getitem__, cells), np.intp, rows)
        offsets[j] = len(keys)
        keys += zip(repeat(j), values)
    return Coded(codes.T, offsets, keys)


def _as_small_codes(X: NDArray[Any]) -> tuple[Ints, int] | None:
    """X itself and a bound on it, if it already holds small whole numbers from 0 up."""
    if X.dtype.kind not in "fiub":
        return None
    least, most = X.min().item(), X.max().item()
    if not 0 <= least <= most < max(8, len(X) // 8):
        return None
    if X.dtype.kind == "i":
        return X, most + 1
    codes = X.astype(np.int32)
    return (codes, int(most) + 1) if X.dtype.kind != "f" or (codes == X).all() else None


def code_entries(X: SparseCounts) -> tuple[Ints, list[Key]]:
    """For each stored entry, the position of its (column, value) among the keys."""
    values, value_codes = np.unique(X.data, return_inverse=True)
    pairs, codes = np.unique(X.indices.astype(np.int64) * len(values) + value_codes, return_inverse=True)
    columns, value_codes = np.divmod(pairs, max(len(values), 1))
    return codes, list(zip(columns.tolist(), values[value_codes].tolist(), strict=True))


def refuse_unhashable(X: NDArray[Any], first_row: int) -> None:
    for (row, column), cell in np.ndenumerate(X):
        try:
            hash(cell)
        except TypeError:
            raise CellError(
                f"{place(first_row + row, column)} is a {type(cell).__name__}, which cannot be a category: "
                "each cell of the X argument must be a string, a number or another hashable value."
            ) from None
