"""A toy event model. The tests register it to show that one file is enough."""

from functools import cached_property

import numpy as np

from clearbayes.formulas.formula import Formula
from clearbayes.models.event_model import FactorKind, Factors, LikelihoodCurves, NumberModel, Score
from clearbayes.statistics.sample import Sample
from clearbayes.views.mathml import call, frac, num, row


class LaplaceDensity(Formula):
    is_density = True

    x: np.ndarray
    median: np.ndarray
    scale: np.ndarray

    @cached_property
    def log(self):
        return -np.abs(self.x - self.median) / self.scale - np.log(2 * self.scale)

    @staticmethod
    def typeset(parts):
        distance = frac(row("|", parts["x"], "−", parts["median"], "|"), parts["scale"])
        return frac(call("exp", "−", distance), row(num(2), "×", parts["scale"]))


class Laplace(NumberModel[Sample]):
    name, title, phrase = "laplace", "Laplace peak", "a Laplace peak"
    statistics_type = Sample
    factor_kind = FactorKind(
        role="laplace",
        formula=LaplaceDensity,
        letter="x",
        symbols={"x": "x", "median": "m", "scale": "b"},
        meaning="A sharp peak at the class’s median m, with the mean distance b from it.",
    )

    @staticmethod
    def count(rows, y, weight, shape):
        return Sample.of(rows[:, 0], y, weight, classes=shape[0])

    @cached_property
    def peaks(self):
        """Each class's median and scale, both of shape (classes, 1)."""
        found = []
        for own in self.statistics.by_class():
            own = own if len(own.value) else self.statistics
            median = own.quantiles(np.array([0.5]))[0]
            found.append([median, np.average(np.abs(own.value - median), weights=own.weight) or 1.0])
        return np.array(found).T[:, :, None]

    def score(self, rows):
        row, column = np.nonzero(~np.isnan(rows))
        density = LaplaceDensity(rows[row, column], *self.peaks)
        return Score.of(len(rows), Factors(self.factor_kind, row, column, density, density.log))

    def summary(self, column):
        median, scale = self.peaks
        facts = {"median": median[:, 0], "scale": scale[:, 0]}
        return LikelihoodCurves(median + scale * np.linspace(-4, 4, 41), facts)
