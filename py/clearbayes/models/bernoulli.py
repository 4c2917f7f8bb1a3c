"""The Bernoulli model: each word is a coin, present or absent, and absence is evidence too."""

from functools import cached_property

from ..sparse import Floats
from .counts import Counts
from .fast.logsums import LogSum
from .fast.products import Matrix
from .likelihood import Likelihood, Ratio


class Bernoulli(Likelihood):
    """P(w | c) = (n_wc + alpha) / (n_c + 2 alpha), where n_wc of the class's n_c rows hold word w.

    log P(x | c) sums log P(w | c) over the words present and log (1 - P(w | c)) over those absent.

    >>> import numpy as np
    >>> counts = Counts(np.array([[2.0, 1.0]]), rows=np.array([2.0]))
    >>> np.exp(Bernoulli(counts, alpha=1).log_likelihood(np.array([[1, 0]]))).round(3)  # 3/4 x (1 - 2/4)
    array([[0.375]])
    """

    def __init__(self, counts: Counts, alpha: float | Floats) -> None:
        self.present = Ratio(counts.count, counts.known, alpha, outcomes=2)
        self.absent = Ratio(counts.lacking, counts.known, alpha, outcomes=2)

    def log_likelihood(self, X: Matrix) -> Floats:
        """X holds 1 for present, 0 for absent and NaN for not known."""
        return self._sum_of_logs(X)

    @cached_property
    def _sum_of_logs(self) -> LogSum:
        return LogSum(self.present.telling_log, self.absent.telling_log)
