"""The posterior of many rows. They are short, and NumPy is slow to start each one."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..models import posterior as plain
from ..sparse import Floats, Ints
from .blocks import blocks

LONG_ROW = 48


def _in_blocks(function: Callable[[Floats], NDArray[Any]]) -> Callable[[Floats], NDArray[Any]]:
    """Apply a function of each row to blocks of rows, with short rows laid out a class at a time."""

    def blockwise(scores: Floats) -> NDArray[Any]:
        if len(scores) <= 1:
            return function(scores)
        result = None
        short = scores.shape[1] < LONG_ROW
        for rows in blocks(len(scores), scores.shape[1] * 2):
            try:
                part = function(np.asfortranarray(scores[rows]) if short else scores[rows])
            except InputError:
                plain.relative_scores(scores)  # This raises again, with the row's number among all the rows.
                raise
            if result is None:
                result = np.empty_like(part, shape=(len(scores), *part.shape[1:]))
            result[rows] = part
        return np.asarray(result)

    return blockwise


posterior = _in_blocks(plain.posterior)
log_posterior = _in_blocks(plain.log_posterior)
_first_of_the_best = _in_blocks(lambda scores: plain.relative_scores(scores).argmax(axis=1))


def likeliest(scores: Floats) -> Ints:
    """The position of each row's best class; in a tie, the first."""
    if len(scores) == 1 and (best := scores.item(scores.argmax())) > -np.inf:
        return np.asarray((scores - best >= -plain.tie_tolerance(best)).argmax(axis=1))
    return _first_of_the_best(scores)
