"""The working as exact fractions, wherever its numbers are ratios of hand-sized counts."""

from fractions import Fraction
from math import prod

from ..classifier.explanation import Explanation
from ..classifier.factors import NamedFactors

MOST_FACTORS = 200  # With more than this many, counting repeats, no one would read the exact product.


def exact_factor(group: NamedFactors, i: int, c: int) -> Fraction | None:
    """What factor i multiplies class c's score by each time that it occurs; None for a density."""
    if group.log[c, i] == -float("inf"):
        return Fraction(0)
    if (probability := group.formula.exact(c, i)) is None:
        return None
    if probability == 0:  # If a zero does not rule the class out, the model has left it out.
        return Fraction(1)
    return 1 / probability if group.kind.of_other_classes else probability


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
