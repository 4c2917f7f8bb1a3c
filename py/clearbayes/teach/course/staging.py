"""The document that each step puts on the workbench: the last step's, with this step's changes."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from ...data.kinds import Kind
from ...document import Document, Settings, changed
from ...errors import InputError
from .. import gallery
from ..example_format import (
    document_from_table,
    expect,
    keyed,
    one_of,
    query_from_value,
    settings_from_table,
)

CHANGES = ("example", "table", "keep", "add", "columns", "settings", "query")
MOST_REPEATS = 10_000


class Stage:
    def __init__(self, tables: object) -> None:
        named: dict[str, object] = expect(tables, "tables", dict)
        self._tables = {name: _own_table(table, name) for name, table in named.items()}
        self._loaded: Document | None = None
        self._current: Document | None = None

    def advance(self, step: Mapping[str, Any]) -> Document:
        if "example" in step and "table" in step:
            raise InputError("example and table both load data. Give only one of them.")
        if "example" in step:
            self._loaded = self._current = gallery.load(expect(step["example"], "example", str))
        if "table" in step:
            self._loaded = self._current = self._tables[one_of(step["table"], "table", self._tables)]
        if self._loaded is None or self._current is None:
            raise InputError("example or table is missing. The first step has to load some data.")
        document = self._current.copy()
        label, names = document["label"], [column["name"] for column in document["columns"]]
        if "keep" in step:
            document["rows"] = _kept(self._loaded["rows"], label, step["keep"])
        added: list[object] = expect(step.get("add", []), "add", list)
        document["rows"] = document["rows"] + [_row(row, names) for row in added]
        kinds = keyed(step.get("columns", {}), "columns", names)
        document["columns"] = [
            column | {"kind": one_of(kinds.get(name, column["kind"]), f"columns.{name}", get_args(Kind))}
            for name, column in zip(names, document["columns"], strict=True)
        ]
        classes = sorted({row[label] for row in document["rows"]} - {""})
        document["settings"] = _changed(document["settings"], step.get("settings", {}), classes)
        if "query" in step:
            document["query"] = query_from_value(step["query"], "query", document["columns"], label)
        self._current = document
        return document


def _own_table(table: object, name: str) -> Document:
    """An example's keys, and `repeat`: a column that says how many times each row occurs."""
    source = f"tables.{name}"
    keys: dict[str, Any] = {"title": name, **expect(table, source, dict)}
    if "repeat" not in keys:
        return document_from_table(keys, source)
    times = expect(keys.pop("repeat"), f"{source}.repeat", str)
    header = expect(keys.get("rows", ""), f"{source}.rows", str).strip().partition("\n")[0]
    one_of(times, f"{source}.repeat", [name.strip(' "') for name in header.split(",")])
    keys["columns"] = {**expect(keys.get("columns", {}), f"{source}.columns", dict), times: "ignore"}
    document = document_from_table(keys, source)
    at = [column["name"] for column in document["columns"]].index(times)
    if at == document["label"]:
        raise InputError(f"{source}.repeat should name a column other than the label.")
    rows: list[list[str]] = []
    for row in document["rows"]:
        count = row.pop(at)
        if not count.isdecimal() or int(count) > MOST_REPEATS:
            raise InputError(f"{source}.repeat: {count!r} is not a whole number up to {MOST_REPEATS:,}.")
        rows += [row] * int(count)
    random.Random(0).shuffle(rows)  # so that the first screen of the table is not one row over and over
    del document["columns"][at], document["query"]["cells"][at]
    document["label"] -= at < document["label"]
    document["rows"] = rows
    return document


def _kept(rows: list[list[str]], label: int, keep: object) -> list[list[str]]:
    """The first so many rows, the rows with these numbers, or the first so many of some classes."""

    def place(value: object, key: str) -> int:
        if not 1 <= (found := expect(value, key, int)) <= len(rows):
            raise InputError(f"{key} should be from 1 to {len(rows)}, the number of rows, not {found}.")
        return found

    if isinstance(keep, list):
        return [rows[place(number, "keep") - 1] for number in keep]
    if not isinstance(keep, dict):
        return rows[: place(keep, "keep")]
    given = keyed(keep, "keep", sorted({row[label] for row in rows}))
    most = {name: place(value, f"keep.{name}") for name, value in given.items()}
    kept, seen = [], Counter[str]()
    for row in rows:
        seen[row[label]] += 1
        if seen[row[label]] <= most.get(row[label], len(rows)):
            kept.append(row)
    return kept


def _row(row: object, names: list[str]) -> list[str]:
    if not isinstance(row, list) or len(row) != len(names):
        raise InputError(f"add should be a list of rows, each a list of: {', '.join(names)}.")
    return [str(expect(cell, "add", str, int, float)) for cell in row]


def _changed(settings: Settings, given: Any, classes: list[str]) -> Settings:
    read = settings_from_table(given, classes)
    names = {*given, "prior"} if "class_prior" in given else set(given)
    return changed(settings, {name: value for name, value in read.items() if name in names})
