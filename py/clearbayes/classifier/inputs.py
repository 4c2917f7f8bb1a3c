"""Whatever holds a user's rows, as named columns."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from ..errors import InputError
from ..sparse import Ints

Columns = dict[str, Any]

TEXT = "text"  # the name of the one column in a list of strings


def as_columns(X: Any, names: Sequence[str] = (), used: Sequence[str] = ()) -> Columns:
    """Strings, a dict of columns, a DataFrame, a `Table`, a 2-D array, or a list of rows or of dicts.

    Unnamed columns take a model's `names` in order, or just the `used` ones if they are as many.
    """
    if isinstance(X, str | bytes) or not (isinstance(X, Iterable) or hasattr(X, "__array__")):
        raise InputError(f"Give a list of texts or a table of rows, not one {type(X).__name__}.")
    if hasattr(X, "tocsr"):
        raise InputError("NaiveBayes takes text and tables. For a sparse matrix use MultinomialNaiveBayes.")
    if is_named(X):
        columns = {str(name): _cells(name, cells) for name, cells in X.items()}
        if len(columns) < len(X.keys()):
            raise InputError("Two columns have the same name: give each its own.")
        if list(names) == [TEXT] and len(columns) == 1:  # a list of texts had no name to match
            columns = {TEXT: columns.popitem()[1]}
    else:
        columns = _from_rows(np.asarray(X) if hasattr(X, "__array__") else list(X), names, used)
    lengths = {name: len(cells) for name, cells in columns.items()}
    if len(set(lengths.values())) > 1:
        short, long = min(lengths, key=lengths.__getitem__), max(lengths, key=lengths.__getitem__)
        raise InputError(f"Column {short!r} has {lengths[short]} rows but {long!r} has {lengths[long]}.")
    return columns


def as_one_row(row: Any, names: Sequence[str], used: Sequence[str]) -> Columns:
    """A text, a list of values, or values by name, in which case a column that is not given is missing."""
    if not hasattr(row, "items"):
        return as_columns([row], names, used)
    if getattr(row, "ndim", 1) == 2:
        if len(row) != 1:
            raise InputError(f"Give one row to explain, not {len(row)}.")
        return as_columns(row)
    given = {
        str(name): value if isinstance(value, list) and len(value) == 1 else [value]
        for name, value in row.items()
    }
    unknown, absent = given.keys() - set(names), [name for name in used if name not in given]
    if unknown and absent:
        raise InputError(f"The model has no column {min(unknown)!r}. Its columns are: {', '.join(used)}.")
    return given | {name: [None] for name in absent}


def is_named(X: Any) -> bool:
    return hasattr(X, "items") and getattr(X, "ndim", 2) == 2


def is_categorical(column: Any) -> bool:
    """Has pandas been told that this column holds categories?"""
    return getattr(getattr(column, "dtype", None), "name", None) == "category"


def row_count(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))


def take(column: Any, rows: Ints) -> Any:
    return column.take(rows) if hasattr(column, "take") else list(map(column.__getitem__, rows.tolist()))


def take_rows(cells: Columns, rows: Ints) -> Columns:
    return {name: take(column, rows) for name, column in cells.items()}


def _cells(name: Any, cells: Any) -> Any:
    if isinstance(cells, Mapping):  # by row, as from a DataFrame's to_dict()
        return list(cells.values())
    if isinstance(cells, str | Set) or not hasattr(cells, "__len__") or getattr(cells, "ndim", 1) != 1:
        raise InputError(f"Column {name!r} must hold a list of values, one for each row.")
    return cells


def _from_rows(rows: Any, names: Sequence[str], used: Sequence[str]) -> Columns:
    if not len(rows):
        return {name: [] for name in names}
    if isinstance(rows[0], Mapping):
        keys = dict.fromkeys(key for row in rows for key in row)
        return {str(key): [row.get(key) for row in rows] for key in keys}
    if isinstance(rows, np.ndarray) and rows.ndim == 2:
        cells = list(rows.T)
    elif np.ndim(rows[0]) == 0:
        cells, names = [rows], names or [TEXT]
    else:
        for position, row in enumerate(rows):
            if not hasattr(row, "__len__") or isinstance(row, str) or len(row) != len(rows[0]):
                raise InputError(
                    f"Row {position + 1} does not have {len(rows[0])} values, as the first does."
                )
        cells = [list(column) for column in zip(*rows, strict=True)]
    if len(cells) == len(used):
        names = used
    if names and len(names) != len(cells):
        raise InputError(f"X has {len(cells)} columns, but the model has {len(names)}: {', '.join(names)}.")
    return dict(zip(names or [f"x{i}" for i in range(len(cells))], cells, strict=True))
