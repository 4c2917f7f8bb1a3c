"""The multinomial model: a row is a bag of words, drawn one by one from its class's own word frequencies."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from ..formulas.smoothed import SmoothedProbability, pseudocount
from ..sparse import Floats, Ints, SparseCounts
from ..statistics.base import Shape
from ..statistics.counts import Counts
from .event_model import FactorKind, Factors, Score, WordModel, sum_by_row


class Multinomial(WordModel):
    """P(w | c) = (N_wc + alpha) / (N_c + alpha V), and log P(x | c) = the sum over w of x_w log P(w | c).

    >>> rows = SparseCounts.of(np.array([[3.0, 1.0], [0.0, 2.0]]))
    >>> model = Multinomial(Multinomial.count(rows, np.array([0, 1]), np.ones(2), (2, 2)), 2, alpha=1)
    >>> query = SparseCounts.of(np.array([[2.0, 0.0]]))
    >>> np.exp(model.score(query).log_likelihood).round(4)  # (4/6)^2 and (1/4)^2
    array([[0.4444, 0.0625]])
    """

    alpha: Floats | float
    m: float | None = None

    @staticmethod
    def count(rows: SparseCounts, y: Ints, weight: Floats, shape: Shape) -> Counts:
        """N_wc is how often word w occurs in the rows of class c."""
        row, word, x = rows.entries()
        N = np.zeros(shape)
        np.add.at(N, (y[row], word), x * weight[row])
        return Counts(N, rows=np.bincount(y, weight, len(N)).astype(float))

    def smooth(self, counts: Counts) -> SmoothedProbability:
        """N_c counts all the words of class c, and V is the size of the vocabulary."""
        N_wc, N_c, V = counts.count, counts.total, self.vocabulary_size
        if np.ndim(self.alpha):  # An alpha for each word is that many more occurrences of it in every class.
            return SmoothedProbability(N_wc + self.alpha, N_c + np.sum(self.alpha), 0.0, V)
        return SmoothedProbability(N_wc, N_c, pseudocount(self.alpha, self.m, V), V)

    @cached_property
    def probability(self) -> SmoothedProbability:
        return self.smooth(self.statistics)

    def score(self, rows: SparseCounts) -> Score:
        """A word that occurs x times is multiplied in x times, so its log is added x times."""
        row, word, x = rows.entries()
        p = self.probability.take(word)
        terms = x * self.log_factors(p)
        log_likelihood = sum_by_row(terms, row, rows.shape[0])
        return Score(log_likelihood, [Factors(self.factor_kind, row, word, p, terms, power=x)])

    name, title, phrase = "multinomial", "Multinomial", "the multinomial model"
    about = "counts every word of a row"
    also_uses: ClassVar[tuple[str, ...]] = ("weighting", "unknown_words")
    scikit_learn = "MultinomialNB"
    factor_kind = FactorKind(
        role="word",
        formula=SmoothedProbability,
        letter="w",
        symbols={"count": "N_wc", "total": "N_c", "alpha": "α", "outcomes": "V"},
        meaning="The word’s count in the class, over all the class’s words. V is the size of the vocabulary.",
        event="word",
        naming="{value}",
    )
