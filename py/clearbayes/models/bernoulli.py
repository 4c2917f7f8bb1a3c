"""The Bernoulli model: each word is a coin, present or absent, and absence is evidence too."""

from functools import cached_property

import numpy as np

from ..formulas.smoothed import SmoothedProbability, pseudocount
from ..sparse import Floats, Ints, SparseCounts
from ..statistics.arithmetic import remainder
from ..statistics.base import Shape
from ..statistics.counts import Counts
from .event_model import FactorKind, Factors, Score, WordModel, sum_by_row
from .weighting import PRESENCE


class Bernoulli(WordModel):
    """P(w | c) = (n_wc + alpha) / (n_c + 2 alpha), where n_wc of the class's n_c rows hold word w.

    A row has 1 for a word that is present, 0 for one that is absent, and NaN where that is not known.

    >>> rows = SparseCounts.of(np.array([[1.0, 1.0], [1.0, 0.0]]))
    >>> model = Bernoulli(Bernoulli.count(rows, np.array([0, 0]), np.ones(2), (1, 2)), 2, alpha=1)
    >>> np.exp(model.score(SparseCounts.of(np.array([[1.0, 0.0]]))).log_likelihood).round(3)  # 3/4 x 2/4
    array([[0.375]])
    """

    alpha: Floats | float
    m: float | None = None

    @staticmethod
    def count(rows: SparseCounts, y: Ints, weight: Floats, shape: Shape) -> Counts:
        """For each class and word, count the rows that hold the word, and the rows that do not say."""
        cell, row_weight = (rows.spread(y), rows.indices), rows.spread(weight)
        n, missing = np.zeros(shape), np.zeros(shape)
        np.add.at(n, cell, row_weight * (rows.data == 1))
        np.add.at(missing, cell, row_weight * np.isnan(rows.data))
        return Counts(n, np.bincount(y, weight, len(n)).astype(float), missing if missing.any() else None)

    def smooth(self, n_wc: Floats) -> SmoothedProbability:
        """A word has two outcomes: it is present, or it is absent."""
        rows, missing = self.statistics.rows[:, None], self.statistics.missing
        n_c = rows if missing is None else remainder(rows, missing)
        return SmoothedProbability(n_wc, n_c, pseudocount(self.alpha, self.m, 2), outcomes=2)

    @cached_property
    def probability(self) -> SmoothedProbability:
        return self.smooth(self.statistics.count)

    @cached_property
    def probability_of_absence(self) -> SmoothedProbability:
        """1 - P(w | c), counted from the rows that lack the word."""
        n, missing = self.statistics.count, self.statistics.missing
        return self.smooth(remainder(self.statistics.rows[:, None], n if missing is None else n + missing))

    def score(self, rows: SparseCounts) -> Score:
        """Add log P(w | c) for each word that is present, and log (1 - P(w | c)) for each that is absent."""
        row, word, x = rows.entries()
        present = self._factors(self.factor_kind, row[x == 1], word[x == 1], self.probability)
        row, word = np.nonzero(rows.dense() == 0)
        absent = self._factors(self.absence_kind, row, word, self.probability_of_absence)
        log_likelihood = sum_by_row(present.log, present.row, rows.shape[0])
        log_likelihood += sum_by_row(absent.log, absent.row, rows.shape[0])
        return Score(log_likelihood, [present, absent])

    def _factors(self, kind: FactorKind, row: Ints, word: Ints, probability: SmoothedProbability) -> Factors:
        p = probability.take(word)
        return Factors(kind, row, word, p, self.log_factors(p))

    name, title, phrase = "bernoulli", "Bernoulli", "the Bernoulli model"
    about = "also weighs the words that a row lacks"
    weighting = PRESENCE
    scikit_learn = "BernoulliNB"
    factor_kind = FactorKind(
        role="word",
        formula=SmoothedProbability,
        letter="w",
        symbols={"count": "n_wc", "total": "n_c", "alpha": "α", "outcomes": "2"},
        meaning="Rows of the class that hold the word, over all its rows. If it is absent, count the rest.",
        event="presence",
        naming="{value}",
    )
    absence_kind = factor_kind._replace(
        role="absent",
        event="absence",
        naming="no “{value}”",
        why_zero="all its rows hold {value}, and alpha is 0",
    )
