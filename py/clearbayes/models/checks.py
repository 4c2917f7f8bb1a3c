"""Checks of weights, priors and settings, each with a message that names the cause and the place."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sparse import Floats

LARGEST = 1e290  # of any value: it leaves room to add values up, and to multiply them by logarithms


def check_weights(sample_weight: Any, rows: int) -> Floats | None:
    if sample_weight is None:
        return None
    weight = as_floats("sample_weight", sample_weight)
    if not weight.ndim:
        weight = np.full(rows, weight)
    if weight.shape != (rows,):
        raise InputError(f"There are {rows} rows but sample_weight has shape {weight.shape}.")
    good = (weight >= 0) & (weight < np.inf)
    if not good.all():
        row = int(good.argmin())
        raise InputError(
            f"The weight of row {row + 1} is {weight[row]}: it cannot be negative, missing or infinite."
        )
    if float(weight.max(initial=0)) * rows > 1e306:
        raise InputError(
            f"The weight of row {weight.argmax() + 1} is too large to add up: scale the weights down."
        )
    return weight


def check_prior(prior: Any, classes: NDArray[Any]) -> Floats:
    weights = as_floats("The prior", prior)
    if weights.shape != classes.shape:
        raise InputError(f"Number of priors must match number of classes: {weights.size} for {len(classes)}.")
    bad = ~(np.isfinite(weights) & (weights >= 0))
    if bad.any():
        c = int(bad.argmax())
        raise InputError(
            f"The prior of {classes.tolist()[c]!r} is {weights[c]}: "
            "it cannot be negative, missing or infinite."
        )
    if weights.max() > 1e300:
        raise InputError(f"A prior of {weights.max():g} is too large: scale the priors down.")
    if not weights.any():
        raise InputError("Every prior is 0: give at least one class a prior above 0.")
    return weights


def check_amount(name: str, value: Any, least: float = 0, most: float = 1e100) -> float:
    """A setting that must be a number in a range."""
    number = value.item() if isinstance(value, np.generic) else value
    if not isinstance(number, float | int | Real) or not least <= number <= most:  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}.")
    return float(value)


def check_flag(name: str, value: Any) -> bool:
    if value is not True and value is not False and not isinstance(value, np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def as_floats(name: str, values: Any) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind != "c":
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must hold only real numbers, not {repr(values)[:60]}.")
