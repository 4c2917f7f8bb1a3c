"""Sums and products over dense or sparse rows. The speed tricks live here, so the models read as formulas."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from ..sparse import Floats, Ints, SparseCounts
from .likelihood import Ratio, without_shared_zeros

Matrix: TypeAlias = Floats | SparseCounts

BLOCK = 1 << 16  # numbers in a temporary array: few enough to stay in the processor's cache


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that each hold about `BLOCK` numbers."""
    step = max(1, BLOCK // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))


def split_missing(X: Matrix) -> tuple[Matrix, Matrix | None]:
    """X with 0 for each NaN, and a matrix that is 1 where the NaNs were, or None if there were none."""
    gaps = np.isnan(X.data if isinstance(X, SparseCounts) else X)
    if not gaps.any():
        return X, None
    if isinstance(X, SparseCounts):
        return X.keep(~gaps), X.keep(gaps)._replace(data=np.ones(gaps.sum()))
    return np.where(gaps, 0.0, X), gaps.astype(float)


def class_sums(X: Matrix, y: Ints, weight: Floats | None, classes: int) -> Floats:
    """The weighted sum of each class's rows, of shape (classes, features)."""
    if isinstance(X, SparseCounts):
        cells = X.spread(y * X.width) + X.indices
        data = X.data if weight is None else X.data * X.spread(weight)
        return np.bincount(cells, data, classes * X.width).reshape(classes, X.width).astype(float, copy=False)
    sums = np.zeros((classes, X.shape[1]))
    for rows in blocks(len(X), classes):
        member = (y[rows] == np.arange(classes)[:, None]) * (1.0 if weight is None else weight[rows])
        sums += member @ X[rows]
    return sums


def product(X: Matrix, table: Floats) -> Floats:
    """X @ table.T, for a finite table of shape (classes, features)."""
    if not isinstance(X, SparseCounts):
        return X @ table.T
    by_feature = np.ascontiguousarray(table.T)
    result = np.zeros((X.shape[0], len(table)))
    # Rows with equally many entries make a rectangle, which one batched product can sum.
    lengths = np.diff(X.indptr)
    order = np.argsort(lengths, kind="stable")
    for alike in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1) if len(order) else ():
        length = int(lengths[alike[0]])
        for block in blocks(len(alike), length * len(table)):
            entries = X.indptr[alike[block], None] + np.arange(length)
            gathered = by_feature.take(X.indices[entries], axis=0)
            result[alike[block]] = (X.data[entries][:, None, :] @ gathered)[:, 0]
    return result


def weighted_logs(X: Matrix, log: Floats) -> Floats:
    """The sum over features w of x_w * log[c, w], where 0 * log 0 is 0, of shape (rows, classes)."""
    zero = np.isneginf(log)
    if not zero.any():
        return product(X, log)
    sums = product(X, np.where(zero, 0.0, log))
    sums[product(X, zero.astype(float)) > 0] = -np.inf
    return sums


def only_used(X: Matrix, ratio: Ratio) -> tuple[Matrix, Ratio]:
    """Cut both down to the features that X uses, if they are few: one row then needs only its own logs."""
    if isinstance(X, SparseCounts) and 4 * len(X.data) < X.width:
        used = len(X.data)
        return X._replace(indices=np.arange(used), width=used), ratio.take(X.indices)
    return X, ratio


def absent_logs(present: Matrix, missing: Matrix | None, log: Floats) -> Floats:
    """The sum of log[c, w] over the features w that are neither present nor missing in each row."""

    def over_the_rest(table: Floats) -> Floats:
        rest: Floats = table.sum(axis=1) - product(present, table)
        return rest if missing is None else rest - product(missing, table)

    log = without_shared_zeros(log)
    zero = np.isneginf(log)
    if not zero.any():
        return over_the_rest(log)
    sums = over_the_rest(np.where(zero, 0.0, log))
    sums[over_the_rest(zero.astype(float)) > 0] = -np.inf
    return sums
