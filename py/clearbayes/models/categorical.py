"""The categorical model: a column is a die, weighted differently for each class."""

from functools import cached_property

import numpy as np

from ..formulas.smoothed import SmoothedProbability, pseudocount
from ..sparse import Floats, Ints, Mask
from ..statistics.base import Shape
from ..statistics.counts import Counts
from .event_model import EventModel, FactorKind, Factors, ProbabilityTable, Score


class Categorical(EventModel[Ints, Counts]):
    """P(v | c) = (n_vc + alpha) / (n_c + alpha K), where K is the number of categories seen in the column.

    A row holds the number of its category, or -1 if that is missing or unknown.

    >>> weather = np.array([[0], [0], [1]])  # sunny, sunny, rainy
    >>> model = Categorical(Categorical.count(weather, np.array([0, 0, 1]), np.ones(3), (2, 2)), alpha=1)
    >>> np.exp(model.score(np.array([[0]])).log_likelihood).round(2)  # 3/4 and 1/3
    array([[0.75, 0.33]])
    """

    alpha: float
    m: float | None = None

    @staticmethod
    def count(rows: Ints, y: Ints, weight: Floats, shape: Shape) -> Counts:
        """n_vc is the number of rows of class c that have the value v."""
        row, column = np.nonzero(rows >= 0)
        n = np.zeros(shape)
        np.add.at(n, (y[row], rows[row, column]), weight[row])
        return Counts(n, rows=n.sum(axis=1))

    @cached_property
    def probability(self) -> SmoothedProbability:
        """n_c counts the rows of class c that have any value."""
        n_vc, n_c = self.statistics.count, self.statistics.total
        K = int(np.count_nonzero(n_vc.any(axis=0)))
        return SmoothedProbability(n_vc, n_c, pseudocount(self.alpha, self.m, K), K)

    def score(self, rows: Ints) -> Score:
        """The log of the probability of the row's own value."""
        row, column = np.nonzero(self.is_known(rows))
        value = rows[row, column]
        p = self.probability.take(value)
        return Score.of(len(rows), Factors(self.factor_kind, row, value, p, p.log_without_shared_zeros))

    @cached_property
    def is_informative(self) -> Mask:
        """A category that no training row had is left out. So is a column that has only one category."""
        return np.asarray(self.statistics.count.any(axis=0) & (self.probability.outcomes > 1))

    def is_known(self, codes: Ints) -> Mask:
        return np.concatenate([self.is_informative, [False]])[np.minimum(codes, len(self.is_informative))]

    def has_known_features(self, rows: Ints) -> Mask:
        return np.asarray(self.is_known(rows).any(axis=1))

    def summary(self, column: int) -> ProbabilityTable:
        return ProbabilityTable(self.probability)

    name, title, phrase = "categorical", "Categorical", "the categorical model"
    kinds = ("category",)
    statistics_type = Counts
    scikit_learn = "CategoricalNB"
    factor_kind = FactorKind(
        role="category",
        formula=SmoothedProbability,
        letter="v",
        symbols={"count": "n_vc", "total": "n_c", "alpha": "α", "outcomes": "K"},
        meaning="Rows of the class with this value, over its rows with any. K is the number of values seen.",
    )
