"""Input that names its columns: data frames of any library, dicts of columns, and structured arrays."""

from typing import Any

import numpy as np


class Categories(list[Any]):
    """The cells of a column that its data frame declares to be categorical."""


def is_categorical(column: Any) -> bool:
    dtype = getattr(column, "dtype", None)
    return isinstance(column, Categories) or getattr(dtype, "name", None) == "category"


def column_names(X: Any) -> list[Any] | None:
    """The names of X's columns, or None if it has none."""
    if isinstance(X, np.ndarray):
        return list(X.dtype.names) if X.dtype.names else None
    if _has_items(X):
        names = X.keys()
        return list(names.tolist() if hasattr(names, "tolist") else names)
    frame = _other_frame(X)
    return None if frame is None else list(frame.columns)


def named_columns(X: Any) -> list[tuple[Any, Any]] | None:
    """Each column's name and cells, or None if X does not name its columns."""
    if isinstance(X, np.ndarray):
        return [(name, X[name]) for name in X.dtype.names] if X.dtype.names else None
    if _has_items(X):
        return list(X.items())
    frame = _other_frame(X)
    return None if frame is None else [(series.name, _cells(series)) for series in frame.iter_columns()]


def _has_items(X: Any) -> bool:
    """This is true of a dict, a table from a file and a pandas frame. It is false of a SciPy matrix."""
    return hasattr(X, "items") and getattr(X, "ndim", 2) == 2 and not hasattr(X, "tocsr")


def _other_frame(X: Any) -> Any:
    """A Polars, Arrow, DuckDB or other frame through narwhals, which is imported only if one is passed."""
    if not (hasattr(X, "collect_schema") or hasattr(X, "columns")):
        return None
    import narwhals

    frame = narwhals.from_native(X, pass_through=True)
    if isinstance(frame, narwhals.LazyFrame):
        return frame.collect()
    return frame if isinstance(frame, narwhals.DataFrame) else None


def _cells(series: Any) -> Any:
    import narwhals

    if narwhals.is_ordered_categorical(series) or str(series.dtype) == "Categorical":
        return Categories(series.to_list())
    exact = series.dtype.is_float() or (series.dtype.is_integer() and not series.null_count())
    return series.to_numpy() if exact else series.to_list()
