"""The document that each step puts on the workbench: the last step's, with this step's changes."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from ...data.kinds import Kind
from ...document import Document, changed
from ...errors import InputError
from .. import gallery
from ..example_format import document_from_table, read_query, read_settings
from ..toml_input import expect, one_of, table_of, within

CHANGES = ("example", "table", "keep", "add", "columns", "settings", "query")
MOST_REPEATS = 10_000


class Stage:
    """The table that a lesson loaded last, and the document as its latest step left it."""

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
        kinds = table_of(step.get("columns", {}), "columns", names)
        document["columns"] = [
            column | {"kind": one_of(kinds.get(name, column["kind"]), f"columns.{name}", get_args(Kind))}
            for name, column in zip(names, document["columns"], strict=True)
        ]
        classes = sorted({row[label] for row in document["rows"]} - {""})
        document["settings"] = changed(document["settings"], read_settings(step.get("settings", {}), classes))
        if "query" in step:
            document["query"] = read_query(step["query"], "query", document["columns"], label)
        self._current = document
        return document


def _own_table(table: object, name: str) -> Document:
    """It has an example's keys, and `repeat` may name a column that says how often each row occurs."""
    source = f"tables.{name}"
    keys: dict[str, Any] = {"title": name, **expect(table, source, dict)}
    times = keys.pop("repeat", None)
    if times is not None:
        expect(times, f"{source}.repeat", str)
        header = expect(keys.get("rows", ""), f"{source}.rows", str).strip().partition("\n")[0]
        one_of(times, f"{source}.repeat", [name.strip(' "') for name in header.split(",")])
        keys["columns"] = {**expect(keys.get("columns", {}), f"{source}.columns", dict), times: "ignore"}
    with within(source):
        document = document_from_table(keys)
    if times is None:
        return document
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
    """`keep` is a number of rows, a list of row numbers, or a number of rows for each of some classes."""

    def row_number(value: object, key: str) -> int:
        if not 1 <= (found := expect(value, key, int)) <= len(rows):
            raise InputError(f"{key} should be from 1 to {len(rows)}, the number of rows, not {found}.")
        return found

    if isinstance(keep, list):
        return [rows[row_number(number, "keep") - 1] for number in keep]
    if not isinstance(keep, dict):
        return rows[: row_number(keep, "keep")]
    given = table_of(keep, "keep", sorted({row[label] for row in rows}))
    most = {name: row_number(value, f"keep.{name}") for name, value in given.items()}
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
