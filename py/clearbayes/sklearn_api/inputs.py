"""Lists, arrays, DataFrames and SciPy matrices as checked rows. Nothing that is passed in is changed."""

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..classifier.checks import is_missing
from ..classifier.frames import named_columns
from ..errors import InputError
from ..fast.blocks import blocks, sparse_blocks
from ..fast.products import ScipyCounts, largest
from ..sparse import Matrix, SparseCounts, values_of
from ..statistics.arithmetic import LARGEST

_LARGEST_BITS = np.array(LARGEST).view(np.uint64).item()


class CellError(InputError, TypeError):
    """A cell holds the wrong type of thing. scikit-learn's callers expect a TypeError."""


def check_names(names: list[Any], fitted: list[Any]) -> None:
    if names == fitted:
        return
    if set(names) != set(fitted) and any(given == list(range(len(given))) for given in (names, fitted)):
        return  # The names 0, 1, 2 ... are pandas's way of having no names.
    message = "The feature names should match those that were passed during fit.\n"
    unseen, lacking = sorted(set(names) - set(fitted), key=str), sorted(set(fitted) - set(names), key=str)
    for heading, listed in ("unseen at fit time", unseen), ("seen at fit time, yet now missing", lacking):
        if listed:
            message += f"Feature names {heading}:\n" + "".join(f"- {name}\n" for name in listed[:5])
    if not unseen and not lacking:
        message += "Feature names must be in the same order as they were in fit.\n"
    raise InputError(message)


def as_table(X: Any) -> Matrix:
    """Two-dimensional rows, of whatever type their cells have."""
    if type(X) is not np.ndarray or X.dtype.names:
        if isinstance(X, SparseCounts):
            return X
        if hasattr(X, "tocsr"):
            return _from_scipy(X)
        X = _from_rows(X)
    _check_form(X)
    table: NDArray[Any] = X
    return table


def _check_form(X: Any) -> None:
    if X.ndim != 2:
        raise InputError(
            f"Expected a 2D array of rows, but X has shape {X.shape}. "
            "Reshape your data: X.reshape(-1, 1) is one column, and X.reshape(1, -1) one row."
        )
    if not X.shape[1]:
        raise InputError(f"X has 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    if X.dtype.kind == "c":
        raise InputError("Complex data not supported: X must hold real numbers.")


def _from_rows(X: Any) -> NDArray[Any]:
    if isinstance(X, np.ndarray) and hasattr(X, "mask"):
        return np.where(np.ma.getmaskarray(X), np.nan if X.dtype.kind in "fiub" else np.array(None), X)
    if not isinstance(X, list | tuple) and not hasattr(X, "items") and (columns := named_columns(X)):
        cells = [np.asarray(column, None if hasattr(column, "dtype") else object) for _, column in columns]
        are_numbers = all(column.dtype.kind in "fiub" for column in cells)
        return np.stack(cells, axis=1, dtype=None if are_numbers else object)
    try:
        table = np.asarray(X)
    except ValueError:
        raise InputError("X must be a table of single values, with equally many in every row.") from None
    # Beside text, NumPy would have turned numbers and NaN into text.
    return np.asarray(X, dtype=object) if table.dtype.kind in "US" and isinstance(X, list | tuple) else table


def _from_scipy(X: Any) -> SparseCounts:
    _check_form(X)
    if X.format != "csr":
        # Converting adds duplicate entries, which must not overflow a small type.
        X = (X.astype(float) if X.dtype.itemsize < 8 and X.dtype.kind != "b" else X).tocsr()
    used = slice(X.indptr[-1])
    return ScipyCounts(X.indptr, X.indices[used], X.data[used].astype(float, copy=False), X.shape[1])


def without_duplicates(X: SparseCounts) -> SparseCounts:
    """SciPy lets a cell have several entries, which stand for their sum."""
    if not isinstance(X, ScipyCounts) or not any(_has_duplicates(part) for _, part in sparse_blocks(X)):
        return X
    from scipy.sparse import csr_array

    summed = csr_array((X.data, X.indices, X.indptr), shape=X.shape, copy=True)
    summed.sum_duplicates()
    return ScipyCounts(summed.indptr, summed.indices, summed.data, X.width)


def _has_duplicates(X: SparseCounts) -> bool:
    rows = X.shape[0]
    if rows == 1:
        return len(set(X.indices.tolist())) < len(X.indices)
    cells = X.spread(np.arange(rows, dtype=np.int32 if rows * X.width < 2**31 else np.int64) * X.width)
    cells += X.indices
    if (cells[1:] > cells[:-1]).all():
        return False
    cells.sort()
    return bool((cells[1:] == cells[:-1]).any())


def as_numbers(X: Matrix, first_row: int) -> Matrix:
    """The same rows in a numeric type, with NaN for each missing value."""
    if isinstance(X, SparseCounts) or (X.dtype.kind in "fiub" and X.dtype.itemsize <= 8 and X.dtype.isnative):
        return X
    if X.dtype.kind in "Mm":
        raise CellError("X holds dates or durations: turn them into numbers first.")
    try:
        with np.errstate(over="ignore"):
            return X.astype(float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(X.shape)
    for (row, column), cell in np.ndenumerate(X.astype(object)):
        try:
            numbers[row, column] = np.nan if is_missing(cell) else float(cell)
        except (TypeError, ValueError, OverflowError) as error:
            raise CellError(f"{place(first_row + row, column)} is not a number: {error}.") from None
    return numbers


def place(row: int, column: int) -> str:
    return f"The value in row {row + 1}, column {column + 1}"


def refuse(X: Matrix, bad: NDArray[np.bool_], first_row: int, fault: str, heading: str = "") -> NoReturn:
    """Name the first bad cell. `bad` marks the cells of X, or its entries if it is sparse."""
    at = int(bad.argmax())
    if isinstance(X, SparseCounts):
        row, column = int(np.searchsorted(X.indptr, at, side="right")) - 1, int(X.indices[at])
    else:
        row, column = divmod(at, X.shape[1])
    value = values_of(X).flat[at]
    raise InputError(f"{heading}{place(first_row + row, column)} is {value}: {fault}.")


def check_finite(X: Matrix, first_row: int = 0) -> bool:
    """Refuse infinities and values too large to work with. The result says whether any may be NaN."""
    values = values_of(X)
    if values.dtype.kind != "f" or not values.size:
        return False
    if values.flags.forc and values.dtype.itemsize > 2:
        flat = values.ravel("K")
        if np.vdot(flat, flat) < np.inf:  # This one pass clears nearly every input.
            return False
    bad = np.abs(values) > np.float64(LARGEST)
    if bad.any():
        refuse(X, bad, first_row, f"it cannot be infinite, or larger than {LARGEST:g}")
    return True


def are_plain_counts(X: Matrix) -> bool:
    """Is every value from 0 to `LARGEST`? One pass tells: read as unsigned bits, any other is larger."""
    values = values_of(X)
    if values.dtype.kind in "ub" or not values.size:
        return True
    if values.dtype.kind == "i":
        return bool(largest(values.view(f"u{values.itemsize}")) < 1 << (8 * values.itemsize - 1))
    limit = _LARGEST_BITS if values.itemsize == 8 else {4: 0x7F7FFFFF, 2: 0x7BFF}[values.itemsize]
    return bool(largest(values.view(f"u{values.itemsize}")) <= limit)


def pieces(X: Matrix, least: int) -> Iterable[tuple[slice, Matrix]]:
    """Blocks of dense rows, so that each is checked and used while it is in the cache; sparse rows whole."""
    if isinstance(X, SparseCounts) or len(X) <= least or not X.flags.c_contiguous:
        return [(slice(0, None), X)]
    return ((rows, X[rows]) for rows in blocks(len(X), X.shape[1], least))
