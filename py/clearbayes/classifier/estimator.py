"""What all six classifiers share: one fitted model, and every prediction from its scores."""

from _thread import allocate_lock
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..fast.posterior import likeliest, log_posterior, posterior
from ..sparse import Floats
from .checks import check_weights
from .fitted import FittedModel
from .labels import encode_labels
from .sklearn_protocol import SklearnProtocol

Fitted = TypeVar("Fitted", bound=FittedModel[Any])

_REPLACING = allocate_lock()  # An estimator cannot have a lock of its own, since it must be pickled.


class Estimator(SklearnProtocol, ABC, Generic[Fitted]):
    """All that was learned is in one immutable object, and each method reads that object only once.

    So a thread that predicts while another learns gets the answer of either the old model or the new one.
    """

    _fitted: Fitted | None = None

    @abstractmethod
    def _scores(self, fitted: Fitted, X: Any) -> Floats:
        """Log posteriors up to a constant for each row, of shape (rows, classes)."""

    @abstractmethod
    def predict_joint_log_proba(self, X: Any) -> Floats:
        """log P(c) + log P(x | c), of shape (rows, classes)."""

    @property
    def fitted_(self) -> Fitted:
        return self._fitted or self._refuse_unfitted()

    @property
    def classes_(self) -> NDArray[Any]:
        return self.fitted_.classes

    @property
    def class_count_(self) -> Floats:
        return self.fitted_.class_count

    @property
    def class_log_prior_(self) -> Floats:
        return self.fitted_.log_prior

    def predict_proba(self, X: Any) -> Floats:
        """P(c | x) for each row, in the order of `classes_`."""
        return posterior(self._scores(self.fitted_, X))

    def predict_log_proba(self, X: Any) -> Floats:
        """log P(c | x) for each row, in the order of `classes_`."""
        return log_posterior(self._scores(self.fitted_, X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest class of each row; in a tie, the first in sorted order."""
        fitted = self.fitted_
        predicted: NDArray[Any] = fitted.classes[likeliest(self._scores(fitted, X))]
        return predicted

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted correctly."""
        predicted = self.predict(X)
        classes, codes = encode_labels(y, len(predicted))
        weight = check_weights(sample_weight, len(codes))
        if not len(codes) or (weight is not None and not weight.any()):
            raise InputError("There are no rows to score, or every weight is zero.")
        if isinstance(classes[0], str) != isinstance(predicted[0], str):
            raise InputError(
                f"The labels mix text and numbers: y has {classes.tolist()[0]!r}, "
                f"and the model {self.classes_.tolist()[0]!r}."
            )
        return float(np.average(predicted == classes[codes], weights=weight))

    def _update(self, learn: Callable[[Fitted | None], Fitted]) -> Self:
        """Replace the model by what `learn` makes of it. An error leaves it as it was."""
        while True:
            earlier = self._fitted
            fitted = learn(earlier)
            with _REPLACING:
                if self._fitted is earlier:  # Otherwise another thread's rows would be lost, so learn again.
                    self._fitted = fitted
                    return self
