"""The normal density: the bell curve."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..numerals import number
from ..sparse import Floats
from ..statistics.arithmetic import squared
from ..views.mathml import Math, brackets, call, frac, num, power, root, row, var, word
from .formula import Formula, Writer, plainly


class NormalDensity(Formula):
    """1 / sqrt(2 pi variance) * exp(-(x - mean)^2 / (2 variance)).

    It works with the standard deviation, because the variance might not fit in a float.

    >>> np.exp(NormalDensity(np.array([2.0, 3.0]), mean=2, deviation=1).log).round(4)
    array([0.3989, 0.242 ])
    """

    is_density = True
    learned: ClassVar = {"mean": "the mean"}

    x: Floats
    mean: Floats | float
    deviation: Floats | float
    remainder: Floats | float = 0.0  # what rounding took from the mean
    epsilon: Floats | float = 0.0  # how much of the variance was added by smoothing

    @property
    def variance(self) -> Floats:
        return squared(np.asarray(self.deviation))

    @property
    def log_height(self) -> Floats:
        """The log of the factor in front, which is the curve's height at its mean."""
        return np.asarray(-np.log(np.sqrt(2 * np.pi) * self.deviation))

    @property
    def exponent(self) -> Floats:
        with np.errstate(over="ignore"):
            z = (self.x - self.mean - self.remainder) / self.deviation
        return np.asarray(-0.5 * np.minimum(np.abs(z), 1e150) ** 2)  # The limit keeps the square finite.

    @cached_property
    def log(self) -> Floats:
        return self.log_height + self.exponent

    @staticmethod
    def typeset(parts: Mapping[str, Math]) -> Math:
        """The part "variance" stands twice, unless "front" or "width" gives one place something else."""
        front, width = parts.get("front", parts["variance"]), parts.get("width")
        square = power(brackets(parts["x"], "−", parts["mean"]), num(2))
        bell = call("exp", "−", frac(square, width or row(num(2), "×", parts["variance"])))
        return row(frac(num(1), root(row(num(2), var("π"), "×", front))), "×", bell)

    def parts(self, c: int, i: int, write: Writer) -> dict[str, Math]:
        x, mean, variance = (self.at(name, c, i) for name in ("x", "mean", "variance"))
        as_square = power(brackets(num(self.at("deviation", c, i))), num(2))
        return {
            "x": num(number(x, 10)),
            "mean": brackets(write("mean", mean)) if mean < 0 else write("mean", mean),
            "variance": num(variance) if 1e-300 < variance < 1e300 else as_square,
        }

    def filled_in(self, c: int, i: int, write: Writer = plainly) -> Math:
        return self.typeset(self.parts(c, i, write))

    def earlier_steps(self, c: int, i: int) -> list[Math]:
        variance, epsilon = self.at("variance", c, i), self.at("epsilon", c, i)
        if not 0 < epsilon < 1e300 or not variance < 1e300:
            return []
        measured = variance - epsilon if variance > epsilon * (1 + 1e-14) else 0
        in_words = power(var("σ"), num(2)), "=", word("variance"), "+", word("smoothing")
        return [row(*in_words, "=", num(measured), "+", num(epsilon), "=", num(variance))]
