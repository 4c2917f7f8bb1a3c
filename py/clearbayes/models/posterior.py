"""From each class's score, log P(c) + log P(x | c), to the posterior."""

import numpy as np

from ..sparse import Floats


def relative_scores(scores: Floats) -> Floats:
    """Each row's scores less its best. Scores that equal the best up to rounding become exactly 0: a tie."""
    best = scores.max(axis=1, keepdims=True)
    if np.isneginf(best).any():
        raise ValueError(
            f"Every class is impossible for row {int(np.isneginf(best).argmax()) + 1}: each has a factor of 0, "
            "so the posterior would be 0 / 0. Use an alpha above 0."
        )
    relative = scores - best
    relative[relative >= -(1e-12 + 1e-13 * np.abs(best))] = 0
    return relative


def posterior(scores: Floats) -> Floats:
    """P(c | x) = exp(score_c) / sum of exp(score), of shape (rows, classes).

    >>> posterior(np.log([[0.03, 0.01]])).round(2)
    array([[0.75, 0.25]])
    """
    odds = np.exp(relative_scores(scores))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def log_posterior(scores: Floats) -> Floats:
    """log P(c | x), by log-sum-exp: exact even where the probability itself would underflow."""
    relative = relative_scores(scores)
    relative -= np.log(np.exp(relative).sum(axis=1, keepdims=True))
    return relative
