"""What all classifiers share: every prediction from one score, and scikit-learn's estimator protocol."""

from abc import ABC, abstractmethod
from inspect import signature
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats
from .checks import check_weights, encode_labels
from .posterior import log_posterior, posterior, relative_scores


class Estimator(ABC):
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
        best = relative_scores(self._scores(X)).argmax(axis=1)
        predicted: NDArray[Any] = self.classes_[best]
        return predicted

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted correctly."""
        predicted = self.predict(X)
        classes, codes = encode_labels(y, len(predicted))
        return float(
            np.average(predicted == classes[codes], weights=check_weights(sample_weight, len(codes)))
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change parameters for the next `fit`."""
        known = self.get_params()
        for name in params.keys() - known.keys():
            raise ValueError(
                f"Invalid parameter {name!r} for {type(self).__name__}: it has {', '.join(known)}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name, parameter in signature(type(self)).parameters.items()
            if repr(getattr(self, name)) != repr(parameter.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise ValueError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(allow_nan=True),
        )
