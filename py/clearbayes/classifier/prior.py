"""P(c): learned from the rows, even, or given."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..models.checks import check_prior
from ..models.likelihood import Ratio
from ..sparse import Floats
from .options import Options


def prior_ratio(classes: NDArray[Any], rows: Floats, options: Options, declared: bool) -> Ratio:
    """(n_c + prior_alpha) / (n + prior_alpha * classes) when learned.

    A class with no rows has prior 0, unless it was declared and a prior is given.
    """
    given, alpha = options.class_prior, 0.0
    seen = (rows > 0) | (declared and given is not None)
    if isinstance(given, Mapping):
        for label in classes[seen].tolist():
            if label not in given:
                raise InputError(f"class_prior has no value for the class {label!r}.")
        given = [given.get(label, 0) for label in classes.tolist()]
    if given is not None:
        count = check_prior(check_prior(given, classes) * seen, classes)
    elif options.fit_prior:
        count, alpha = rows, options.prior_alpha
    else:
        count = seen.astype(float)
    return Ratio(count[:, None], np.full((len(count), 1), count.sum()), alpha, int(seen.sum()))
