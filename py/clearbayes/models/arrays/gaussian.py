"""The estimator for measurements."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...sparse import Floats, Ints, SparseCounts
from ..checks import check_amount, check_flag, check_prior
from ..fast.blocks import by_dense_blocks
from ..fast.products import Matrix
from ..gaussian import Gaussian
from ..moments import Moments
from .base import ArrayEstimator
from .inputs import as_numbers, check_finite, without_duplicates


class GaussianNaiveBayes(ArrayEstimator[Moments, Gaussian]):
    """A bell curve for each class in each column.

    >>> model = GaussianNaiveBayes().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.predict_proba([[3.5]]).round(4)
    array([[0.1192, 0.8808]])

    Each variance gains var_smoothing * min(largest column variance, 1e6 * this column's variance).
    `shared_epsilon=True` drops the cap, as scikit-learn does.
    """

    def __init__(
        self, *, priors: Any = None, var_smoothing: float = 1e-9, shared_epsilon: bool = False
    ) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.shared_epsilon = shared_epsilon

    @property
    def class_prior_(self) -> Floats:
        return self._prior()

    @property
    def theta_(self) -> Floats:
        """The means, of shape (classes, features)."""
        return self._model.mean

    @property
    def var_(self) -> Floats:
        """The variances after smoothing, of shape (classes, features)."""
        return self._model.variance

    @property
    def epsilon_(self) -> float:
        """var_smoothing * the largest column variance: the most that any variance gains."""
        return float(self._model.epsilon.max())

    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        prior = None if self.priors is None else check_prior(self.priors, classes).copy()
        if prior is not None and abs(prior.sum() - 1) > 1e-5:
            raise InputError(f"The sum of the priors should be 1, not {prior.sum():g}.")
        return {
            "prior": prior,
            "var_smoothing": check_amount("var_smoothing", self.var_smoothing),
            "shared_epsilon": check_flag("shared_epsilon", self.shared_epsilon),
        }

    def _read(self, X: Matrix, settings: dict[str, Any], first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else as_numbers(X, first_row)
        check_finite(X, first_row)
        return X

    def _count(
        self,
        X: Matrix,
        y: Ints,
        weight: Floats | None,
        classes: int,
        settings: dict[str, Any],
        earlier: Moments | None,
    ) -> Moments:
        X = self._read(X, settings, 0)
        if earlier is not None and len(y) == 1:
            return earlier.adding(Moments.of(X, y * 0, weight, 1), to=slice(y[0], y[0] + 1))
        moments = Moments.of(X, y, weight, classes)
        return moments if earlier is None else earlier + moments

    def _smooth(self) -> Gaussian:
        settings = self._settings
        return Gaussian(
            self._statistics, settings["var_smoothing"], shared_epsilon=settings["shared_epsilon"]
        )

    def _log_likelihood(self, X: Matrix) -> Floats:
        if isinstance(X, SparseCounts):
            return by_dense_blocks(X, self._model.log_likelihood, len(self.classes_))
        return self._model.log_likelihood(X)

    def _evidence(self, X: Matrix) -> Floats:
        if isinstance(X, SparseCounts):
            return by_dense_blocks(X, self._evidence, len(self.classes_))
        return self._model.evidence(X, self._kept("possible", self._possible))

    def _possible(self) -> NDArray[np.bool_] | None:
        possible = self._prior() > 0
        return None if possible.all() else possible
