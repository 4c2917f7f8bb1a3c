"""The parameters that the four counting estimators share."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..classifier.checks import as_floats, check_amount, check_flag, check_prior, in_order
from ..classifier.fitted import Stats
from ..classifier.prior import Prior
from ..errors import InputError
from ..sparse import Floats
from .base import ArrayEstimator, Inputs

LEAST_UNFORCED_ALPHA = 1e-10


@dataclass(kw_only=True, eq=False, repr=False)
class DiscreteEstimator(ArrayEstimator[Stats]):
    _poor_score = True  # scikit-learn's checks score it on measurements.
    alpha: Any = 1.0
    force_alpha: bool = True
    fit_prior: bool = True
    class_prior: Any = None

    def _alpha(self, inputs: Inputs) -> float | Floats:
        alpha = _checked_alpha(self.alpha, inputs)
        if not check_flag("force_alpha", self.force_alpha) and np.min(alpha) < LEAST_UNFORCED_ALPHA:
            message = f"alpha too small with force_alpha=False: setting alpha = {LEAST_UNFORCED_ALPHA:.1e}."
            warnings.warn(message, stacklevel=5)
            alpha = np.maximum(alpha, LEAST_UNFORCED_ALPHA)
        return alpha

    def _prior(self, inputs: Inputs) -> Prior:
        """As in scikit-learn, a prior that is given is not scaled to sum to 1."""
        learned = check_flag("fit_prior", self.fit_prior)
        if self.class_prior is None:
            return Prior(None, learned)
        return Prior(check_prior(self.class_prior, inputs.classes).copy(), needs_rows=False, normalised=False)


def _checked_alpha(alpha: Any, inputs: Inputs) -> float | Floats:
    if isinstance(alpha, (float, int, str, np.generic)) or alpha is None:
        return check_amount("alpha", alpha)
    each, features = as_floats("alpha", in_order("alpha", alpha, inputs.names)).copy(), inputs.width
    if not each.ndim:
        return check_amount("alpha", each.item())
    if each.shape != (features,):
        raise InputError(f"alpha must be one number or one for each of {features} features, not {each.size}.")
    for j in (each.argmin(), each.argmax()):
        check_amount(f"alpha for column {j + 1}", each[j].item())
    return each
