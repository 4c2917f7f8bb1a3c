"""Sums of Gaussian log densities: by matrix products where those are accurate, else term by term."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..formulas.normal import NormalDensity
from ..models.gaussian import BellCurves, Gaussian
from ..sparse import Floats, Ints, Mask, Matrix, SparseCounts
from .blocks import blocks, positions_by_key
from .products import by_class, largest
from .scorer import Scorer


class GaussianScorer(Scorer[Gaussian]):
    def log_likelihood(self, rows: Matrix) -> Floats:
        if isinstance(rows, SparseCounts):
            return self._by_dense_blocks(rows, self.log_likelihood)
        result, doubtful = self._all_columns.log_likelihood(rows)
        if len(doubtful):
            result[doubtful] = super().log_likelihood(rows[doubtful].astype(float))
        return result

    def relative_log_likelihood(self, rows: Matrix, possible: Mask | None = None) -> Floats:
        if isinstance(rows, SparseCounts):
            return self._by_dense_blocks(rows, lambda block: self.relative_log_likelihood(block, possible))
        return self._informative_columns.relative_log_likelihood(rows, possible)

    def by_column(self, rows: Floats) -> Floats:
        curves, informative = self._informative_columns.curves, self.model.informative
        log = NormalDensity(rows[:, None, :], curves.mean, curves.deviation, curves.remainder).log
        return np.where(np.isnan(log) | ~informative, 0.0, log)

    @cached_property
    def _all_columns(self) -> "Quadratic":
        return Quadratic(self.model.curves, self.model.curves.has_density)

    @cached_property
    def _informative_columns(self) -> "Quadratic":
        return Quadratic(self.model.curves, self.model.informative)

    def _by_dense_blocks(self, rows: SparseCounts, score: Callable[[Floats], Floats]) -> Floats:
        """A zero is a measurement like any other, so sparse rows are written out, a few at a time."""
        result = np.empty((rows.shape[0], len(self.model.curves.mean)))
        for block in blocks(rows.shape[0], rows.width, least=4):
            result[block] = score(rows.between(block.start, block.stop).dense())
        return result


@np.errstate(over="ignore", invalid="ignore")
def contrast(curves: BellCurves, X: Floats, c: int) -> Floats:
    """Each class's log likelihood less class c's, of shape (rows, classes).

    It uses z^2 - z_c^2 = (z - z_c)(z + z_c), and finds z - z_c from the gaps between the curves. So what two
    classes share cancels exactly, however far away the query is.
    """
    along, wider = curves.gaps_from(c)
    widening = (wider / curves.deviation).clip(-1e150, 1e150)
    moved = (along / curves.deviation).clip(-1e150, 1e150)
    log_ratio = (np.log(curves.deviation) - np.log(curves.deviation[c])) * (wider != 0)
    result = np.empty((len(X), len(curves.mean)))
    for rows in blocks(len(X), 2 * curves.mean.size):
        known = X[rows] == X[rows]
        z = ((X[rows] - curves.mean[c] - curves.remainder[c]) / curves.deviation[c]).clip(-1e300, 1e300)
        z = np.where(known, z, 0.0)[:, None, :]
        closer = z * widening
        closer += moved
        if not known.all():
            closer *= known[:, None, :]
        both = 2 * z - closer
        gain = np.einsum("rcj,rcj->rc", closer, both)
        if not np.isfinite(gain).all():
            # The gain is too large for a float, so only its sign matters.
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
    def __init__(self, curves: BellCurves, used: Mask) -> None:
        # A column that is not used gets one curve for all classes, and coefficients of 0.
        self.curves = curves = curves._replace(
            mean=curves.mean * used,
            remainder=curves.remainder * used,
            deviation=np.where(used, curves.deviation, 1.0),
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
            self.fixed_size[:] = np.inf  # The variances do not fit in floats, so every row is in doubt.
        # A plain sum over many columns rounds in proportion to their number too.
        self.limit = 2000.0 + 2 * int(used.sum())
        self.room = float(self.limit - self.fixed_size.max())  # for the part of the size that a row adds

    def _expand(self, X: Floats) -> tuple[Floats, Floats | None]:
        """Scores of shape (classes, rows), and the size of their terms unless all are small."""
        u = np.subtract(X, self.centre, order="K" if X.shape[1] > 16 else "F")
        scores = by_class(self.linear, u)
        squares = by_class(self.square, np.square(u, out=u))
        most = largest(squares)
        if most != most and (gaps := np.isnan(X)).any():
            scores, size = self._expand(np.where(gaps, self.centre, X))
            return scores + self.fixed @ gaps.T, size
        scores -= squares
        scores -= self.fixed_sum
        return scores, None if most <= self.room else squares + self.fixed_size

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
    def relative_log_likelihood(self, X: Floats, possible: Mask | None) -> Floats:
        """The sums, less any constant for each row, of shape (rows, classes)."""
        if len(X) == 1:
            return self._relative(X, possible).T
        result = np.empty((len(self.fixed), len(X)))
        for rows in blocks(len(X), max(self.fixed.shape), least=8 + len(self.fixed)):
            result[:, rows] = self._relative(X[rows], possible)
        return result.T

    def _relative(self, X: Floats, possible: Mask | None) -> Floats:
        scores, size = self._expand(X)
        if size is not None:
            large = np.flatnonzero(~(size.max(axis=0) <= self.limit))
            own_scores, own_size = scores.take(large, axis=1), size.take(large, axis=1)
            scores[:, large] = self._corrected(X, large, own_scores, own_size, possible)
        return scores

    def _corrected(
        self, X: Floats, rows: Ints, scores: Floats, size: Floats, possible: Mask | None
    ) -> Floats:
        """The scores of some rows whose terms are large, computed again where the error could matter."""
        # What matters is each class's distance from the best: one that is far behind may be less exact.
        penalty = np.zeros(len(scores)) if possible is None else np.where(possible, 0.0, -np.inf)
        best = (scores if possible is None else np.nan_to_num(scores) + penalty[:, None]).argmax(axis=0)
        at_best = best, np.arange(len(rows))
        scores -= scores[at_best]
        size += size[at_best]
        size[at_best] = 0
        trusted = (size / (1 + np.abs(scores)) <= 2 * self.limit).all(axis=0)
        pending = np.flatnonzero(~(trusted & np.isfinite(scores.sum(axis=0))))
        # A contrast is most exact near its own class. So we repeat from the best class until that is stable.
        for _ in range(len(scores)):
            if not len(pending):
                break
            for c, alike in positions_by_key(best[pending]):
                scores[:, pending[alike]] = contrast(self.curves, X[rows[pending[alike]]], c).T
            ahead = scores[:, pending] + penalty[:, None]
            best[pending] = ahead.argmax(axis=0)
            pending = pending[ahead.max(axis=0) > 100]
        return scores
