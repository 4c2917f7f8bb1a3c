"""JSON Lines, or one JSON array, with an object for each row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..jobs import Job
from ..views.text import quoted
from .limits import STEP_CELLS, Limits, check_padding, progress
from .table import Reading, Table

# Numbers stay as they were written.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")


def looks_like_json(head: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\]|\\.)*+"\s*:', head))


def reading_json(text: str, limits: Limits) -> Job[Table]:
    """There is a column for every key that any object has. Nested objects give names such as `user.age`."""
    columns: dict[str, list[str]] = {}
    given = 0
    try:
        for count, (record, end) in enumerate(_records(text), 1):
            given += len(record)
            if record.keys() != columns.keys():
                check_padding(count * len(columns.keys() | record.keys()), given)
                columns |= {name: [""] * (count - 1) for name in record if name not in columns}
                record = dict.fromkeys(columns, "") | record
            for name, cell in record.items():
                columns[name].append(cell)
            if count % (STEP_CELLS // (len(columns) + 1) + 1) == 0:
                limits.check_shape(count, len(columns))
                yield progress(end / len(text), count)
    except json.JSONDecodeError as bad:
        raise InputError(f"Line {bad.lineno} is not valid JSON: {bad.msg} (column {bad.colno}).") from None
    except RecursionError:
        raise InputError("This JSON is nested too deeply to be a table.") from None
    return Table(list(columns), list(columns.values()), reading=Reading("json"))


def _records(text: str) -> Iterator[tuple[dict[str, str], int]]:
    """Each object's cells, and the position in the text where the object ends."""
    end, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    if text.startswith("[", end) and text.endswith("]", 0, stop):
        end, stop = end + 1, stop - 1
    while (gap := _BETWEEN.match(text, end, stop)) and (start := gap.end()) < stop:
        record, end = _DECODER.raw_decode(text, start)
        if not isinstance(record, dict):
            line, found = text.count("\n", 0, start) + 1, quoted(text[start:end])
            raise InputError(f'Line {line} should be an object such as {{"text": "…"}}, but is {found}.')
        types = set(map(type, record.values()))
        if end >= stop and not text[:start].strip() and types & {list, dict}:
            raise InputError("This JSON is one nested object. Save it with an object for each row.")
        yield record if types <= {str} else dict(_cells(record, "")), end


def _cells(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
