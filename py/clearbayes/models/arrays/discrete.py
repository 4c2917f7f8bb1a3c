"""The parameters that the four counting estimators share."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...sparse import Floats
from ..checks import as_floats, check_amount, check_flag, check_prior
from .base import ArrayEstimator, Model, Statistics

LEAST_UNFORCED_ALPHA = 1e-10


class DiscreteEstimator(ArrayEstimator[Statistics, Model]):
    def __init__(
        self, *, alpha: Any = 1.0, force_alpha: bool = True, fit_prior: bool = True, class_prior: Any = None
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    @property
    def class_log_prior_(self) -> Floats:
        return self._log_prior()

    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        alpha = _checked_alpha(self.alpha, features)
        if not check_flag("force_alpha", self.force_alpha) and np.min(alpha) < LEAST_UNFORCED_ALPHA:
            message = f"alpha too small with force_alpha=False: setting alpha = {LEAST_UNFORCED_ALPHA:.1e}."
            warnings.warn(message, stacklevel=5)
            alpha = np.maximum(alpha, LEAST_UNFORCED_ALPHA)
        return {
            "alpha": alpha,
            "fit_prior": check_flag("fit_prior", self.fit_prior),
            "prior": None if self.class_prior is None else check_prior(self.class_prior, classes).copy(),
        }

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on the blobs of measurements that scikit-learn's checks use
        return tags


def _checked_alpha(alpha: Any, features: int) -> float | Floats:
    if isinstance(alpha, float | int | str | np.generic | None):
        return check_amount("alpha", alpha)
    each = as_floats("alpha", alpha).copy()
    if not each.ndim:
        return check_amount("alpha", each.item())
    if each.shape != (features,):
        raise InputError(f"alpha must be one number or one for each of {features} features, not {each.size}.")
    for j in (each.argmin(), each.argmax()):
        check_amount(f"alpha for column {j + 1}", each[j].item())
    return each
