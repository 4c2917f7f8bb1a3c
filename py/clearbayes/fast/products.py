"""Sums and matrix products over dense or sparse rows."""

from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats, Ints, Matrix, SparseCounts, Weights, values_of
from ..statistics.base import Shape
from ..statistics.counts import Counts
from .blocks import BLOCK, blocks, positions_by_key, sparse_blocks

FEW_CLASSES = 3  # Up to this many, a pass over the entries for each class is quicker than one for all.


class ScipyCounts(SparseCounts):
    """Rows that came from SciPy, whose compiled products are therefore at hand."""


def split_missing(X: Matrix) -> tuple[Matrix, Matrix | None]:
    """X with 0 for each NaN, and a matrix that is 1 where the NaNs were, or None if there were none."""
    values = values_of(X)
    if not has_nan(values):
        return X, None
    gaps = np.isnan(values)
    if isinstance(X, SparseCounts):
        return X.keep(~gaps), X.keep(gaps)._replace(data=np.ones(gaps.sum()))
    return np.where(gaps, 0.0, X), gaps


def largest(values: NDArray[Any]) -> Any:
    """The maximum, which is NaN if any value is. For a few values, argmax is the quickest way to it."""
    return values.item(values.argmax()) if values.size < 2048 else values.max().item()


def has_nan(values: NDArray[Any]) -> bool:
    return values.dtype.kind == "f" and values.size > 0 and isnan(largest(values))


def class_sums(X: Matrix, y: Ints, weight: Weights, classes: int) -> Floats:
    """The weighted sum of each class's rows, of shape (classes, features)."""
    sums = np.zeros((classes, X.shape[1]))
    if isinstance(X, SparseCounts):
        for rows, part in sparse_blocks(X):
            cells = part.spread(y[rows] * np.intp(X.width))
            cells += part.indices
            amount = part.data if weight is None else part.data * part.spread(weight[rows])
            np.add.at(sums.ravel(), cells, amount)
    elif len(X) == 1:
        sums[y[0]] = X[0] if weight is None else X[0] * weight[0]
    elif classes <= 32:
        for rows in blocks(len(X), max(classes, X.shape[1]), least=4 * classes):
            member = (y[rows] == np.arange(classes)[:, None]).astype(float)
            if weight is not None:
                member *= weight[rows]
            sums += member @ X[rows].astype(float, copy=False)
    else:
        for c, own in positions_by_key(y):
            weights = np.ones(len(own)) if weight is None else weight[own]
            for rows in blocks(len(own), X.shape[1]):
                sums[c] += weights[rows] @ X[own[rows]].astype(float, copy=False)
    return sums


def class_weights(X: Matrix, y: Ints, weight: Weights, classes: int) -> Floats:
    """The weight of each class's rows, rounded much as `class_sums` would round a column of ones in X."""
    if weight is None or isinstance(X, SparseCounts):
        return np.bincount(y, weight, classes).astype(float, copy=False)
    return class_sums(np.ones((len(y), 1)), y, weight, classes)[:, 0]


def count_words(X: Matrix, y: Ints, weight: Weights, shape: Shape) -> Counts:
    """What `Multinomial.count` and `Bernoulli.count` give, for dense or sparse rows."""
    X, gaps = split_missing(X)
    missing = None if gaps is None else class_sums(gaps, y, weight, shape[0])
    return Counts(class_sums(X, y, weight, shape[0]), class_weights(X, y, weight, shape[0]), missing)


def by_class(table: Floats, X: Floats) -> Floats:
    """table @ X.T, of shape (classes, rows)."""
    if len(table) <= FEW_CLASSES and X.shape[1] > 64 and 4096 < X.size <= 2 * BLOCK:
        return (X @ table[:, :, None])[:, :, 0]  # a product with a vector need not first rearrange X
    return table @ X.T


class ProductTable:
    """Finite numbers of shape (classes, features), ready to multiply rows by."""

    def __init__(self, by_class: Floats) -> None:
        self.by_class = by_class

    @cached_property
    def by_feature(self) -> Floats:
        return np.ascontiguousarray(self.by_class.T)

    def product(self, X: Matrix) -> Floats:
        """X @ table.T, of shape (rows, classes)."""
        if not isinstance(X, SparseCounts):
            return by_class(self.by_class, X.astype(float, copy=False)).T
        if len(X.indptr) == 2:
            return (self.by_class[:, X.indices] @ X.data)[None]
        if isinstance(X, ScipyCounts):
            return self._by_scipy(X)
        return self._class_by_class(X) if len(self.by_class) <= FEW_CLASSES else self._by_rectangles(X)

    def _by_scipy(self, X: SparseCounts) -> Floats:
        from scipy.sparse import csr_array

        rows = csr_array((X.data, X.indices, X.indptr), shape=X.shape)
        if len(self.by_class) <= FEW_CLASSES:
            return np.array([rows @ own for own in self.by_class]).T
        return np.asarray(rows @ self.by_feature)

    def _class_by_class(self, X: SparseCounts) -> Floats:
        result = np.zeros((len(self.by_class), X.shape[0]))
        for rows, part in sparse_blocks(X):
            filled = np.flatnonzero(np.diff(part.indptr))
            starts, indices = part.indptr[filled], part.indices.astype(np.intp, copy=False)
            for own, sums in zip(self.by_class, result[:, rows], strict=True):
                terms = own.take(indices)
                terms *= part.data
                sums[filled] = np.add.reduceat(terms, starts)
        return result.T

    def _by_rectangles(self, X: SparseCounts) -> Floats:
        """Rows with equally many entries make a rectangle, which one batched product can sum."""
        result = np.empty((X.shape[0], len(self.by_class)))
        for length, alike in positions_by_key(np.diff(X.indptr)):
            entries = X.indptr[alike, None] + np.arange(length)
            features, counts = X.indices.take(entries), X.data.take(entries)[:, None, :]
            for block in blocks(len(alike), length * len(self.by_class)):
                result[alike[block]] = (counts[block] @ self.by_feature.take(features[block], axis=0))[:, 0]
        return result
