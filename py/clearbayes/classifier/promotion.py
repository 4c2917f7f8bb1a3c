"""A column that was guessed to hold a few codes, and turns out in later rows to hold numbers.

A category part has each value's weight in each class. That is all that the rows could tell, so the column can
be counted again as numbers, exactly, long after the rows have gone.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..data.cells import read_numbers
from ..data.kinds import infer_kind
from .encoded import encode_training
from .fitted import Fitted
from .parts.category import CategoryPart

ENOUGH_ROWS = 50  # with fewer, a few codes are taken for numbers only because they have had no time to repeat


def promoted(models: Sequence[Fitted], declared: Collection[str]) -> list[Fitted]:
    """The models, with numbers in each column whose guessed categories would be numbers to a single fit."""
    given = {*declared, *(name for model in models for name in model.options.columns)}
    parts: dict[str, list[CategoryPart]] = {}
    for part in (part for model in models for part in model.parts):
        if isinstance(part, CategoryPart) and part.columns[0] not in given:
            parts.setdefault(part.columns[0], []).append(part)
    result = list(models)
    for name, group in parts.items():
        if _holds_numbers(name, group, models):
            result = [_as_numbers(model, name) for model in result]
    return result


def _holds_numbers(name: str, parts: list[CategoryPart], models: Sequence[Fitted]) -> bool:
    if any(read_numbers(part.features[:1]).bad for part in parts):  # the usual case, told quickly
        return False
    values = list(dict.fromkeys(value for part in parts for value in part.features))
    if read_numbers(values).bad:
        return False
    if any(model.kinds.get(name) == "number" and model.class_count.sum() >= ENOUGH_ROWS for model in models):
        return True
    return len(values) > parts[0].width and infer_kind(name, values * 10) == "number"


def _as_numbers(model: Fitted, name: str) -> Fitted:
    old = next((part for part in model.parts if part.key == CategoryPart.key_for(name)), None)
    if old is None:
        return model
    y, codes = np.nonzero(old.statistics.count)
    cells = {name: np.asarray(read_numbers(old.features).values)[codes]}
    data = encode_training(cells, replace(model.options, columns={}, distributions={}), {name: "number"})
    new = Fitted.count(data, model.classes, y, model.options, old.statistics.count[y, codes])
    parts = [part for part in model.parts if part is not old] + new.parts
    return replace(model, kinds=model.kinds | {name: "number"}, parts=parts)
