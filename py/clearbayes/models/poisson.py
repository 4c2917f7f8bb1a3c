"""The Poisson model: a number column counts events, which each class has at its own rate."""

from math import lgamma

import numpy as np

from ..sparse import Floats
from .fast.measure import share
from .likelihood import Likelihood
from .moments import Moments


class Poisson(Likelihood):
    """P(x | c) = rate^x exp(-rate) / x!, where rate = (sum of x + alpha * column mean) / (n_c + alpha).

    Alpha adds that many average rows to each class, so a class that saw only zeros can still see a one.
    """

    def __init__(self, moments: Moments, alpha: float) -> None:
        self.alpha = alpha
        self.rows = moments.weight[:, 0]
        self.column_mean = float(moments.overall().mean[0])
        own, added = (share(rows, self.rows + alpha) for rows in (self.rows, np.full_like(self.rows, alpha)))
        self.rate = np.where(
            self.rows > 0, own * moments.mean[:, 0] + added * self.column_mean, self.column_mean
        )
        self.highest = float(self.rate.max())
        self.informative = bool(np.ptp(self.rate) > 1e-14 * self.highest)

    def evidence(self, X: Floats) -> Floats:
        """x log(rate) - rate, less the same for the highest rate. X has shape (rows,)."""
        if not self.informative:
            return np.zeros((len(X), len(self.rate)))
        x = X[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            log = np.where(x > 0, x * np.log(self.rate / self.highest), 0) + (self.highest - self.rate)
        return np.where(np.isnan(x), 0.0, log)

    def log_likelihood(self, X: Floats) -> Floats:
        if not self.informative:
            return self.evidence(X)
        log_factorial = np.array([lgamma(x + 1) for x in X.tolist()])
        shared = X * np.log(self.highest) - self.highest - log_factorial
        result: Floats = self.evidence(X) + np.nan_to_num(shared)[:, None]
        return result
