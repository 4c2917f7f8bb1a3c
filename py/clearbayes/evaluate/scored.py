"""Each class's score for many rows, and the predictions and probabilities that follow at any temperature."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.table_model import TableModel
from ..fast.blocks import blocks
from ..models.posterior import favours_no_class, relative_scores
from ..sparse import Floats, Ints, Mask

WORST_LOSS = float(-np.log(np.finfo(float).eps))  # As in scikit-learn, a probability of 0 costs 36.04.
STEP_SCORES, STEP_ROWS = 1 << 20, 20_000  # the most that are scored between two reports of progress


class Scored(NamedTuple):
    scores: Floats  # (rows, classes). A row's best is 0, unless every class is impossible and so is -inf.
    neutral: Mask  # The evidence favours no class, so the row keeps the prior at any temperature.

    @classmethod
    def of(cls, log_prior: Floats, evidence: Floats) -> Scored:
        # With each class contiguous, NumPy finds the best of a few classes many times faster.
        evidence = np.asfortranarray(evidence)
        return cls(relative(evidence + log_prior), favours_no_class(log_prior, evidence))

    def predicted(self) -> Ints:
        """Each row's likeliest class, the first in a tie, or -1 if every class is impossible."""
        best = np.concatenate([self.scores[rows].argmax(axis=1) for rows in self._blocks()])
        return np.where(self.scores[np.arange(len(best)), best] == 0, best, -1)

    def log_probability(self, classes: Ints, temperature: Floats | float) -> Floats:
        """log P(c | x) of one given class for each row: s_c / T - log sum exp(s / T)."""
        scale = np.where(self.neutral, 1.0, 1 / temperature)
        with np.errstate(over="ignore"):
            log: Floats = self.scores[np.arange(len(scale)), classes] * scale
            for rows in self._blocks():
                # Exponentials that underflow are slow, and far too small to change a sum that is at least 1.
                odds = np.maximum(self.scores[rows] * scale[rows, None], -100.0)
                log[rows] -= np.log(np.maximum(np.exp(odds, out=odds).sum(axis=1), 1))
        return log

    def losses(self, y: Ints, temperature: Floats | float) -> Floats:
        """Each row's log loss."""
        return np.minimum(0 - self.log_probability(y, temperature), WORST_LOSS)

    def _blocks(self) -> Iterator[slice]:
        return blocks(max(len(self.scores), 1), self.scores.shape[1])


def relative(scores: Floats) -> Floats:
    """`relative_scores`, but a row in which every class is impossible stays so."""
    impossible = np.isneginf(scores.max(axis=1))
    if not impossible.any():
        return relative_scores(scores)
    result = scores.copy(order="K")
    result[~impossible] = relative_scores(scores[~impossible])
    return result


def steps(data: Encoded, classes: int) -> Iterator[tuple[Ints, Encoded]]:
    """The rows in blocks that are quick to score and need little memory."""
    size = max(1, min(STEP_ROWS, STEP_SCORES // classes))
    for start in range(0, data.size, size):
        rows = np.arange(start, min(start + size, data.size))
        yield rows, data if len(rows) == data.size else data.take(rows)


def score(fitted: TableModel, data: Encoded) -> Scored:
    return Scored.of(fitted.log_prior, fitted.relative_log_likelihood(data))
