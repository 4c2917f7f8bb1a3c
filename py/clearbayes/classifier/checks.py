"""Checks of weights, priors and settings, each with a message that names the cause and the place."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sparse import Floats
from .frames import named_columns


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


def by_name(values: Any) -> dict[Any, Any] | None:
    """A dict, a Series or two columns as a dict. None for a list, or a Series with its default index."""
    if hasattr(values, "columns") and len(pair := named_columns(values) or ()) == 2:
        return dict(zip(*(list(cells) for _, cells in pair), strict=True))
    if not hasattr(values, "items") or getattr(values, "ndim", 1) != 1:
        return None
    named = dict(values.items())
    return named if isinstance(values, Mapping) or list(named) != list(range(len(named))) else None


def in_order(setting: str, values: Any, names: Sequence[Any] | None) -> Any:
    """Values that carry names, put in the order of `names`. Any other values are returned as they are."""
    named = by_name(values)
    if named is None:
        return values
    if names is None:
        raise InputError(f"{setting} is given by name, but the columns of X have no names. Give a list.")
    for name in names:
        if name not in named:
            raise InputError(f"{setting} has no value for {name!r}.")
    return [named[name] for name in names]


def check_prior(prior: Any, classes: NDArray[Any]) -> Floats:
    weights = as_floats("The prior", in_order("The prior", prior, classes.tolist()))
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
    if not isinstance(number, (float, int, Real)) or not least <= number <= most:  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}.")
    return float(value)


def check_flag(name: str, value: Any) -> bool:
    if value is not True and value is not False and not isinstance(value, np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def is_missing(cell: Any) -> bool:
    """None, or NaN, NaT or pandas's NA: the values that do not equal themselves."""
    same = cell == cell
    return cell is None or (not same if isinstance(same, bool | np.bool_) else same is cell)


def as_floats(name: str, values: Any) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind != "c":
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must hold only real numbers, not {repr(values)[:60]}.")
