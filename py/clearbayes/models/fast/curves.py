"""Sums of Gaussian log densities: by matrix products where those are accurate, else term by term."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...sparse import Floats, Ints
from .blocks import blocks, groups
from .products import by_class

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Curves:
    """A bell curve for each class in each column: arrays of shape (classes, columns)."""

    mean: Floats
    remainder: Floats  # of the mean, after rounding
    deviation: Floats

    @np.errstate(over="ignore")
    def standardised(self, X: Floats) -> Floats:
        """z = (x - mean) / deviation, of shape (rows, classes, columns), held to ±1e150."""
        z: Floats = (X[:, None, :] - self.mean - self.remainder) / self.deviation
        return z.clip(-1e150, 1e150)

    def gaps_from(self, mean: Floats, remainder: Floats, deviation: Floats) -> tuple[Floats, Floats]:
        """How far each mean and deviation lies above another curve's: exactly 0 if only by rounding."""
        rounding = 1e-13 * deviation + np.minimum(4e-16 * np.abs(mean), 1e-10 * deviation)
        along, wider = (self.mean - mean) + (self.remainder - remainder), self.deviation - deviation
        return along * (np.abs(along) > rounding), wider * (np.abs(wider) > rounding)

    def differ(self, among: Mask) -> Mask:
        """For each column: do the marked classes have more than one curve?"""
        first = among.argmax(axis=0), np.arange(among.shape[1])
        along, wider = self.gaps_from(self.mean[first], self.remainder[first], self.deviation[first])
        return np.asarray((among & ((along != 0) | (wider != 0))).any(axis=0))

    @np.errstate(over="ignore", invalid="ignore")
    def contrast(self, X: Floats, c: int) -> Floats:
        """Each class's log likelihood less class c's, of shape (rows, classes).

        It uses z^2 - z_c^2 = (z - z_c)(z + z_c), with z - z_c found from the gaps between the curves, so what
        two classes share cancels exactly however far away the query is.
        """
        along, wider = self.gaps_from(self.mean[c], self.remainder[c], self.deviation[c])
        widening = (wider / self.deviation).clip(-1e150, 1e150)
        moved = (along / self.deviation).clip(-1e150, 1e150)
        log_ratio = (np.log(self.deviation) - np.log(self.deviation[c])) * (wider != 0)
        result = np.empty((len(X), len(self.mean)))
        for rows in blocks(len(X), 2 * self.mean.size):
            known = X[rows] == X[rows]
            z = ((X[rows] - self.mean[c] - self.remainder[c]) / self.deviation[c]).clip(-1e300, 1e300)
            z = np.where(known, z, 0.0)[:, None, :]
            closer = z * widening
            closer += moved
            if not known.all():
                closer *= known[:, None, :]
            both = 2 * z - closer
            gain = np.einsum("rcj,rcj->rc", closer, both)
            if not np.isfinite(gain).all():
                # Too large for a float, so only the sign matters.
                small = (np.nan_to_num(factor) * 1e-160 for factor in (closer, both))
                gain = np.where(np.isfinite(gain), gain, np.sign(np.einsum("rcj,rcj->rc", *small)) * 1e300)
            result[rows] = 0.5 * gain.clip(-1e300, 1e300) - known @ log_ratio.T
        return result


class Quadratic:
    """The sum of log densities over some columns, expanded into matrix products.

    With u = x - centre and m = mean - centre, -(u - m)^2 / 2v = -u^2 / 2v + u m / v - m^2 / 2v. The terms may
    cancel, leaving an error of about 1e-16 times their size, which is the sum of (u^2 + m^2) / 2v. A row is
    scored again, term by term, if that could reach 1e-12 of what the answer depends on.
    """

    @np.errstate(all="ignore")
    def __init__(self, curves: Curves, used: Mask) -> None:
        # A column that is not used gets one curve for all classes, and coefficients of 0.
        self.curves = curves = Curves(
            curves.mean * used, curves.remainder * used, np.where(used, curves.deviation, 1.0)
        )
        # This centre makes the sum of m^2 / v as small as it can be.
        precision = (curves.deviation.min(axis=0) / curves.deviation) ** 2
        self.centre = (precision / precision.sum(axis=0) * curves.mean).sum(axis=0)
        m = ((curves.mean - self.centre) + curves.remainder) / curves.deviation
        self.square, self.linear = 0.5 * used / curves.deviation**2, m / curves.deviation
        self.fixed = 0.5 * (m**2 + used * np.log(2 * np.pi)) + np.log(curves.deviation)
        self.fixed_sum = self.fixed.sum(axis=1, keepdims=True)
        self.fixed_size = 0.5 * (m**2).sum(axis=1, keepdims=True)
        if not 1e-140 < curves.deviation.min(initial=1) <= curves.deviation.max(initial=1) < 1e140:
            self.fixed_size[:] = np.inf  # the variances do not fit in floats, so every row is in doubt
        # A plain sum over many columns rounds in proportion to their number too.
        self.limit = 2000.0 + 2 * int(used.sum())
        self.room = float(self.limit - self.fixed_size.max())  # for the part of the size that a row adds

    def _expand(self, X: Floats) -> tuple[Floats, Floats | None]:
        """Scores of shape (classes, rows), and the size of their terms unless all are small."""
        u = np.subtract(X, self.centre, order="K" if X.shape[1] > 16 else "F")
        scores = by_class(self.linear, u)
        squares = by_class(self.square, np.square(u, out=u))
        largest = squares.item(squares.argmax()) if squares.size < 2048 else squares.max()
        if largest != largest and (gaps := np.isnan(X)).any():
            scores, size = self._expand(np.where(gaps, self.centre, X))
            return scores + self.fixed @ gaps.T, size
        scores -= squares
        scores -= self.fixed_sum
        return scores, None if largest <= self.room else squares + self.fixed_size

    @np.errstate(all="ignore")
    def log_likelihood(self, X: Floats) -> tuple[Floats, Ints]:
        """The sums, of shape (rows, classes), and the rows for which they cannot be trusted."""
        result = np.empty((len(self.fixed), len(X)))
        doubtful = np.zeros(len(X), bool)
        for rows in blocks(len(X), max(self.fixed.shape), least=8 + len(self.fixed)):
            result[:, rows], size = self._expand(X[rows])
            if size is not None:
                doubtful[rows] = ~(size / (1 + np.abs(result[:, rows])) <= self.limit).all(axis=0)
        return result.T, np.flatnonzero(doubtful)

    @np.errstate(all="ignore")
    def evidence(self, X: Floats, possible: Mask | None) -> Floats:
        """The sums, less any constant for each row, of shape (rows, classes)."""
        if len(X) == 1:
            return self._evidence(X, possible).T
        result = np.empty((len(self.fixed), len(X)))
        for rows in blocks(len(X), max(self.fixed.shape), least=8 + len(self.fixed)):
            result[:, rows] = self._evidence(X[rows], possible)
        return result.T

    def _evidence(self, X: Floats, possible: Mask | None) -> Floats:
        scores, size = self._expand(X)
        if size is not None:
            large = np.flatnonzero(~(size.max(axis=0) <= self.limit))
            scores[:, large] = self._mended(
                X, large, scores.take(large, axis=1), size.take(large, axis=1), possible
            )
        return scores

    def _mended(self, X: Floats, rows: Ints, scores: Floats, size: Floats, possible: Mask | None) -> Floats:
        """The scores of some rows whose terms are large, made again where the error could matter."""
        # What matters is each class's distance from the best: one that is far behind may be less exact.
        penalty = np.zeros(len(scores)) if possible is None else np.where(possible, 0.0, -np.inf)
        best = (scores if possible is None else np.nan_to_num(scores) + penalty[:, None]).argmax(axis=0)
        at_best = best, np.arange(len(rows))
        scores -= scores[at_best]
        size += size[at_best]
        size[at_best] = 0
        trusted = (size / (1 + np.abs(scores)) <= 2 * self.limit).all(axis=0)
        pending = np.flatnonzero(~(trusted & np.isfinite(scores.sum(axis=0))))
        # Contrasts are exact near the class that they are taken from, so move to the best until it stays.
        for _ in range(len(scores)):
            if not len(pending):
                break
            for c, alike in groups(best[pending]):
                scores[:, pending[alike]] = self.curves.contrast(X[rows[pending[alike]]], c).T
            ahead = scores[:, pending] + penalty[:, None]
            best[pending] = ahead.argmax(axis=0)
            pending = pending[ahead.max(axis=0) > 100]
        return scores
