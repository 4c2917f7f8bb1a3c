"""What all classifiers share: every prediction from one score."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sparse import Floats
from .checks import check_weights
from .labels import encode_labels
from .posterior import likeliest, log_posterior, posterior
from .protocol import SklearnProtocol


class Estimator(SklearnProtocol, ABC):
    classes_: NDArray[Any]

    @abstractmethod
    def _scores(self, X: Any) -> Floats:
        """Log posteriors up to a constant for each row, of shape (rows, classes)."""

    @abstractmethod
    def predict_joint_log_proba(self, X: Any) -> Floats:
        """log P(c) + log P(x | c), of shape (rows, classes)."""

    def predict_proba(self, X: Any) -> Floats:
        """P(c | x) for each row, in the order of `classes_`."""
        return posterior(self._scores(X))

    def predict_log_proba(self, X: Any) -> Floats:
        """log P(c | x) for each row, in the order of `classes_`."""
        return log_posterior(self._scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest class of each row; in a tie, the first in sorted order."""
        best = likeliest(self._scores(X))
        predicted: NDArray[Any] = self.classes_[best]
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
