"""The Bernoulli model: each word is a coin, present or absent, and absence is evidence too."""

from ..sparse import Floats
from .counts import Counts
from .likelihood import Likelihood, Ratio, without_shared_zeros
from .products import Matrix, absent_logs, only_used, split_missing, weighted_logs


class Bernoulli(Likelihood):
    """P(w | c) = (n_wc + alpha) / (n_c + 2 alpha), where n_wc of the class's n_c rows hold word w.

    log P(x | c) sums log P(w | c) over the words present and log (1 - P(w | c)) over those absent.
    """

    def __init__(self, counts: Counts, alpha: float) -> None:
        rows = counts.rows[:, None] if counts.missing is None else counts.rows[:, None] - counts.missing
        self.present = Ratio(counts.count, rows, alpha, outcomes=2)
        self.absent = Ratio((rows - counts.count).clip(0), rows, alpha, outcomes=2)

    def log_likelihood(self, X: Matrix) -> Floats:
        """X holds 1 for present, 0 for absent and NaN for not known."""
        X, missing = split_missing(X)
        used, present = only_used(X, self.present)
        return weighted_logs(used, without_shared_zeros(present.log)) + absent_logs(
            X, missing, self.absent.log
        )
