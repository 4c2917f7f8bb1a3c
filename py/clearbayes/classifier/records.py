"""Rows that are given as dicts. Each is either a row of a table, or a bag of words with their counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from ..columns.schema import Columns
from ..errors import InputError

Record = Mapping[Any, Any]


def as_record(row: Any) -> Record | None:
    """A dict, a pandas Series or a named tuple as a mapping. None for anything else."""
    if isinstance(row, Mapping):
        return row
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    return dict(row.items()) if hasattr(row, "items") else None


def are_word_counts(records: Sequence[Record], *, expected: bool) -> bool:
    """Are the keys words, as in NLTK and River, and not columns? `expected` says that they should be."""
    if all(isinstance(record, Counter) for record in records):
        return True
    if not all(isinstance(value, Real | np.bool_) for record in records for value in record.values()):
        return False
    values = [value for record in records for value in record.values()]
    if expected or not values or not all(values):
        return expected
    # In a table nearly every row has every key. In bags of words few do, and most words occur once.
    filled = len(values) / (len(records) * len({key for record in records for key in record}))
    ones = values.count(1) / len(values)
    return filled < 0.25 or (filled < 1 and ones >= 0.5) or (ones == 1 and len(values) > len(records))


def columns_of(records: Sequence[Record], names: Sequence[str], used: Sequence[str]) -> Columns:
    """A key that a row lacks is a missing value. `names` are a model's columns, of which it reads `used`."""
    keys = dict.fromkeys(key for record in records for key in record)
    cells = {str(key): [record.get(key) for record in records] for key in keys}
    if names and cells.keys() - set(names):
        for row_keys in dict.fromkeys(map(tuple, records)):
            _check_spelling(list(map(str, row_keys)), names, used)
    return cells | {name: [None] * len(records) for name in names if name not in cells}


def _check_spelling(keys: list[str], names: Sequence[str], used: Sequence[str]) -> None:
    """A key that is misspelt must not pass for a missing value."""
    from difflib import get_close_matches

    absent = [name.casefold() for name in set(used) - set(keys)]
    for key in sorted(set(keys) - set(names)) if absent else ():
        if len(absent) == len(used) or get_close_matches(key.casefold(), absent, cutoff=0.75):
            raise InputError(f"The model has no column {key!r}. Its columns are: {', '.join(used)}.")
