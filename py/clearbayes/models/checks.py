"""Checks of labels, weights, priors and settings, each with a message that names the cause and the place."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats, Ints


def encode_labels(y: Any, rows: int) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's position among them."""
    if y is None:
        raise ValueError("Fitting requires y to be passed, but the target y is None.")
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.shape != (rows,):
        raise ValueError(
            f"There are {rows} rows but the labels have shape {labels.shape}: give one for each."
        )
    if labels.dtype.kind not in "OU":
        values = labels
    else:
        cells = labels.tolist()
        is_text = [isinstance(cell, str) for cell in cells]
        for row, cell in enumerate(cells):
            if not cell.strip() if is_text[row] else not isinstance(cell, Real | np.bool_) or cell != cell:
                raise ValueError(f"The label of row {row + 1} is missing ({cell!r}).")
        if any(is_text) and not all(is_text):
            row = is_text.index(not is_text[0])
            raise ValueError(
                f"The labels mix text and numbers: {cells[0]!r}, then {cells[row]!r} in row {row + 1}."
            )
        values = np.array(cells)
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise ValueError(f"The label of row {int(np.isfinite(values).argmin()) + 1} is missing or infinite.")
    return np.unique(values, return_inverse=True)


def check_weights(sample_weight: Any, rows: int) -> Floats | None:
    if sample_weight is None:
        return None
    weight = np.asarray(sample_weight, dtype=float)
    if weight.shape != (rows,):
        raise ValueError(f"There are {rows} rows but sample_weight has shape {weight.shape}.")
    bad = ~(np.isfinite(weight) & (weight >= 0))
    if bad.any():
        row = int(bad.argmax())
        raise ValueError(f"The weight of row {row + 1} is {weight[row]}: it cannot be negative or infinite.")
    return weight


def check_prior(prior: Any, classes: NDArray[Any]) -> Floats:
    weights = np.asarray(prior, dtype=float)
    if weights.shape != classes.shape:
        raise ValueError(f"Number of priors must match number of classes: {weights.size} for {len(classes)}.")
    bad = ~(np.isfinite(weights) & (weights >= 0))
    if bad.any():
        c = int(bad.argmax())
        raise ValueError(
            f"The prior of {classes.tolist()[c]!r} is {weights[c]}: it cannot be negative or infinite."
        )
    if not weights.any():
        raise ValueError("Every prior is 0: give at least one class a prior above 0.")
    return weights


def check_amount(name: str, value: Any, least: float = 0, most: float = 1e100) -> float:
    """A setting that must be a number in a range."""
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise ValueError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}.")
    return float(value)
