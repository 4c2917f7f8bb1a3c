"""From each class's score, log P(c) + log P(x | c), to the posterior."""

import numpy as np

from ..sparse import Floats, Ints
from .fast.rowwise import best_scores, exp, first_zeros, in_blocks, long_row_winners, rounding, row_sums


def relative_scores(scores: Floats) -> Floats:
    """Each row's scores less its best. Scores that equal the best up to rounding become exactly 0: a tie."""
    best = best_scores(scores)
    relative: Floats = scores - best
    relative *= relative < -rounding(best)
    return relative


@in_blocks
def posterior(scores: Floats) -> Floats:
    """P(c | x) = exp(score_c) / sum of exp(score), of shape (rows, classes).

    >>> posterior(np.log([[0.03, 0.01]])).round(2)
    array([[0.75, 0.25]])
    """
    odds = exp(relative_scores(scores))
    odds /= row_sums(odds)
    return odds


@in_blocks
def log_posterior(scores: Floats) -> Floats:
    """log P(c | x), by log-sum-exp: exact even where the probability itself would underflow."""
    relative = relative_scores(scores)
    relative -= np.log(row_sums(exp(relative)))
    return relative


def likeliest(scores: Floats) -> Ints:
    """The position of each row's best class; in a tie, the first."""
    winners = long_row_winners(scores)
    return _first_of_the_best(scores) if winners is None else winners


@in_blocks
def _first_of_the_best(scores: Floats) -> Ints:
    return first_zeros(relative_scores(scores))
