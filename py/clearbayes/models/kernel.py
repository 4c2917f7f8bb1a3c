"""Kernel density: a small bell curve on every training value, so the shape can be anything."""

import numpy as np

from ..sparse import Floats
from .fast.blocks import blocks
from .likelihood import Likelihood
from .sample import Sample

MOST_EXACT_VALUES = 128


class Kernel(Likelihood):
    """p(x | c) = the mean, over the class's n values v, of the normal density N(x; v, h^2).

    The bandwidth h is Silverman's: 0.9 min(deviation, interquartile range / 1.34) n^(-1/5).
    A class with one value takes the whole column's bandwidth, and one with none takes its values too.
    Beyond `MOST_EXACT_VALUES` distinct values, those within a quarter of h are grouped at their mean, so
    that scoring takes time in proportion to the rows, not to their square.
    """

    def __init__(self, sample: Sample, classes: int) -> None:
        pooled = bandwidth(sample)
        samples = [own if len(own.value) else sample for own in sample.by_class(classes)]
        self.rows = np.array([own.weight.sum() for own in samples])
        self.bandwidth = np.array([bandwidth(own) or pooled for own in samples])
        self.grouped = np.array([pooled > 0 and len(own.value) > MOST_EXACT_VALUES for own in samples])
        self.centres = [
            group(own, h / 4) if grouped else (own.value, own.weight)
            for own, h, grouped in zip(samples, self.bandwidth, self.grouped, strict=True)
        ]
        self.informative = pooled > 0 and not all(own.spread_like(samples[0]) for own in samples)

    def log_likelihood(self, X: Floats) -> Floats:
        """X has shape (rows,)."""
        result = np.zeros((len(X), len(self.centres)))
        if not self.informative:
            return result
        known = ~np.isnan(X)
        values, positions = np.unique(X[known], return_inverse=True)
        for c, ((centres, weights), h) in enumerate(zip(self.centres, self.bandwidth, strict=True)):
            log, shares = np.empty(len(values)), (weights / self.rows[c]).clip(1e-300)
            for rows in blocks(len(values), len(centres)):
                with np.errstate(over="ignore"):
                    exponents = -0.5 * ((values[rows, None] - centres) / h).clip(-1e150, 1e150) ** 2
                nearest = exponents.max(axis=1, keepdims=True)
                log[rows] = nearest[:, 0] + np.log(np.exp(exponents - nearest) @ shares)
            result[known, c] = log[positions] - np.log(h * np.sqrt(2 * np.pi))
        return result

    def evidence(self, X: Floats) -> Floats:
        log = self.log_likelihood(X)
        relative: Floats = log - log.max(axis=1, keepdims=True)
        return relative


def bandwidth(sample: Sample) -> float:
    """Silverman's rule of thumb, or 0 for fewer than two distinct values."""
    if not len(sample.value) or sample.value[0] == sample.value[-1]:
        return 0.0
    extent = sample.value[-1] - sample.value[0]
    unit_values = (sample.value - sample.value[0]) / extent
    shares = sample.weight / sample.weight.sum()
    deviation = extent * np.sqrt(shares @ (unit_values - shares @ unit_values) ** 2)
    lower, upper = sample.quantiles(np.array([0.25, 0.75]))
    return float(
        0.9 * min(deviation, (upper - lower) / 1.34 or deviation) * max(sample.weight.sum(), 1) ** -0.2
    )


def group(sample: Sample, width: float) -> tuple[Floats, Floats]:
    """The mean and weight of the values in each stretch of the given width."""
    # Measured from the middle value, so that one far outlier cannot round all the others into one stretch.
    with np.errstate(over="ignore"):
        stretch = np.floor((sample.value - sample.value[len(sample.value) // 2]) / width)
    is_first = np.append(True, stretch[1:] != stretch[:-1])
    member, first = np.cumsum(is_first) - 1, sample.value[is_first]
    weights = np.add.reduceat(sample.weight, np.flatnonzero(is_first))
    shares = sample.weight / weights[member]
    return first + np.bincount(member, shares * (sample.value - first[member])), weights
