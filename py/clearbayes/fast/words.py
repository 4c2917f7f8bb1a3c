"""The word models' sums of logs as matrix products, with exact zeros."""

from functools import cached_property

import numpy as np

from ..models.bernoulli import Bernoulli
from ..models.multinomial import Multinomial
from ..sparse import Floats, Mask, Matrix, SparseCounts
from .products import ProductTable, has_nan, split_missing
from .scorer import Scorer, subtract_max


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
        self.change = ProductTable(present if absent is None else present - absent)
        self.absent = None if absent is None else ProductTable(absent)
        self.all_absent = None if absent is None else absent.sum(axis=1)

    def __call__(self, X: Matrix) -> Floats:
        sums, missing = self.change.product(X), None
        if has_nan(sums):  # A NaN is quicker to find in the sums than in X.
            known, missing = split_missing(X)
            sums = self.change.product(known)
        if self.absent is not None and self.all_absent is not None:
            sums += self.all_absent
            if missing is not None:
                sums -= self.absent.product(missing)
        if self.zeros is not None:
            sums[self.zeros(X) > 0] = -np.inf
        return sums


class MultinomialScorer(Scorer[Multinomial]):
    """The model's own code takes only the logs that a row needs, which is quicker for a few short rows.

    So a message scores at once under a new alpha, however large the vocabulary is. When such rows have cost
    as much as the whole table of logs would, that table is made and kept.
    """

    _spent = 0

    def log_likelihood(self, rows: Matrix) -> Floats:
        return super().log_likelihood(rows) if self._are_few(rows) else self._logs(rows)

    def relative_log_likelihood(self, rows: Matrix, possible: Mask | None = None) -> Floats:
        return super().relative_log_likelihood(rows) if self._are_few(rows) else self._relative_logs(rows)

    def _are_few(self, rows: Matrix) -> bool:
        if not isinstance(rows, SparseCounts) or self._spent >= rows.width:
            return False
        self._spent += 4 * len(rows.data) + 1000
        return self._spent < rows.width

    @cached_property
    def _logs(self) -> LogSum:
        return LogSum(self.model.log_factors(self.model.probability))

    @cached_property
    def _relative_logs(self) -> LogSum:
        return LogSum(subtract_max(self.model.log_factors(self.model.probability)))


class BernoulliScorer(Scorer[Bernoulli]):
    """The absent words are summed once, and then corrected for the few words that a row has."""

    def log_likelihood(self, rows: Matrix) -> Floats:
        return self._logs(rows)

    def relative_log_likelihood(self, rows: Matrix, possible: Mask | None = None) -> Floats:
        return self._logs(rows)

    @cached_property
    def _logs(self) -> LogSum:
        model = self.model
        return LogSum(model.log_factors(model.probability), model.log_factors(model.probability_of_absence))


def absent_logs(present: Matrix, log: Floats) -> Floats:
    """The sum of log[c, w] over the features w that each row lacks, of shape (rows, classes)."""
    return LogSum(np.zeros_like(log), absent=log)(present)


def _finite(log: Floats) -> Floats:
    return np.where(np.isinf(log), 0.0, log)
