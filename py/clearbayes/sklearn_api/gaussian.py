"""The estimator for measurements."""

from dataclasses import dataclass
from typing import Any, cast

from ..classifier.checks import check_amount, check_flag, check_prior
from ..classifier.prior import Prior
from ..errors import InputError
from ..fast.moments import add_one_row, measure
from ..models.gaussian import BellCurves, Gaussian
from ..sparse import Floats, Ints, Matrix, SparseCounts, Weights
from ..statistics.arithmetic import squared
from ..statistics.moments import Moments
from .base import ArrayEstimator, Inputs, ModelSpec
from .inputs import as_numbers, check_finite, without_duplicates


@dataclass(kw_only=True, eq=False, repr=False)
class GaussianNaiveBayes(ArrayEstimator[Moments]):
    """A bell curve for each class in each column.

    >>> model = GaussianNaiveBayes().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.predict_proba([[3.5]]).round(4)
    array([[0.1192, 0.8808]])

    Each variance gains var_smoothing * min(largest column variance, 1e6 * this column's variance).
    `shared_epsilon=True` drops the cap, as scikit-learn does.
    """

    priors: Any = None
    var_smoothing: float = 1e-9
    shared_epsilon: bool = False

    @property
    def class_prior_(self) -> Floats:
        prior = self.fitted_.prior_probability
        return prior.count[:, 0] / (prior.total or 1)

    @property
    def theta_(self) -> Floats:
        """The means, of shape (classes, features)."""
        return self._curves.mean

    @property
    def var_(self) -> Floats:
        """The variances after smoothing, of shape (classes, features)."""
        return squared(self._curves.deviation)

    @property
    def epsilon_(self) -> float:
        """var_smoothing * the largest column variance: the most that any variance gains."""
        return float(self._curves.epsilon.max())

    @property
    def _curves(self) -> BellCurves:
        return cast(Gaussian, self.fitted_.groups[0].model).curves

    def _model_spec(self, inputs: Inputs) -> ModelSpec:
        given = None if self.priors is None else check_prior(self.priors, inputs.classes).copy()
        if given is not None and abs(given.sum() - 1) > 1e-5:
            raise InputError(f"The sum of the priors should be 1, not {given.sum():g}.")
        settings = {
            "var_smoothing": check_amount("var_smoothing", self.var_smoothing),
            "shared_epsilon": check_flag("shared_epsilon", self.shared_epsilon),
        }
        return ModelSpec(Gaussian, settings, Prior(given, needs_rows=False, normalised=given is None))

    def _read(self, X: Matrix, spec: ModelSpec, first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else as_numbers(X, first_row)
        check_finite(X, first_row)
        return X

    def _count(
        self, X: Matrix, y: Ints, weight: Weights, classes: int, spec: ModelSpec, earlier: Moments | None
    ) -> Moments:
        X = self._read(X, spec, 0)
        if earlier is not None and len(y) == 1:
            return add_one_row(earlier, X, y, weight)
        moments = measure(X, y, weight, (classes, X.shape[1]))
        return moments if earlier is None else earlier + moments
