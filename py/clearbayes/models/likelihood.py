"""What every event model offers, and the smoothed ratio that the counting ones share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..sparse import Floats, Ints


class Likelihood(ABC):
    """P(x | class), made from a model's statistics and its smoothing."""

    @abstractmethod
    def log_likelihood(self, X: Any) -> Floats:
        """log P(x | c), of shape (rows, classes). A missing feature's factor is left out."""

    def evidence(self, X: Any) -> Floats:
        """The same, less any amount that a row gives to all classes alike.

        The posterior is made from this, because a huge shared term would swallow the small ones that matter.
        """
        return self.log_likelihood(X)


@dataclass(frozen=True)
class Ratio:
    """Probabilities by additive smoothing: (count + alpha) / (total + alpha * outcomes).

    `count` has shape (classes, features). `total` has that shape or (classes, 1).

    >>> heads_and_tails = Ratio(np.array([[3.0, 0.0]]), np.array([[3.0]]), alpha=1, outcomes=2)
    >>> np.exp(heads_and_tails.log).round(2)
    array([[0.8, 0.2]])
    """

    count: Floats
    total: Floats
    alpha: float
    outcomes: int

    @cached_property
    def log(self) -> Floats:
        numerator = self.count + self.alpha
        denominator = self.total + self.alpha * self.outcomes
        if not denominator.all():
            # With nothing counted, every alpha above 0 gives 1 / outcomes, so alpha = 0 does too.
            numerator = np.where(denominator == 0, 1, numerator)
            denominator = np.where(denominator == 0, max(self.outcomes, 1), denominator)
        with np.errstate(divide="ignore"):
            log: Floats = np.log(numerator) - np.log(denominator)
        return log

    def take(self, features: Ints) -> Ratio:
        """The ratios of the given features alone."""
        total = self.total if self.total.shape[1] == 1 else self.total[:, features]
        return Ratio(self.count[:, features], total, self.alpha, self.outcomes)


def without_shared_zeros(log: Floats) -> Floats:
    """Leave out each feature, a column of `log`, that is impossible in every class: it tells none apart."""
    never_seen = np.isneginf(log).all(axis=0)
    return np.where(never_seen, 0.0, log) if never_seen.any() else log
