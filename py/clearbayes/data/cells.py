"""What cells mean as text, categories, numbers or labels.

Cells are text from a file or the page, or Python, NumPy or pandas values in a list, array or Series.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from math import nan
from typing import Any, NamedTuple

import numpy as np

from ..sparse import Floats, Ints
from .characters import fold, normalized
from .notation import readings

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# These can be categories, but in a column of numbers they mean that the number is missing.
NO_NUMBER = MISSING | {"-", "--", "–", "—", ".", "..", "na", "Na", "NAN", "Null", "None", "none"}
# In a column that has any of these, NA means North America or Namibia, not a missing value.
_PLACES = frozenset({"EU", "EMEA", "APAC", "LATAM", "ASIA", "AF", "OC", "ZA", "GB", "Europe"})

_TRUTH = {"true": "1", "false": "0"}
# Case matters in a single letter, and in a genotype such as Aa or AaBB.
_CASED = re.compile(r"(?i)[\W\d_]*+[^\W\d_][\W\d_]*+|(?:([a-z])\1/?)++")
_WHOLE = re.compile(r"(-?\d+)\.0+")
# This finds a point or comma that must be a decimal mark, because it cannot separate thousands.
_SURE_MARK = re.compile(r"[.,](?:\d\d?(?!\d)|\d{4})|(?<!\d)0?[.,]\d|\d{4}[.,]\d")
_NOT_PLAIN = re.compile(r"\.|,(?!\d)")


class Numbers(NamedTuple):
    values: Floats  # NaN where a cell is missing or bad
    bad: list[int]  # the rows that hold something other than a finite number
    decimal: str | None  # "." or ",", or None if no cell settles it
    in_doubt: bool = False  # No cell settles the mark, and some cell, such as 1,234, depends on it.


class Labels(NamedTuple):
    classes: list[str]  # sorted
    codes: Ints  # each row's place in `classes`, or -1 for no label
    spellings: list[list[str]]  # for each class, the cells that mean it, commonest first


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    text = str(cell.total_seconds() if isinstance(cell, timedelta) else cell)
    return "" if cell is None or text in ("nan", "NaN", "<NA>", "NaT") else text


def texts(cells: Iterable[Any]) -> list[str]:
    """Each cell as text, "" where it is missing. A list that is all text already is not copied."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "OUiub":
        cells = cells.tolist()
    items = cells if isinstance(cells, list) else list(cells)
    return items if set(map(type, items)) <= {str} else list(map(_text, items))


def _tidy_forms(distinct: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """What `tidied` gives for each of these cells. NA is not missing if it is among the `known` values."""
    keys = {cell: normalized("NFC", cell.strip()) for cell in distinct}
    stripped = set(keys.values())
    real_na = "NA" in known or any(place in known or place in stripped for place in _PLACES)
    for cell, key in keys.items():
        if key in MISSING and not (real_na and key == "NA"):
            keys[cell] = ""
        elif key.endswith("0") and (whole := _WHOLE.fullmatch(key)):
            keys[cell] = whole[1]
    return keys


def na_is_missing(distinct: Iterable[str]) -> bool | None:
    """Do these cells show that NA means a missing value, or that it is a place? None if they show neither."""
    stripped = set(map(str.strip, distinct))
    return False if not _PLACES.isdisjoint(stripped) else True if "NA" in stripped else None


def _replaced(column: list[str], new: dict[str, str]) -> list[str]:
    return column.copy() if list(new) == list(new.values()) else list(map(new.__getitem__, column))


def tidied(cells: Iterable[Any]) -> list[str]:
    """Each cell without surrounding spaces or a needless ".0", and "" where it is missing."""
    column = texts(cells)
    return _replaced(column, _tidy_forms(set(column), ()))


def _normal_form(value: str) -> str:
    value = " ".join(normalized("NFKC", value).split())
    return value[:-1] if value.endswith(".") and value[-2:-1].isalpha() else value


def label_meaning(label: str) -> str:
    """The form of a label that is the same for all the spellings of its class."""
    return fold(_normal_form(label))


def spelt_as_in(classes: Sequence[Any], labels: Iterable[Any]) -> list[Any]:
    """Each label as it is among the classes, or else as the class that differs only by case or spaces."""
    exact, alike = set(classes), {label_meaning(str(name)): name for name in classes}
    return [label if label in exact else alike.get(label_meaning(str(label)), label) for label in labels]


def meaning(value: str) -> str:
    """The form that is the same for all spellings of a category. It ignores other values, so batches agree.

    >>> meaning("Web  Chat."), meaning("TRUE"), meaning("Aa"), meaning("m")
    ('web chat', '1', 'Aa', 'm')
    """
    value = _normal_form(value)
    folded = value if _CASED.fullmatch(value) else fold(value)
    return _TRUTH.get(folded, folded)


def spellings(values: Collection[str], known: Collection[str]) -> dict[str, str]:
    """For each value, the first spelling with the same `meaning`. The `known` categories come first."""
    new = {value: meaning(value) for value in values if value and value not in known}
    first = {meaning(value): value for value in known} if new else {}
    return {value: first.setdefault(new[value], value) if value in new else value for value in values}


def categories(cells: Iterable[Any], known: Collection[str] = ()) -> list[str]:
    """One spelling for all the ways to write a category, "" where it is missing.

    `NA` is missing unless it stands among place codes or is one of the `known` categories.

    >>> categories([" red", "Red", "None", "?", None, 1, 1.0, "1"])
    ['red', 'red', 'None', '', '', '1', '1', '1']
    """
    column = texts(cells)
    return _replaced(column, category_of_each(dict.fromkeys(column), known))


def category_of_each(distinct: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """What `categories` gives for each of these cells."""
    keys = _tidy_forms(distinct, known)
    spelt = spellings(keys.values(), known)
    return {cell: spelt[key] for cell, key in keys.items()}


def read_labels(cells: Iterable[Any], known: Collection[str] = ()) -> Labels:
    """The classes in a column. Labels that differ only by case, spaces or a last full stop are one class.

    >>> read_labels(["spam", "Ham", "SPAM ", "", "spam"]).classes
    ['Ham', 'spam']
    """
    column = texts(cells)
    counts = Counter(column)
    keys = _tidy_forms(counts, known)
    groups: dict[str, list[str]] = {}
    votes: Counter[str] = Counter()
    for cell in sorted(counts, key=lambda cell: (-counts[cell], cell)):
        if keys[cell]:
            groups.setdefault(label_meaning(keys[cell]), []).append(cell)
            votes[keys[cell]] += counts[cell]
    # A class is named by its commonest spelling.
    named = {min((-votes[keys[cell]], keys[cell]) for cell in group)[1]: group for group in groups.values()}
    classes = sorted(named)
    code = dict.fromkeys(counts, -1) | {cell: i for i, name in enumerate(classes) for cell in named[name]}
    codes = np.fromiter(map(code.__getitem__, column), np.intp, len(column))
    return Labels(classes, codes, [named[name] for name in classes])


def read_numbers(cells: Iterable[Any], decimal: str | None = None) -> Numbers:
    """The numbers in a column, whose cells together settle the decimal mark.

    `decimal` is used only where they do not; failing that too, the mark is a point.

    >>> read_numbers(["1,234", "2,5", "?", "many"])
    Numbers(values=array([1.234, 2.5  ,   nan,   nan]), bad=[3], decimal=',', in_doubt=False)
    """
    if getattr(getattr(cells, "dtype", None), "kind", "O") in "biuf":
        return _finite_numbers(np.asarray(cells, float))
    items = cells if isinstance(cells, list) else list(cells)
    types = set(map(type, items))
    if all(issubclass(kind, (int, float, np.integer, np.floating, np.bool_, type(None))) for kind in types):
        with suppress(OverflowError):  # A whole number too large for a float is read as text below.
            return read_numbers(np.array(items, float))
    column = items if types == {str} else list(map(_number_text, items))
    return _plain_numbers(column, decimal) or _written_numbers(column, decimal)


def _finite_numbers(values: Floats, decimal: str | None = None, in_doubt: bool = False) -> Numbers:
    """An infinite value marks a bad cell."""
    bad = np.flatnonzero(np.isinf(values)).tolist()
    return Numbers(np.where(np.isinf(values), nan, values) if bad else values, bad, decimal, in_doubt)


def _number_text(cell: object) -> str:
    if isinstance(cell, (float, np.floating)) and np.isfinite(cell):
        return f"{cell:.17e}"  # This is exact, and its point cannot be taken to separate thousands.
    return str(int(cell)) if isinstance(cell, (bool, np.bool_)) else _text(cell)


def _plain_numbers(column: list[str], decimal: str | None) -> Numbers | None:
    """Read the column with `float`, which is quick. The result is None if that could misread a cell."""
    joined = " ".join(column)
    mark = "," if "," in joined else "."
    settled = mark in joined and _SURE_MARK.search(joined)
    may_be_thousands = "," in (mark, decimal) and not settled
    if "_" in joined or may_be_thousands or (mark == "," and _NOT_PLAIN.search(joined)):
        return None
    if mark == ",":
        column = [cell.replace(",", ".") for cell in column]
    if not NO_NUMBER.isdisjoint(column):
        column = ["nan" if cell in NO_NUMBER else cell for cell in column]
    try:
        values = np.fromiter(map(float, column), float, len(column))
    except ValueError:
        return None
    return _finite_numbers(values, mark if settled else None, mark in joined and not settled)


def _written_numbers(column: list[str], decimal: str | None) -> Numbers:
    both = {cell: readings(cell) for cell in set(column)}
    lead = sum((comma is None) - (point is None) for point, comma in both.values())
    settled = None if lead == 0 else "." if lead > 0 else ","
    read = {}
    for cell, (point, comma) in both.items():
        value = comma if point is None or (comma is not None and (settled or decimal) == ",") else point
        read[cell] = value if value is not None else nan if cell.strip() in NO_NUMBER else np.inf
    values = np.fromiter(map(read.__getitem__, column), float, len(column))
    return _finite_numbers(values, settled, not settled and any(ways.differ for ways in both.values()))
