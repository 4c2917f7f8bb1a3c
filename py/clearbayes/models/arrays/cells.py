"""Cells of any type as whole-number codes, each of which stands for one (column, value)."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sparse import Ints, SparseCounts
from .inputs import CellError, place

Key = tuple[int, Hashable]


class Coded(NamedTuple):
    """The cell in row i and column j stands for `values[j][codes[i, j]]`. Some values may be unused."""

    codes: Ints
    values: Sequence[Sequence[Hashable]]

    def keys(self) -> list[Key]:
        return [(j, value) for j, values in enumerate(self.values) for value in values]

    def offsets(self) -> Ints:
        """Where each column's keys start."""
        sizes = np.fromiter(map(len, self.values), np.intp)
        return np.cumsum(sizes) - sizes


def code_cells(X: NDArray[Any]) -> Coded:
    rows, width = X.shape
    numeric = X.dtype.kind in "fiub"
    if numeric and rows and (small := _as_small_codes(X, max(8, min(64, rows)))):
        return Coded(small[0], [small[1]] * width)
    codes, values = np.empty((width, rows), np.intp), list[Sequence[Hashable]]()
    for j, column in enumerate(X.T):
        if numeric and rows > 256:
            codes[j], distinct = _as_small_codes(column := column.copy(), rows // 4) or _by_sorting(column)
        else:
            cells = column.tolist()
            positions = {value: i for i, value in enumerate(dict.fromkeys(cells))}
            codes[j], distinct = (
                np.fromiter(map(positions.__getitem__, cells), np.intp, rows),
                list(positions),
            )
        values.append(distinct)
    return Coded(codes.T, values)


def _as_small_codes(X: NDArray[Any], bound: int) -> tuple[Ints, Sequence[Hashable]] | None:
    """X itself and its range, if it already holds whole numbers from 0 to below the bound."""
    if X.dtype.kind == "i" and X.dtype.isnative:
        most = int(X.view(f"u{X.itemsize}").max())  # read as unsigned, a negative number is huge
        return (X, range(most + 1)) if most < min(bound, np.iinfo(X.dtype).max) else None
    if not 0 <= X.min().item() <= (most := X.max().item()) < bound:
        return None
    codes = X.astype(np.int32)
    return (codes, range(int(most) + 1)) if X.dtype.kind != "f" or (codes == X).all() else None


def _by_sorting(column: NDArray[Any]) -> tuple[Ints, Sequence[Hashable]]:
    distinct, codes = np.unique(column, return_inverse=True)
    return codes, distinct.tolist()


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
