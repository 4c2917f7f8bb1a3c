"""The Poisson model: a number column counts events, which each class has at its own rate."""

from collections.abc import Mapping
from functools import cached_property
from math import lgamma
from typing import ClassVar

import numpy as np

from ..formulas.formula import Formula
from ..formulas.smoothed import pseudocount
from ..numerals import number
from ..sparse import Floats, Mask
from ..statistics.arithmetic import divide_or_zero
from ..statistics.moments import Moments
from ..views.mathml import Math, call, frac, power, row
from .event_model import FactorKind, Factors, LikelihoodCurves, NumberModel, Score
from .gaussian import Gaussian


class PoissonProbability(Formula):
    """rate^x exp(-rate) / x!"""

    learned: ClassVar = {"rate": "the rate"}

    x: Floats
    rate: Floats

    @cached_property
    def log(self) -> Floats:
        log_factorial = np.array([lgamma(x + 1) for x in self.x.tolist()])
        with np.errstate(divide="ignore", invalid="ignore"):
            log_power = np.where(self.x > 0, self.x * np.log(self.rate), 0)  # 0^0 is 1.
        return np.asarray(log_power - self.rate - log_factorial)

    @staticmethod
    def typeset(parts: Mapping[str, Math]) -> Math:
        x, rate = parts["x"], parts["rate"]
        return frac(row(power(rate, x), "×", call("exp", "−", rate)), row(x, "!"))


class Poisson(NumberModel[Moments]):
    """P(x | c) = rate^x exp(-rate) / x!, where rate = (the sum of x + alpha * column mean) / (n_c + alpha).

    >>> moments = Poisson.count(np.array([[1.0], [3.0]]), np.array([0, 1]), np.ones(2), (2, 1))
    >>> np.exp(Poisson(moments, alpha=0).score(np.array([[1.0]])).log_likelihood).round(3)  # 1/e and 3/e^3
    array([[0.368, 0.149]])
    """

    alpha: float
    m: float | None = None

    count = staticmethod(Gaussian.count)  # A rate is a mean, so the same counting serves.

    @cached_property
    def rate(self) -> Floats:
        """Alpha adds that many average rows to each class, so one that saw only zeros can still see a 1."""
        n, mean, column_mean = self.statistics.weight, self.statistics.mean, self.statistics.overall.mean
        alpha = np.full_like(n, pseudocount(self.alpha, self.m, 1))
        rate = divide_or_zero(n, n + alpha) * mean + divide_or_zero(alpha, n + alpha) * column_mean
        return np.where(n > 0, rate, column_mean).clip(0)

    def score(self, rows: Floats) -> Score:
        """The log of the probability of the row's count."""
        row, column = np.nonzero(~np.isnan(rows) & self.informative)
        p = PoissonProbability(rows[row, column], self.rate)
        return Score.of(len(rows), Factors(self.factor_kind, row, column, p, p.log))

    @cached_property
    def informative(self) -> Mask:
        return np.asarray(np.ptp(self.rate, axis=0) > 1e-14 * self.rate.max())

    def summary(self, column: int) -> LikelihoodCurves | None:
        if not self.informative[0]:
            return None
        x = self.rate + (4 * np.sqrt(self.rate) + 1) * np.linspace(-1, 1, 61)
        facts = {"values": self.statistics.weight[:, 0], "rate": self.rate[:, 0]}
        return LikelihoodCurves(x.round().clip(0), facts)

    def remarks(self, column: int, name: str, classes: Mapping[int, str]) -> list[str]:
        (n, mean, *_), alpha = self.statistics.arrays, float(pseudocount(self.alpha, self.m, 1))
        added = f"{number(alpha)} × {number(self.statistics.overall.mean[0])}"
        return [
            f"λ of {name} in {label} is ({number(n[c, 0] * mean[c, 0])} + {added}) / "
            f"({number(n[c, 0])} + {number(alpha)}) = {number(self.rate[c, 0])}."
            for c, label in classes.items()
            if alpha
        ]

    name, title, phrase = "poisson", "Poisson", "a Poisson distribution"
    statistics_type = Moments
    counts_only = True
    factor_kind = FactorKind(
        role="poisson",
        formula=PoissonProbability,
        letter="x",
        symbols={"x": "x", "rate": "λ"},
        meaning="λ is the class’s mean count, after adding α rows at the mean of the whole column.",
    )
