"""Read and check TOML that a person wrote. Each mistake raises an InputError that says where it is."""

import math
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from ..errors import InputError

T = TypeVar("T")

_TYPE_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    dict: "a table of names and values",
    list: "a list in square brackets",
}


def toml_files(folder: Path) -> dict[str, Path]:
    """A folder's files by name, without the hidden copies that editors and macOS leave there."""
    return {path.stem: path for path in sorted(folder.glob("[!.]*.toml"))}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("save this file as UTF-8.") from None


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the name of a file, a step or a key in front of any message that is raised inside."""
    try:
        yield
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{place}: {error}") from None


def expect(value: object, key: str, *types: type[T]) -> T:
    """`value`, if it has one of the types. None is a missing value, and true and false are not numbers."""
    if value is None:
        raise InputError(f"{key} is missing.")
    if type(value) not in types:
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in types if kind is not int or float not in types)
        raise InputError(f"{key} should be {wanted}, not {value!r:.60}.")
    return cast(T, value)


def one_of(value: Any, key: str, choices: Collection[str]) -> Any:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{key}: {value!r} is not one of {', '.join(choices)}.")
    return value


def table_of(value: object, key: str, names: Collection[str]) -> dict[str, Any]:
    """`value`, if it is a table that has no keys but these names."""
    return {one_of(name, key, names): entry for name, entry in expect(value, key, dict).items()}


def paragraph(table: Mapping[str, Any], key: str) -> str:
    """An optional text, with its line breaks taken out."""
    return " ".join(expect(table.get(key, ""), key, str).split())


def menu_order(table: dict[str, Any]) -> float:
    """Take out the key that gives a file its place in a menu. A file without one comes last."""
    return expect(table.pop("order", math.inf), "order", int, float)
