"""Arithmetic in which a plain expression would divide by zero, overflow, or mistake rounding for a count."""

import numpy as np

from ..sparse import Floats

LARGEST = 1e290  # No value may be larger. This leaves room to add values and to multiply them by logarithms.


def divide_or_zero(amount: Floats, weight: Floats) -> Floats:
    """amount / weight, and 0 where there is no weight."""
    result: Floats = np.divide(amount, weight, out=np.zeros(amount.shape), where=weight > 0)
    return result


def weighted_mean(values: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The sum of shares * values down each column, and the tiny remainder that a float cannot hold."""
    mean = (shares * values).sum(axis=0)
    mean += (shares * (values - mean)).sum(axis=0)  # This second pass makes the mean of equal values exact.
    return mean, (shares * (values - mean)).sum(axis=0)


def root_mean_square(values: Floats, shares: Floats) -> Floats:
    """sqrt(sum of shares * values^2) down each column, in units in which no square overflows or vanishes."""
    terms = np.sqrt(shares) * values
    unit = np.abs(terms).max(axis=0)
    result: Floats = unit * np.sqrt((divide_or_zero(terms, unit) ** 2).sum(axis=0))
    return result


def squared(deviation: Floats) -> Floats:
    """A variance to show. Nothing is computed from it, so it may overflow."""
    with np.errstate(over="ignore"):
        return np.square(deviation)


def remainder(whole: Floats, part: Floats) -> Floats:
    """whole - part, for two sums of weights: exactly 0 where they differ only by rounding."""
    rest = whole - part
    # Whole numbers up to 2^53 add exactly, so among them a difference of 1 is real.
    rest *= rest > np.where(whole < 2.0**53, np.minimum(1e-13 * whole, 0.5), 1e-13 * whole)
    rest += 0.0  # This turns -0.0 into 0.0.
    return rest


def sum_of_the_others(rows: Floats) -> Floats:
    """For each row, the sum of all the others. Subtracting a huge row from the total would lose the rest."""
    others = np.zeros_like(rows)
    for i in range(1, len(rows)):
        others[i] = others[i - 1] + rows[i - 1]
    after = np.zeros(rows.shape[1:])
    for i in range(len(rows) - 1, 0, -1):
        after += rows[i]
        others[i - 1] += after
    return others
