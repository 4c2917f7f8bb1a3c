"""The complement model (Rennie, Shih, Teevan and Karger, 2003): a class wins if the others fit badly."""

from functools import cached_property

import numpy as np

from ..formulas.smoothed import SmoothedProbability
from ..sparse import Floats
from .multinomial import Multinomial


class Complement(Multinomial):
    """P(w | not c) = (N_w - N_wc + alpha) / (N - N_c + alpha V). The score is -sum of x_w log P(w | not c).

    It is the multinomial model of all the other classes together, so a small class has plenty of data too.

    >>> from clearbayes.sparse import SparseCounts
    >>> rows = SparseCounts.of(np.array([[3.0, 1.0], [0.0, 2.0]]))
    >>> model = Complement(Complement.count(rows, np.array([0, 1]), np.ones(2), (2, 2)), 2, alpha=1)
    >>> np.exp(model.score(SparseCounts.of(np.array([[1.0, 0.0]]))).log_likelihood).round(2)  # 4/1 and 6/4
    array([[4. , 1.5]])
    """

    @cached_property
    def probability(self) -> SmoothedProbability:
        return self.smooth(self.statistics.of_the_others)

    def log_factors(self, probability: SmoothedProbability) -> Floats:
        """The score is divided by P(w | not c), so its log is subtracted."""
        log = probability.log_without_shared_zeros
        exclusive = log == -np.inf
        if not exclusive.any():
            return -log
        # With alpha = 0, a word that only one class uses would score 1 / 0 for it. It rules out the others.
        return np.where(exclusive.any(axis=0), np.where(exclusive, 0.0, -np.inf), -log)

    name, title, phrase = "complement", "Complement", "the complement model"
    about = "scores each class by how badly the other classes fit"
    scikit_learn = "ComplementNB"
    factor_kind = Multinomial.factor_kind._replace(
        role="complement",
        symbols={"count": "N_w − N_wc", "total": "N − N_c", "alpha": "α", "outcomes": "V"},
        meaning="Words are counted in all other classes. The score is divided by their probability there.",
        of_other_classes=True,
        why_zero="only one other class has {clue}, and alpha is 0",
    )
