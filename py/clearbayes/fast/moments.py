"""Each class's mean and standard deviation, in one pass where that is accurate.

As in `Gaussian.count`, values are measured from an origin that is one of them, so a huge offset costs no
accuracy. Partial results are stacked as (weight, origin, mean - origin, deviation).
"""

import numpy as np

from ..sparse import Floats, Ints, Matrix, SparseCounts, Weights
from ..statistics.arithmetic import remainder
from ..statistics.base import Shape
from ..statistics.moments import Moments
from .blocks import blocks, positions_by_key
from .products import class_weights


def measure(X: Matrix, y: Ints, weight: Weights, shape: Shape) -> Moments:
    """What `Gaussian.count` gives, for dense or sparse rows."""
    if isinstance(X, SparseCounts):
        return Moments.about(*_measure_sparse(X, y, weight, shape[0]))
    result = np.zeros((4, *shape))
    if len(X) == 1:
        known = X[0] == X[0]
        result[0, y[0]] = known if weight is None else known * weight[0]
        np.copyto(result[1, y[0]], X[0], where=known)
        return Moments(result[0], result[1], result[2], result[3])
    for c, rows in positions_by_key(y):
        weights = None if weight is None else weight[rows]
        result[:, c], doubtful = _measure_quickly(X, rows, weights)
        for some in blocks(len(doubtful), len(rows)):
            result[:, c, doubtful[some]] = _measure_columns(X[np.ix_(rows, doubtful[some])], weights)
    return Moments.about(*result)


def add_one_row(earlier: Moments, X: Matrix, y: Ints, weight: Weights) -> Moments:
    """`earlier + measure(X)`, which changes only the row's own class."""
    own, arrays = slice(y[0], y[0] + 1), np.array(earlier.arrays)
    arrays[:, own] = (Moments(*arrays[:, own]) + measure(X, y * 0, weight, (1, X.shape[1]))).arrays
    return Moments(*arrays)


@np.errstate(all="ignore")
def _measure_quickly(X: Floats, rows: Ints, weight: Weights) -> tuple[Floats, Ints]:
    """One pass, by variance = mean square - squared mean; and the columns in which that cannot be trusted."""
    width = X.shape[1]
    total = len(rows) if weight is None else weight.sum()
    shares = np.full(len(rows), 1 / total) if weight is None else weight / total
    origin = X[rows[shares.argmax()]].astype(float)
    shift, square, distance = np.zeros((3, width))
    for block in blocks(len(rows), width, least=8):
        offsets = _gather(X, rows[block])
        offsets -= origin
        shift += shares[block] @ offsets
        if block.start == 0 or not square.all():
            distance += shares[block] @ np.abs(offsets)
        square += shares[block] @ np.square(offsets, out=offsets)
    variance = square - shift**2
    # NaN fails each of these, as does a square that overflowed, vanished or cancelled.
    trusted = (square > 1e-280) & (square < 1e300) & (square < 50 * variance)
    trusted |= (distance == 0) & (square == 0)
    return np.array([np.full(width, total), origin, shift, np.sqrt(variance)]), np.flatnonzero(~trusted)


def _gather(X: Floats, rows: Ints) -> Floats:
    """A float64 copy of some rows, laid out so that NumPy's inner loops are long."""
    if X.flags.c_contiguous:
        return X.take(rows, axis=0).astype(float, order="C" if X.shape[1] > 16 else "F", copy=False)
    return (X.T.take(rows, axis=1).T if X.flags.f_contiguous else X[rows]).astype(float, copy=False)


def _measure_columns(X: Floats, weight: Weights) -> Floats:
    rows, width = X.shape
    weights = np.ones(X.size) if weight is None else weight.repeat(width)
    return _measure_cells(np.tile(np.arange(width), rows), X.astype(float).ravel(), weights, width)


def _measure_sparse(X: SparseCounts, y: Ints, weight: Weights, classes: int) -> Floats:
    """All the zeros of one class in one column count as one entry, with their combined weight."""
    size = classes * X.width
    cells = X.spread(y * np.intp(X.width)) + X.indices
    weights = np.ones(len(cells)) if weight is None else X.spread(weight)
    stored = np.bincount(cells, weights, size).astype(float).reshape(classes, X.width)
    zeros = remainder(class_weights(X, y, weight, classes)[:, None], stored).ravel()
    entries = np.append(cells, np.arange(size)), np.append(X.data, np.zeros(size)), np.append(weights, zeros)
    return _measure_cells(*entries, size).reshape(4, classes, X.width)


def _measure_cells(cells: Ints, values: Floats, weights: Floats, size: int) -> Floats:
    """Two passes over the values of each cell, in units in which no square overflows or vanishes."""
    used = (values == values) & (weights > 0)
    if not used.all():
        cells, values, weights = cells[used], values[used], weights[used]
    total = np.bincount(cells, weights, size)
    shares = weights / total[cells]
    origin, unit = np.zeros((2, size))
    # The mean is never many deviations from a value that has at least half the largest share.
    np.maximum.at(unit, cells, shares)
    heavy = 2 * shares >= unit[cells]
    origin[cells[heavy]] = values[heavy]
    offsets = values - origin[cells]
    shift = np.bincount(cells, shares * offsets, size)
    terms = np.sqrt(shares) * np.abs(offsets - shift[cells])
    unit.fill(np.finfo(float).tiny)
    np.maximum.at(unit, cells, terms)
    deviation = unit * np.sqrt(np.bincount(cells, (terms / unit[cells]) ** 2, size))
    return np.array([total, origin, shift, deviation], float)
