"""Work along each row of a (rows, classes) array, where rows are short and NumPy is slow to start each."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...sparse import Floats, Ints
from .blocks import blocks

LONG_ROW = 48


def best_scores(scores: Floats) -> Any:
    """Each row's largest score, ready to broadcast. It is an error for that to be log 0."""
    if len(scores) == 1:
        best = worst = scores.item(scores.argmax())
    else:
        best = scores.max(axis=1, keepdims=True)
        worst = best.min(initial=0)
    if worst == -np.inf:
        raise InputError(
            f"Every class is impossible for row {np.argmin(best) + 1}: each has a factor of 0, "
            "so the posterior would be 0 / 0. Use an alpha above 0."
        )
    return best


def rounding(score: Any) -> Any:
    """How far below a score another may be and still tie with it."""
    return 1e-12 + 1e-14 * abs(score)


def long_row_winners(scores: Floats) -> Ints | None:
    """Each row's best class, the first in a tie. None unless the rows are many, long and all possible."""
    if len(scores) < 64 or scores.shape[1] < 8 or not scores.flags.c_contiguous:
        return None
    winners = np.empty(len(scores), np.intp)
    for rows in blocks(len(scores), scores.shape[1]):
        block = scores[rows]
        winners[rows] = top = block.argmax(axis=1)
        best = block[np.arange(len(block)), top]
        near = block >= (best - 2 * rounding(best))[:, None]
        if np.count_nonzero(near) > len(block):
            if best.min() == -np.inf:
                return None
            close = np.flatnonzero(near.sum(axis=1) > 1)
            tied = block[close] - best[close, None] >= -rounding(best[close, None])
            winners[rows][close] = tied.argmax(axis=1)
    return winners


def exp(relative: Floats) -> Floats:
    """np.exp of numbers up to 0, sparing it those that vanish: on these it is ten times slower."""
    if relative.size < 1024 or relative.min() > -700:
        return np.exp(relative)
    ordinary = relative > -700
    result: Floats = np.exp(relative.clip(-700, 0))
    result *= ordinary
    barely = (relative > -746) ^ ordinary
    result[barely] = np.exp(relative[barely])
    return result


def first_zeros(relative: Floats) -> Ints:
    """Where each row's first 0 is, among numbers up to 0."""
    rows, classes = relative.shape
    if rows < 256 or classes >= LONG_ROW:
        return np.asarray(relative.argmax(axis=1))
    countdown = np.arange(classes, 0, -1, dtype=np.uint8)
    return np.asarray(classes - ((relative == 0) * countdown).max(axis=1), np.intp)


def row_sums(values: Floats) -> Floats:
    sums: Floats = np.add.reduce(values, axis=1, keepdims=True)
    return sums


def in_blocks(function: Callable[[Floats], NDArray[Any]]) -> Callable[[Floats], NDArray[Any]]:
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
                best_scores(scores)  # so that the error names the row among all, not within the block
                raise
            if result is None:
                result = np.empty_like(part, shape=(len(scores), *part.shape[1:]))
            result[rows] = part
        return np.asarray(result)

    return blockwise
