"""JSON Lines, or one JSON array, with an object for each row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..views.text import quoted

# Numbers stay as they were written.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")


def looks_like_json(head: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\]|\\.)*+"\s*:', head))


def records(text: str) -> Iterator[tuple[dict[str, str], int]]:
    """Each object's cells, and where it ends. Nested objects give names such as `user.age`."""
    start, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    if text.startswith("[", start) and text.endswith("]", 0, stop):
        start, stop = start + 1, stop - 1
    while (gap := _BETWEEN.match(text, start, stop)) and gap.end() < stop:
        try:
            record, start = _DECODER.raw_decode(text, gap.end())
            alone = start >= stop and not text[: gap.end()].strip()
            if (
                alone
                and isinstance(record, dict)
                and any(isinstance(v, (list, dict)) for v in record.values())
            ):
                raise InputError("This JSON is one nested object. Save it with an object for each row.")
            if not isinstance(record, dict):
                line = text.count("\n", 0, gap.end()) + 1
                found = quoted(text[gap.end() : start])
                raise InputError(f'Line {line} should be an object such as {{"text": "…"}}, but is {found}.')
            yield record if set(map(type, record.values())) <= {str} else dict(_cells(record, "")), start
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {error.lineno} is not valid JSON: {error.msg} (column {error.colno})."
            ) from None
        except RecursionError:
            raise InputError("This JSON is nested too deeply to be a table.") from None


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
