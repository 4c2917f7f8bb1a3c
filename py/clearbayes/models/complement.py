"""The complement model (Rennie, Shih, Teevan and Karger, 2003): a class wins if the others fit badly."""

from functools import cached_property

import numpy as np

from ..sparse import Floats
from .counts import Counts
from .fast.logsums import LogSum, less_the_best
from .fast.products import Matrix
from .likelihood import Likelihood, Ratio
from .multinomial import Multinomial


class Complement(Multinomial):
    """P(w | not c) = (N_w - N_wc + alpha) / (N - N_c + alpha V); the score is -sum of x_w log P(w | not c).

    It is the multinomial model of all the other classes together, so a small class has plenty of data too.

    >>> counts = Counts(np.array([[3.0, 1.0], [0.0, 2.0]]), rows=np.ones(2))
    >>> np.exp(Complement(counts, alpha=1, vocabulary_size=2).log_likelihood(np.array([[1, 0]]))).round(2)
    array([[4. , 1.5]])
    """

    def __init__(self, counts: Counts, alpha: float | Floats, vocabulary_size: int) -> None:
        super().__init__(counts.of_the_others, alpha, vocabulary_size)

    @staticmethod
    def log_factors(ratio: Ratio) -> Floats:
        log = ratio.telling_log
        exclusive = log == -np.inf
        if not exclusive.any():
            return -log
        # With alpha = 0, a word that only one class uses would score 1 / 0 for it: it rules out the others.
        return np.where(exclusive.any(axis=0), np.where(exclusive, 0.0, -np.inf), -log)


class NormalisedComplement(Likelihood):
    """The complement model with each class's log P(w | not c) divided by their sum over the words."""

    def __init__(self, complement: Complement) -> None:
        log = complement.ratio.telling_log
        # As alpha falls to 0, the words that no other class uses take all the weight, in equal shares.
        exclusive = log == -np.inf
        log = np.where(exclusive.any(axis=1, keepdims=True), exclusive, log)
        sums = log.sum(axis=1, keepdims=True)
        self.weights: Floats = log / np.where(sums == 0, 1, sums)

    def log_likelihood(self, X: Matrix) -> Floats:
        return LogSum(self.weights)(X)

    def evidence(self, X: Matrix) -> Floats:
        return self._sum_of_relative_weights(X)

    @cached_property
    def _sum_of_relative_weights(self) -> LogSum:
        return LogSum(less_the_best(self.weights))
