"""Sums of log factors as matrix products, with exact zeros."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...sparse import Floats, SparseCounts
from ..likelihood import Ratio, without_shared_zeros
from .products import Matrix, Table, has_nan, split_missing


class LogSum:
    """For each row and class c, the sum over features w of x_w present[c, w] + (1 - x_w) absent[c, w].

    A feature whose x_w is NaN is left out. A log may be -inf, and 0 * log 0 is 0.
    """

    def __init__(self, present: Floats, absent: Floats | None = None) -> None:
        # A matrix product would make NaN of 0 * -inf, so the factors of 0 are counted in a sum of their own.
        self.zeros: LogSum | None = None
        if any(log is not None and log.min(initial=0) == -np.inf for log in (present, absent)):
            self.zeros = LogSum(np.isinf(present) * 1.0, None if absent is None else np.isinf(absent) * 1.0)
            present, absent = _finite(present), None if absent is None else _finite(absent)
        self.change = Table(present if absent is None else present - absent)
        self.absent = None if absent is None else Table(absent)
        self.all_absent = None if absent is None else absent.sum(axis=1)

    def __call__(self, X: Matrix) -> Floats:
        sums, missing = self.change.product(X), None
        if has_nan(sums):  # cheaper to find there than in X
            known, missing = split_missing(X)
            sums = self.change.product(known)
        if self.absent is not None and self.all_absent is not None:
            sums += self.all_absent
            if missing is not None:
                sums -= self.absent.product(missing)
        if self.zeros is not None:
            sums[self.zeros(X) > 0] = -np.inf
        return sums


class LazyLogSum:
    """`LogSum(logs(ratio))`, which for a few short rows takes only the logs that they need.

    A message then scores at once under a new alpha, however large the vocabulary. When such rows have cost
    as much as the whole table would, it is made and kept. With `relative`, the logs are `less_the_best`.
    """

    def __init__(self, ratio: Ratio, logs: Callable[[Ratio], Floats], *, relative: bool = False) -> None:
        self.ratio, self.logs, self.relative, self.spent = ratio, logs, relative, 0

    def _sum_for(self, ratio: Ratio) -> LogSum:
        return LogSum(less_the_best(self.logs(ratio)) if self.relative else self.logs(ratio))

    @cached_property
    def whole(self) -> LogSum:
        return self._sum_for(self.ratio)

    def __call__(self, X: Matrix) -> Floats:
        if isinstance(X, SparseCounts) and self.spent < X.width:
            used = len(X.data)
            self.spent += 4 * used + 100
            if self.spent < X.width:
                return self._sum_for(self.ratio.take(X.indices))(
                    X._replace(indices=np.arange(used), width=used)
                )
        return self.whole(X)


def weighted_logs(X: Matrix, log: Floats) -> Floats:
    """The sum over features w of x_w log[c, w], of shape (rows, classes)."""
    return LogSum(log)(X)


def absent_logs(present: Matrix, log: Floats) -> Floats:
    """The sum of log[c, w] over the features w that each row lacks, but for any that rule out every class."""
    return LogSum(np.zeros_like(log), absent=without_shared_zeros(log))(present)


def less_the_best(log: Floats) -> Floats:
    """Each feature's logs less their largest, so exactly 0 for one that all classes share up to rounding."""
    best = log.max(axis=0)
    relative: Floats = log - best
    relative *= relative < -1e-15 * (1 + np.abs(best))
    return relative


def _finite(log: Floats) -> Floats:
    return np.where(np.isinf(log), 0.0, log)
