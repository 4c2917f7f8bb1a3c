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
    alpha: Any  # one number, or one for each feature
    outcomes: int

    @cached_property
    def log(self) -> Floats:
        numerator = self.count + self.alpha
        denominator = self.total + self.alpha * self.outcomes
        if not denominator.all():
            # With nothing counted, every alpha above 0 gives 1 / outcomes, so alpha = 0 does too.
            numerator = np.where(denominator == 0, 1, numerator)
            denominator = np.where(denominator == 0, max(self.outcomes, 1), denominator)
        probability: Floats = numerator / denominator
        if probability.min(initial=1) > 1e-300:
            return np.log(probability, out=probability)
        # A probability too small for a float still has a logarithm, and that of 0 is -inf.
        with np.errstate(divide="ignore"):
            return np.where(
                probability > 1e-300, np.log(probability), np.log(numerator) - np.log(denominator)
            )

    @cached_property
    def telling_log(self) -> Floats:
        """`log`, with 0 for each feature that is impossible in every class counted: it tells none apart."""
        if self.log.min(initial=0) > -np.inf:
            return self.log
        never_seen = (self.count + self.alpha == 0).all(axis=0)
        return np.where(never_seen, 0.0, self.log)

    def take(self, features: Ints) -> Ratio:
        """The ratios of the given features alone."""
        total = self.total if self.total.shape[1] == 1 else self.total[:, features]
        alpha = self.alpha[features] if np.ndim(self.alpha) else self.alpha
        return Ratio(self.count[:, features], total, alpha, self.outcomes)


def without_shared_zeros(log: Floats) -> Floats:
    """Leave out each feature, a column of `log`, that is impossible in every class: it tells none apart."""
    never_seen = log.max(axis=0) == -np.inf
    return np.where(never_seen, 0.0, log) if never_seen.any() else log
