"""The multinomial model: a row is a bag of words, drawn one by one from its class's own word frequencies."""

from functools import cached_property

import numpy as np

from ..sparse import Floats
from .counts import Counts
from .fast.logsums import LazyLogSum
from .fast.products import Matrix
from .likelihood import Likelihood, Ratio


class Multinomial(Likelihood):
    """P(w | c) = (N_wc + alpha) / (N_c + alpha V), and log P(x | c) = sum over w of x_w log P(w | c).

    N_wc counts word w in class c, N_c counts all the words in class c, and V is the vocabulary's size.

    >>> counts = Counts(np.array([[3.0, 1.0], [0.0, 2.0]]), rows=np.ones(2))
    >>> model = Multinomial(counts, alpha=1, vocabulary_size=2)
    >>> np.exp(model.log_likelihood(np.array([[2, 0]]))).round(4)  # (4/6)^2 and (1/4)^2
    array([[0.4444, 0.0625]])
    """

    def __init__(self, counts: Counts, alpha: float | Floats, vocabulary_size: int) -> None:
        if np.ndim(alpha):
            # An alpha for each word is that many imaginary occurrences of it in every class.
            counts, alpha = Counts(counts.count + alpha, counts.rows), 0.0
        self.ratio = Ratio(counts.count, counts.total, alpha, vocabulary_size)

    @staticmethod
    def log_factors(ratio: Ratio) -> Floats:
        """What one occurrence of each word adds to each class's score, of shape (classes, words)."""
        return ratio.telling_log

    def log_likelihood(self, X: Matrix) -> Floats:
        return self._sum_of_logs(X)

    def evidence(self, X: Matrix) -> Floats:
        return self._sum_of_relative_logs(X)

    @cached_property
    def _sum_of_logs(self) -> LazyLogSum:
        return LazyLogSum(self.ratio, self.log_factors)

    @cached_property
    def _sum_of_relative_logs(self) -> LazyLogSum:
        return LazyLogSum(self.ratio, self.log_factors, relative=True)
