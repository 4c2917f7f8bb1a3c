"""The multinomial model: a row is a bag of words, drawn one by one from its class's own word frequencies."""

from ..sparse import Floats
from .counts import Counts
from .likelihood import Likelihood, Ratio, without_shared_zeros
from .products import Matrix, only_used, split_missing, weighted_logs


class Multinomial(Likelihood):
    """P(w | c) = (N_wc + alpha) / (N_c + alpha V), and log P(x | c) = sum over w of x_w log P(w | c).

    N_wc counts word w in class c, N_c counts all the words in class c, and V is the vocabulary's size.
    """

    def __init__(self, counts: Counts, alpha: float, vocabulary_size: int) -> None:
        self.ratio = Ratio(counts.count, counts.total, alpha, vocabulary_size)

    @staticmethod
    def log_factors(ratio: Ratio) -> Floats:
        """What one occurrence of each word adds to each class's score, of shape (classes, words)."""
        return without_shared_zeros(ratio.log)

    def log_likelihood(self, X: Matrix) -> Floats:
        X, ratio = only_used(split_missing(X)[0], self.ratio)
        return weighted_logs(X, self.log_factors(ratio))
