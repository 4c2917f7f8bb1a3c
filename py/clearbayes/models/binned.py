"""Binning: cut a number column at its quantiles, and treat the bins as categories."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from ..numerals import number
from ..sparse import Floats, Ints, Mask
from ..statistics.base import Shape
from ..statistics.sample import Sample
from .categorical import Categorical
from .event_model import NumberModel, ProbabilityTable, Score


class Binned(NumberModel[Sample]):
    """P(bin | c) = (n_bc + alpha) / (n_c + alpha B), for B bins that hold about equally many rows.

    >>> rows = np.array([[1.0], [2.0], [8.0], [9.0]])
    >>> sample = Binned.count(rows, np.array([0, 0, 1, 1]), np.ones(4), (2, 1))
    >>> np.exp(Binned(sample, bins=2, alpha=1).score(np.array([[1.5]])).log_likelihood).round(2)  # 3/4, 1/4
    array([[0.75, 0.25]])
    """

    bins: int
    alpha: float
    m: float | None = None

    @staticmethod
    def count(rows: Floats, y: Ints, weight: Floats, shape: Shape) -> Sample:
        """The values themselves are kept, because more rows would move the quantiles."""
        return Sample.of(rows[:, 0], y, weight, classes=shape[0])

    @cached_property
    def edges(self) -> Floats:
        """The upper ends of all bins but the last. Equal values share a bin, so there may be fewer bins."""
        sample = self.statistics
        below_top = sample.value[sample.value < sample.value[-1:]]
        if not len(below_top):
            return below_top
        edges: Floats = np.minimum(sample.quantiles(np.arange(1, self.bins) / self.bins), below_top[-1])
        return edges.compress(np.diff(edges, prepend=-np.inf) > 0)

    def bin(self, x: Floats) -> Ints:
        return np.where(np.isnan(x), -1, np.searchsorted(self.edges, x))

    @cached_property
    def categories(self) -> Categorical:
        sample, shape = self.statistics, (self.statistics.classes, len(self.edges) + 1)
        counts = Categorical.count(self.bin(sample.value[:, None]), sample.label, sample.weight, shape)
        return Categorical(counts, self.alpha, self.m)

    def score(self, rows: Floats) -> Score:
        """The log of the probability of the bin that the value falls in."""
        log_likelihood, (bins,) = self.categories.score(self.bin(rows))
        return Score(log_likelihood, [bins._replace(kind=self.factor_kind, feature=np.zeros_like(bins.row))])

    @cached_property
    def informative(self) -> Mask:
        return np.array([len(self.edges) > 0])

    @cached_property
    def bin_names(self) -> list[str]:
        edges = [number(edge, 7) for edge in self.edges.tolist()]
        between = [f"over {low}, up to {high}" for low, high in pairwise(edges)]
        return [f"up to {edges[0]}", *between, f"over {edges[-1]}"] if edges else ["any"]

    def value_names(self, x: Floats) -> list[str]:
        return list(map([*self.bin_names, ""].__getitem__, self.bin(x).tolist()))

    def summary(self, column: int) -> ProbabilityTable | None:
        if not self.informative[0]:
            return None
        return ProbabilityTable(self.categories.probability, self.bin_names, self.edges)

    name, title, phrase = "binned", "Bins by quantiles", "bins"
    statistics_type = Sample
    factor_kind = Categorical.factor_kind._replace(
        role="bin",
        letter="b",
        symbols={"count": "n_bc", "total": "n_c", "alpha": "α", "outcomes": "B"},
        meaning="The column is cut at its quantiles into B bins, which are counted like categories.",
        naming="{column} {value}",
    )
