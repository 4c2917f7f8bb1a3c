"""The working as exact fractions, wherever its numbers are ratios of hand-sized counts."""

from fractions import Fraction
from math import isclose, prod
from typing import NamedTuple

from ..classifier.explanation import Explanation
from ..classifier.terms import Factors
from ..models.likelihood import Ratio

MOST_FACTORS = 200  # beyond this many, counting repeats, no one would read the exact product


class Filled(NamedTuple):
    """The numbers in one smoothed ratio."""

    hits: float
    total: float
    alpha: float
    outcomes: int


def filled(ratio: Ratio, c: int, i: int) -> Filled:
    total = ratio.total[c, i if ratio.total.shape[1] > 1 else 0]
    return Filled(float(ratio.count[c, i]), float(total), float(ratio.alpha), ratio.outcomes)


def simple(value: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one.

    >>> simple(0.01), simple(1 / 3), simple(2**0.5)
    (Fraction(1, 100), Fraction(1, 3), None)
    """
    if value.is_integer():
        return Fraction(int(value))
    fraction = Fraction(value).limit_denominator(1_000_000)
    return fraction if isclose(fraction, value, rel_tol=1e-15) else None


def exact_ratio(numbers: Filled) -> Fraction | None:
    hits, total, alpha = map(simple, numbers[:3])
    if hits is None or total is None or alpha is None:
        return None
    denominator = total + alpha * numbers.outcomes
    return (hits + alpha) / denominator if denominator else Fraction(1, max(numbers.outcomes, 1))


def exact_factor(group: Factors, i: int, c: int) -> Fraction | None:
    """What factor i multiplies class c's score by each time that it occurs; None for a density."""
    if group.log[c, i] == -float("inf"):
        return Fraction(0)
    if not isinstance(group.source, Ratio) or (ratio := exact_ratio(filled(group.source, c, i))) is None:
        return None
    if ratio == 0:  # a zero that does not rule the class out is one that the model left out
        return Fraction(1)
    return 1 / ratio if group.role == "complement" else ratio


def exact_joint(explanation: Explanation, c: int) -> Fraction | None:
    """P(c) P(x | c), or None if a factor is not a fraction or there are too many."""
    if sum(group.power.sum() for group in explanation.factors) > MOST_FACTORS:
        return None
    factors = []
    for group in explanation.factors:
        for i, power in enumerate(group.power.tolist()):
            factor = exact_factor(group, i, c)
            if factor is None or not power.is_integer():
                return None
            factors.append(factor ** int(power))
    return prod(factors, start=Fraction(1))
