"""The complement model (Rennie, Shih, Teevan and Karger, 2003): a class wins if the others fit badly."""

import numpy as np

from ..sparse import Floats
from .counts import Counts
from .likelihood import Ratio
from .multinomial import Multinomial


class Complement(Multinomial):
    """P(w | not c) = (N_w - N_wc + alpha) / (N - N_c + alpha V); the score is -sum of x_w log P(w | not c).

    It is the multinomial model of all the other classes together, so a small class has plenty of data too.
    """

    def __init__(self, counts: Counts, alpha: float, vocabulary_size: int) -> None:
        others = Counts(counts.count.sum(axis=0) - counts.count, counts.rows.sum() - counts.rows)
        super().__init__(others, alpha, vocabulary_size)

    @staticmethod
    def log_factors(ratio: Ratio) -> Floats:
        # With alpha = 0, a word that only one class uses would score 1 / 0 for it: it rules out the others.
        exclusive = np.isneginf(ratio.log)
        return np.where(exclusive.any(axis=0), np.where(exclusive, 0.0, -np.inf), -ratio.log)
