"""What each column holds."""

import re
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from .cells import NO_NUMBER, read_numbers, tidied
from .characters import roles

Kind = Literal["text", "count", "category", "number", "ignore"]

SAMPLE_ROWS = 2000
ENOUGH_ROWS = 20  # with fewer, it means little that no value repeats

_ID_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uuid|guid)$|^id[\W_]|^(?:#|row|rowid|row ?names?|unnamed: 0)$)|[a-z](?:Id|ID)$"
)
_SERIAL_NAME = re.compile(r"(?i)(?:^|[\W_])(?:no|nr|num|number|key|ref|code|phone)\.?$|^index$")
_VARIABLE_NAME = re.compile(r"x\d*")  # as the columns of an array are called
_TEXT_NAME = re.compile(
    r"(?i)(?:^|[\W_])(?:text|message|msg|body|subject|comment|review|description|sentence|tweet|document|words)s?$"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DATE = re.compile(
    rf"(?i)(?:\d{{1,4}}[-/.]\d\d?[-/.]|\d\d?[-/. ]{_MONTH}[-/, ]+|{_MONTH} \d\d?,? )\d{{1,4}}"
    r"(?:,?[T ]\d\d?:\d\d.{0,20})?"
)


def sample(column: Any, size: int = SAMPLE_ROWS) -> Any:
    """All the cells of a short column; of a long one, some from all along it, in order."""
    if len(column) <= size:
        return column
    # One row from each stretch, at an offset that varies so as not to beat with a pattern in the rows.
    step = len(column) / size
    return [column[int(i * step) + i * i % 1009 % int(step)] for i in range(size)]


def infer_kind(name: str, cells: Iterable[Any]) -> Kind:
    """The likeliest kind of a column; "ignore" for an identifier or an empty column. Never "count".

    >>> infer_kind("x", ["1,5", "2", "?"]), infer_kind("x", ["win cash", "see you"]), infer_kind("id", [7, 8])
    ('number', 'text', 'ignore')
    """
    column = cells if isinstance(cells, (list, tuple, np.ndarray)) else list(cells)
    values = list(filter(None, tidied(sample(column))))
    if len(values) < ENOUGH_ROWS and len(column) > SAMPLE_ROWS:
        values = sample(list(filter(None, tidied(column))))
    if not values:
        return "ignore"
    distinct = set(values)
    if _ID_NAME.search(name.strip()) and len(distinct) > 0.9 * len(values):
        return "ignore"
    return _numeric_kind(name, values) or _written_kind(name, values, distinct)


def _numeric_kind(name: str, values: list[str]) -> Kind | None:
    values = [value for value in values if value not in NO_NUMBER]
    numbers = read_numbers(values).values
    numbers = numbers[~np.isnan(numbers)]
    strays = len(values) - len(numbers)
    if len(numbers) <= strays or strays > max(1, 0.1 * len(values)):
        return None
    levels = set(numbers.tolist())
    if any(level % 1 for level in levels):
        return "number"
    # A bell curve suits neither a yes/no column nor a few codes that keep coming back.
    if levels <= {0, 1} or len(levels) <= min(5, len(numbers) / 10):
        return "category"
    padded = [value for value in values if value[0] == "0" and value[1:].isdigit()]
    if len(numbers) >= ENOUGH_ROWS and len(levels) == len(numbers):
        counting = _numbers_rows(numbers) and not _VARIABLE_NAME.fullmatch(name)
        if counting or padded or _SERIAL_NAME.search(name):
            return "ignore"
    postcodes = padded and len(padded[0]) > 3 and len(levels) <= len(numbers) / 2
    return "category" if postcodes and len(set(map(len, values))) == 1 else "number"


def _numbers_rows(numbers: Any) -> bool:
    """Row numbers rise by one, or in a sample in step with the row. Ages from 20 to 49 are no such thing."""
    steps = np.diff(numbers)
    if len(numbers) == SAMPLE_ROWS:
        return bool(steps.min() > 0 and steps.max() <= 2 * steps.mean() + 2)
    return bool(np.all(steps == 1) and (numbers[0] in (0, 1) or numbers[-1] > 100))


def _written_kind(name: str, values: list[str], distinct: set[str]) -> Kind:
    variety = len(distinct) / len(values)
    lengths = [word_count(value[:200]) for value in distinct]
    words = sum(lengths) / len(lengths)
    dates = sum(bool(DATE.fullmatch(value)) for value in distinct) > 0.8 * len(distinct)
    if dates:
        return "ignore" if len(distinct) > ENOUGH_ROWS or variety > 0.9 else "category"
    if _TEXT_NAME.search(name) and (words > 1 or variety > 0.5):
        return "text"
    if words >= 5 or (words >= 3 and len(distinct) > 10) or (words >= 1.5 and variety > 0.7):
        return "text"
    if words >= 2 and len(distinct) > 100:
        return "text"
    return "ignore" if len(values) >= ENOUGH_ROWS and variety > 0.95 else "category"


def word_count(value: str) -> float:
    """Roughly how many words: in a script without spaces, one for every two or three letters."""
    return len(value.split()) + (0 if value.isascii() else max(0, roles(value).count("u") - 3) / 2)
