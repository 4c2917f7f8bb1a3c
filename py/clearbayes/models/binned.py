"""Binning: cut a number column at its quantiles, and treat the bins as categories."""

import numpy as np

from ..sparse import Floats, Ints
from .categorical import Categorical, count_categories
from .likelihood import Likelihood
from .sample import Sample


def quantile_edges(sample: Sample, bins: int) -> Floats:
    """The upper ends of all bins but the last. Equal values share a bin, so there may be fewer bins."""
    below_top = sample.value[sample.value < sample.value[-1:]]
    if not len(below_top):
        return below_top
    edges: Floats = np.minimum(sample.quantiles(np.arange(1, bins) / bins), below_top[-1])
    return edges.compress(np.diff(edges, prepend=-np.inf) > 0)


class Binned(Likelihood):
    """P(bin | c) = (n_bc + alpha) / (n_c + alpha B), for B bins that hold about equally many rows."""

    def __init__(self, sample: Sample, classes: int, edges: Floats, alpha: float) -> None:
        self.edges = edges
        counts = count_categories(
            self.bin(sample.value), sample.label, sample.weight, (classes, len(edges) + 1)
        )
        self.categories = Categorical(counts, alpha)

    def bin(self, X: Floats) -> Ints:
        return np.where(np.isnan(X), -1, np.searchsorted(self.edges, X))

    def log_likelihood(self, X: Floats) -> Floats:
        return self.categories.log_likelihood(self.bin(X))
