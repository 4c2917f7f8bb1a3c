"""Kernel density: a small bell curve on every training value, so the shape can be anything."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..formulas.formula import Formula, Writer, plainly
from ..formulas.normal import NormalDensity
from ..numerals import number
from ..sparse import Floats, Ints, Mask
from ..statistics.arithmetic import root_mean_square
from ..statistics.base import Shape
from ..statistics.sample import Sample
from ..views.mathml import Math, frac, num, over_all, power, row, var
from .event_model import FactorKind, Factors, LikelihoodCurves, NumberModel, Score

MOST_EXACT_VALUES = 128


class KernelDensity(Formula):
    """The mean, over a class's n values v, of the normal density N(x; v, h^2)."""

    is_density = True
    learned: ClassVar = {"n": "the number of values"}

    x: Floats
    n: Floats
    h: Floats
    centres: Sequence[tuple[Floats, Floats]]  # for each class, its values in order, and their weights

    @cached_property
    def log(self) -> Floats:
        log = np.empty((len(self.centres), len(self.x)))
        for c, (values, weights) in enumerate(self.centres):
            # Only the nearest values are added. Any others are over 15 h away, too far to change a digit.
            near: Ints | slice = slice(None)
            if len(values) > MOST_EXACT_VALUES:
                first = np.searchsorted(values, self.x) - MOST_EXACT_VALUES // 2
                near = first.clip(0, len(values) - MOST_EXACT_VALUES)[:, None] + np.arange(MOST_EXACT_VALUES)
            v, share = values[near], np.maximum(weights / self.n[c], 1e-300)[near]
            curves = NormalDensity(self.x[:, None], v, self.h[c])
            exponent = curves.exponent
            nearest = exponent.max(axis=1)  # Taking this out first stops the sum from underflowing.
            total = np.vecdot(np.exp(exponent - nearest[:, None]), share)
            log[c] = curves.log_height + nearest + np.log(total)
        return log

    @staticmethod
    def typeset(parts: Mapping[str, Math]) -> Math:
        variance = power(parts["h"], num(2))
        curve = NormalDensity.typeset({"x": parts["x"], "mean": var("v"), "variance": variance})
        return row(frac(num(1), parts["n"]), over_all("∑", var("v")), curve)

    def filled_in(self, c: int, i: int, write: Writer = plainly) -> Math:
        x = num(number(self.at("x", c, i), 10))
        return self.typeset({"x": x, "n": write("n", self.at("n", c, i)), "h": num(self.at("h", c, i))})


class Kernel(NumberModel[Sample]):
    """p(x | c) is a kernel density with Silverman's bandwidth h.

    >>> sample = Kernel.count(np.array([[0.0], [2.0], [5.0]]), np.array([0, 0, 1]), np.ones(3), (2, 1))
    >>> Kernel(sample).bandwidth[0].round(4)  # 0.9 x 1 x 2^(-1/5)
    np.float64(0.7835)
    """

    @staticmethod
    def count(rows: Floats, y: Ints, weight: Floats, shape: Shape) -> Sample:
        return Sample.of(rows[:, 0], y, weight, classes=shape[0])

    @cached_property
    def samples(self) -> list[Sample]:
        """A class with no values takes those of the whole column."""
        return [own if len(own.value) else self.statistics for own in self.statistics.by_class()]

    @cached_property
    def bandwidth(self) -> Floats:
        """A class with one value takes the bandwidth of the whole column."""
        pooled = silverman(self.statistics)
        return np.array([silverman(own) or pooled for own in self.samples])

    @cached_property
    def centres(self) -> list[tuple[Floats, Floats]]:
        """In a class with many values, those within a quarter of h share one curve."""
        return [
            grouped(own, h / 4) if len(own.value) > MOST_EXACT_VALUES and h else (own.value, own.weight)
            for own, h in zip(self.samples, self.bandwidth, strict=True)
        ]

    @cached_property
    def n(self) -> Floats:
        return np.array([own.weight.sum() for own in self.samples])

    def score(self, rows: Floats) -> Score:
        """The log of the density at the row's value."""
        if not self.informative[0]:
            return Score(np.zeros((len(rows), self.statistics.classes)), [])
        row, column = np.nonzero(~np.isnan(rows))
        density = KernelDensity(rows[row, column], self.n[:, None], self.bandwidth[:, None], self.centres)
        return Score.of(len(rows), Factors(self.factor_kind, row, column, density, density.log))

    @cached_property
    def informative(self) -> Mask:
        first = self.samples[0]
        return np.array([self.bandwidth.all() and not all(own.has_shape_of(first) for own in self.samples)])

    def summary(self, column: int) -> LikelihoodCurves | None:
        if not self.informative[0]:
            return None
        low, high = self.statistics.quantiles(np.array([0.005, 0.995]))
        margin = 3 * self.bandwidth.max()
        x = np.tile(np.linspace(low - margin, high + margin, 183), (len(self.n), 1))
        return LikelihoodCurves(x, {"values": self.n, "bandwidth": self.bandwidth})

    def remarks(self, column: int, name: str, classes: Mapping[int, str]) -> list[str]:
        many = any(len(self.samples[c].value) > MOST_EXACT_VALUES for c in classes)
        remark = f"{name} has many values, so those within a quarter of h share one curve, at their mean."
        return [remark] if many else []

    name, title, phrase = "kernel", "Kernel density", "a kernel density"
    statistics_type = Sample
    factor_kind = FactorKind(
        role="kernel",
        formula=KernelDensity,
        letter="x",
        symbols={"x": "x", "n": "n", "h": "h"},
        meaning="The average of small bell curves of width h, one on each of the class’s n values v.",
    )


def silverman(sample: Sample) -> float:
    """0.9 min(deviation, interquartile range / 1.34) n^(-1/5), or 0 for fewer than two distinct values."""
    if not len(sample.value) or sample.value[0] == sample.value[-1]:
        return 0.0
    n, distance = sample.weight.sum(), sample.value - sample.value[0]
    share = sample.weight / n
    deviation = float(root_mean_square((distance - share @ distance)[:, None], share[:, None])[0])
    lower, upper = sample.quantiles(np.array([0.25, 0.75]))
    return float(0.9 * min(deviation, (upper - lower) / 1.34 or deviation) * max(n, 1) ** -0.2)


def grouped(sample: Sample, width: float) -> tuple[Floats, Floats]:
    """The mean and weight of the values in each stretch of the given width."""
    # We measure from the middle value, so that one far outlier cannot round all the others into one stretch.
    with np.errstate(over="ignore"):
        stretch = np.floor((sample.value - sample.value[len(sample.value) // 2]) / width)
    is_first = np.append(True, stretch[1:] != stretch[:-1])
    member, first = np.cumsum(is_first) - 1, sample.value[is_first]
    weights = np.add.reduceat(sample.weight, np.flatnonzero(is_first))
    shares = sample.weight / weights[member]
    return first + np.bincount(member, shares * (sample.value - first[member])), weights
