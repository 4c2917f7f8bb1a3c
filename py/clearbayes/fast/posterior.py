"""The posterior of many rows. They are short, and NumPy is slow to start each one."""

from collections.abc import Callable
from functools import wraps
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

    @wraps(function)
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


@_in_blocks
def posterior(scores: Floats) -> Floats:
    odds = _exp(plain.relative_scores(scores))
    odds /= np.add.reduce(odds, axis=1, keepdims=True)
    return odds


log_posterior = _in_blocks(plain.log_posterior)
_first_of_the_best = _in_blocks(lambda scores: plain.relative_scores(scores).argmax(axis=1))


def likeliest(scores: Floats) -> Ints:
    """The position of each row's best class; in a tie, the first."""
    if len(scores) == 1 and (best := scores.item(scores.argmax())) > -np.inf:
        return np.asarray((scores - best >= -plain.tie_tolerance(best)).argmax(axis=1))
    return _first_of_the_best(scores)


def _exp(relative: Floats) -> Floats:
    """np.exp of numbers up to 0. It is ten times slower on those that vanish, so they are kept from it."""
    if relative.size < 1024 or relative.min() > -700:
        return np.exp(relative)
    ordinary = relative > -700
    result: Floats = np.exp(relative.clip(-700, 0))
    result *= ordinary
    barely = (relative > -746) ^ ordinary
    result[barely] = np.exp(relative[barely])
    return result
