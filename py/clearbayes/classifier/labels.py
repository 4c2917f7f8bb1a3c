"""Labels: checked, sorted into classes, and turned into positions."""

from collections.abc import Iterator, Sequence, ValuesView
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sparse import Ints
from .checks import is_missing
from .sklearn_protocol import warn_of_column


def encode_labels(y: Any, rows: int) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's position among them.

    >>> encode_labels(["spam", "ham", "spam"], rows=3)[1].tolist()
    [1, 0, 1]
    """
    labels = as_labels(y, rows)
    if labels.dtype.kind in "OUT":
        return _encode_objects(labels, keep_objects=hasattr(y, "dtype") and labels.dtype.kind == "O")
    if labels.dtype.kind == "c":
        raise InputError("Complex data not supported: the labels must be text or real numbers.")
    if labels.dtype.kind in "fMm" and not np.isfinite(labels).all():
        raise InputError(f"The label of row {int(np.isfinite(labels).argmin()) + 1} is missing or infinite.")
    if labels.dtype.kind in "iub" and rows and labels.min() >= 0 and labels.max() < 2 * rows:
        # Small whole numbers need no sorting.
        codes = labels.astype(np.intp, copy=False)
        present = np.bincount(codes) > 0
        classes = np.flatnonzero(present).astype(labels.dtype)
        return classes, codes if present.all() else (np.cumsum(present) - 1)[codes]
    return np.unique(labels, return_inverse=True)


def union_of_classes(groups: Sequence[NDArray[Any]]) -> NDArray[Any]:
    labels = list(dict.fromkeys(label for group in groups for label in group.tolist()))
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError(f"The labels mix text and numbers: {labels[0]!r} and {labels[-1]!r}.")
    return encode_labels(labels, len(labels))[0]


def as_labels(y: Any, rows: int) -> NDArray[Any]:
    """One label for each row, as they were given."""
    if y is None:
        raise InputError("Fitting requires y to be passed, but the target y is None.")
    if getattr(y, "mask", None) is not None and isinstance(y, np.ndarray):
        y = np.where(np.ma.getmaskarray(y), np.array(None), y)
    if not isinstance(y, np.ndarray) and isinstance(y, Iterator | ValuesView):
        y = list(y)
    labels = np.asarray(y, dtype=None if hasattr(y, "__array__") else object)
    if labels.shape == (rows, 1):
        warn_of_column()
        labels = labels[:, 0]
    if labels.shape != (rows,):
        raise InputError(
            f"There are {rows} rows but the labels have shape {labels.shape}: give one for each."
        )
    return labels


def _encode_objects(labels: NDArray[Any], keep_objects: bool) -> tuple[NDArray[Any], Ints]:
    cells = labels.tolist()
    try:
        distinct = list(dict.fromkeys(cells))
    except TypeError:
        distinct = cells
    for label in distinct:
        is_text = isinstance(label, str)
        if isinstance(label, Real | np.bool_):
            fault = "" if label == label and label not in (np.inf, -np.inf) else "is missing"
        elif is_text or is_missing(label):
            fault = "" if is_text and label.strip() else "is missing"
        else:
            fault = f"must be text or a number, so convert each {type(label).__name__} with str"
        if fault:
            raise InputError(f"The label of row {_row_of(label, cells)} {fault} ({label!r}).")
        if is_text != isinstance(distinct[0], str):
            raise InputError(
                f"The labels mix text and numbers: {distinct[0]!r}, "
                f"then {label!r} in row {_row_of(label, cells)}."
            )
    distinct.sort()
    classes = np.array(distinct, dtype=object if keep_objects and distinct and is_text else None)
    if classes.tolist() != distinct:
        classes = np.array(distinct, dtype=object)  # NumPy's own types would have changed a label
    position = {label: i for i, label in enumerate(distinct)}
    return classes, np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))


def _row_of(label: Any, cells: list[Any]) -> int:
    return next(row for row, cell in enumerate(cells, 1) if cell is label)
