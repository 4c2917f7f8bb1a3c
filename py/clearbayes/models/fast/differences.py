"""Differences of sums, in which rounding could pass for a count or hide one."""

import numpy as np

from ...sparse import Floats


def remainder(whole: Floats, part: Floats) -> Floats:
    """whole - part, for two sums of weights: exactly 0 where they differ only by rounding."""
    rest = whole - part
    # Whole numbers up to 2^53 add exactly, so among them a difference of 1 is real.
    rest *= rest > np.where(whole < 2.0**53, np.minimum(1e-13 * whole, 0.5), 1e-13 * whole)
    rest += 0.0  # makes -0.0 plain 0.0
    return rest


def sum_of_the_others(rows: Floats) -> Floats:
    """For each row, the sum of all the others. The total less the row would lose small ones beside it."""
    others = np.zeros_like(rows)
    for i in range(1, len(rows)):
        others[i] = others[i - 1] + rows[i - 1]
    after = np.zeros(rows.shape[1:])
    for i in range(len(rows) - 1, 0, -1):
        after += rows[i]
        others[i - 1] += after
    return others
