"""From each class's score, log P(c) + log P(x | c), to the posterior. Arrays have shape (rows, classes)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..errors import InputError
from ..sparse import Floats, Mask


def posterior(scores: Floats) -> Floats:
    """P(c | x) = exp(score_c) / the sum of exp(score) over the classes.

    >>> posterior(np.log([[0.03, 0.01]])).round(2)
    array([[0.75, 0.25]])
    """
    odds: Floats = np.exp(relative_scores(scores))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def log_posterior(scores: Floats) -> Floats:
    """log P(c | x), which is exact even where the probability itself would underflow."""
    relative = relative_scores(scores)
    return np.asarray(relative - np.log(np.exp(relative).sum(axis=1, keepdims=True)))


def relative_scores(scores: Floats) -> Floats:
    """Subtract each row's best score, so that exp cannot underflow. Tied scores all become exactly 0."""
    best = scores.max(axis=1, keepdims=True)
    if best.min(initial=0) == -np.inf:
        raise InputError(
            f"Every class is impossible for row {best.argmin() + 1}: each has a factor of 0, "
            "so the posterior would be 0 / 0. Use an alpha above 0."
        )
    relative: Floats = scores - best
    relative *= relative < -tie_tolerance(best)
    return relative


def tie_tolerance(log: Any) -> Any:
    """Two logs of this size that are closer than this differ only by rounding. Neither is evidence."""
    return 1e-12 + 1e-14 * abs(log)


def add_evidence(total: Floats, log_likelihoods: Iterable[Floats], possible: Mask | None = None) -> Floats:
    """The naive step: the columns are taken to be independent, so their log likelihoods add.

    Each is added to `total`, less its row's best, so that one column's huge terms cannot swallow another's
    small ones. That leaves the posterior as it is. `possible` marks the classes with a prior above 0.
    """
    for log in map(np.asfortranarray, log_likelihoods):  # NumPy finds a row's best faster in this layout.
        total += log - _finite_best(log if possible is None else log[:, possible])
    return total


def favours_no_class(log_prior: Floats, evidence: Floats) -> Mask:
    """For each row: is its log likelihood the same in all the possible classes?"""
    possible = evidence if np.isfinite(log_prior).all() else evidence[:, np.isfinite(log_prior)]
    best = _finite_best(possible)[:, 0]
    return np.asarray(best - possible.min(axis=1) <= tie_tolerance(best))


def tempered(log_prior: Floats, evidence: Floats, temperature: float) -> Floats:
    """(log prior + log likelihood) / temperature. A row that favours no class keeps the prior."""
    scores = evidence + log_prior
    if temperature != 1:
        scores /= np.where(favours_no_class(log_prior, evidence), 1.0, temperature)[:, None]
    return scores


def _finite_best(scores: Floats) -> Floats:
    best: Floats = scores.max(axis=1, keepdims=True)
    best[np.isinf(best)] = 0
    return best
