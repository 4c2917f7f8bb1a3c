"""Training rows with their labels and weights, checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.cells import label_meaning, read_labels, texts
from ..data.kinds import Kind
from ..data.table import Table
from ..errors import InputError
from ..models.checks import check_weights
from ..models.labels import as_labels, encode_labels
from ..sparse import Floats, Ints
from .encoded import Encoded, encode_training
from .inputs import TEXT, Columns, as_columns, is_categorical, is_named, row_count, take, take_rows
from .options import Options
from .parts.part import Part


@dataclass(frozen=True)
class Training:
    cells: Columns
    classes: NDArray[Any]
    y: Ints  # positions in `classes`
    weight: Floats | None
    rows: Ints  # where these rows were in the input, which may also have had unlabelled or weightless ones
    kinds: dict[str, Kind]  # that the input's form settles

    @classmethod
    def joined(cls, batches: Sequence[Training]) -> Training:
        """A copy of the rows of several batches with the same columns."""
        classes = union_of_classes([batch.classes for batch in batches])
        weights = [np.ones(len(batch.y)) if batch.weight is None else batch.weight for batch in batches]
        return cls(
            {name: [cell for batch in batches for cell in batch.cells[name]] for name in batches[0].cells},
            classes,
            np.concatenate([np.searchsorted(classes, batch.classes)[batch.y] for batch in batches]),
            np.concatenate(weights),
            np.concatenate([batch.rows for batch in batches]),
            {name: kind for batch in batches for name, kind in batch.kinds.items()},
        )

    def encode(
        self, options: Options, known: dict[str, Kind] | None = None, following: Sequence[Part[Any, Any]] = ()
    ) -> Encoded:
        data = encode_training(self.cells, options, self.kinds | (known or {}), following=following)
        return data.checked(self.rows)

    def among(self, declared: Any) -> Training:
        """The same rows, with their labels as positions among the declared classes."""
        declared = declared if hasattr(declared, "dtype") else list(declared)
        classes = encode_labels(declared, len(declared))[0]
        for label in set(self.classes.tolist()) - set(classes.tolist()):
            row = self.rows[(self.classes[self.y] == label).argmax()] + 1
            raise InputError(f"The label {label!r} in row {row} is not among the classes {classes.tolist()}.")
        return replace(self, classes=classes, y=np.searchsorted(classes, self.classes)[self.y])


def read_training(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    names: Sequence[str] = (),
    known: Sequence[Any] = (),
    options: Options | None = None,
) -> Training:
    """`y` is the labels, or X's label column by name. `names` and `known` are earlier columns and classes.

    A label column is read as the page reads it: rows with a blank label are left out, and labels that differ
    only by case or surrounding spaces are one class. So are such labels of a table from a file.
    """
    cells = as_columns(X, names)
    y = list(y) if isinstance(y, Iterator) else y
    size = row_count(cells)
    if options and not names and not is_named(X) and not _are_records(X):
        cells = _named_by(options, cells)
    if isinstance(X, Table) and isinstance(y, str | int):
        y = X.find(y)
    if isinstance(y, str):
        if y not in cells:
            raise InputError(f"There is no label column {y!r}. The columns are: {', '.join(cells)}.")
        classes, codes = _label_column(cells.pop(y), known)
    else:
        classes, codes = _file_labels(y, size, known) if isinstance(X, Table) else encode_labels(y, size)
        # `fit(table, table["label"])` must not learn the label from itself.
        copied = as_labels(y, size).tolist() if isinstance(X, Table) else None
        cells = {
            name: column
            for name, column in cells.items()
            if not (_is_labels(name, column, y) or (copied and column == copied))
        }
    if not cells:
        raise InputError(
            "There are no columns to learn from." if size else "There are no rows to learn from."
        )

    weight = check_weights(sample_weight, size)
    rows = np.flatnonzero(codes >= 0 if weight is None else (codes >= 0) & (weight > 0))
    if len(rows) < size:
        cells = take_rows(cells, rows)
        present, codes = np.unique(codes[rows], return_inverse=True)
        classes, weight = classes[present], None if weight is None else weight[rows]
    strings = not is_named(X) and list(cells) == [TEXT] and any(isinstance(c, str) for c in cells[TEXT])
    nominal = X.reading.nominal if isinstance(X, Table) else ()
    declared: dict[str, Kind] = {
        name: "category" for name, column in cells.items() if name in nominal or is_categorical(column)
    }
    return Training(cells, classes, codes, weight, rows, {TEXT: "text"} if strings else declared)


def union_of_classes(groups: Sequence[NDArray[Any]]) -> NDArray[Any]:
    labels = list(dict.fromkeys(label for group in groups for label in group.tolist()))
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError(f"The labels mix text and numbers: {labels[0]!r} and {labels[-1]!r}.")
    return encode_labels(labels, len(labels))[0]


def _are_records(X: Any) -> bool:
    return isinstance(X, Sequence) and len(X) > 0 and isinstance(X[0], Mapping)


def _named_by(options: Options, cells: Columns) -> Columns:
    """Unnamed columns, under the positions or the full list of names that the options use for them."""
    given = list(dict.fromkeys([*options.columns, *options.distributions]))
    if set(options.columns.values()) == {"ignore"} and not given[0].isdecimal():
        return cells
    if not given or not cells.keys().isdisjoint(given):
        return cells
    names = list(map(str, range(len(cells))) if all(map(str.isdecimal, given)) else options.columns)
    return dict(zip(names, cells.values(), strict=True)) if len(names) == len(cells) else cells


def _file_labels(y: Any, size: int, known: Sequence[Any]) -> tuple[NDArray[Any], Ints]:
    classes, codes = _label_column(as_labels(y, size).tolist(), known)
    if (codes < 0).any():
        raise InputError(
            f"The label of row {codes.argmin() + 1} is missing. "
            "To leave such rows out, give the label column's name in place of the labels."
        )
    return classes, codes


def _is_labels(name: str, column: Any, y: Any) -> bool:
    """Is y this very column? A DataFrame hands out a new Series each time, under the column's name."""
    return column is y or (
        hasattr(y, "equals") and str(getattr(y, "name", None)) == name and y.equals(column)
    )


def _label_column(column: Any, known: Sequence[Any]) -> tuple[NDArray[Any], Ints]:
    if any(isinstance(cell, str) for cell in column):
        labels = read_labels(column)
        spelling = {label_meaning(str(label)): label for label in known}
        names = [spelling.get(label_meaning(name), name) for name in labels.classes]
        classes, order = np.unique(names, return_inverse=True)
        return classes, np.append(order, -1)[labels.codes]
    labelled = np.flatnonzero([bool(text) for text in texts(column)])
    classes, positions = encode_labels(take(column, labelled), len(labelled))
    codes = np.full(len(column), -1)
    codes[labelled] = positions
    return classes, codes
