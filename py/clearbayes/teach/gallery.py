"""The gallery: one TOML file an example, in `examples/`. A file's name, without `.toml`, is its id.

A file has the keys that `example_format` describes, and two more for the menu:

    group = "Textbooks"    # the heading that it comes under; "More examples" if left out
    order = 20             # lower comes first, and a group stands where its first example does
"""

import math
import tomllib
from pathlib import Path
from typing import TypedDict

from ..document import Document
from ..errors import InputError
from .example_format import document_from_table, expect

OPENING = "spam_filter"
FOLDER = Path(__file__).with_name("examples")


class ExampleEntry(TypedDict):
    id: str
    title: str
    group: str
    about: str


def catalogue() -> list[ExampleEntry]:
    """Every example, in display order, with each group's examples together."""
    ranked = sorted((_read(name) for name in _names()), key=lambda example: example[0])
    entries = [entry for _, entry, _ in ranked]
    groups = list(dict.fromkeys(entry["group"] for entry in entries))
    return sorted(entries, key=lambda entry: groups.index(entry["group"]))


def load(id: str) -> Document:
    """The example as it opens.

    >>> load("four_emails")["rows"][0]
    ['free money now', 'spam']
    """
    if id not in _names():
        raise InputError(f"There is no example called {id!r}. The examples are: {', '.join(_names())}.")
    return _read(id)[2]


def _names() -> list[str]:
    # Editors and macOS leave hidden files with the same ending beside the real ones.
    return sorted(path.stem for path in FOLDER.glob("[!.]*.toml"))


def _read(name: str) -> tuple[float, ExampleEntry, Document]:
    """An example's order, menu entry and document."""
    path = FOLDER / f"{name}.toml"
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        order = expect(table.pop("order", math.inf), "order", int, float)
        group = expect(table.pop("group", "More examples"), "group", str)
    except UnicodeDecodeError:
        raise InputError(f"{path.name}: save this file as UTF-8.") from None
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path.name}: {error}") from None
    document = document_from_table(table, path.name)
    entry: ExampleEntry = {"id": name, "title": document["title"], "group": group, "about": document["about"]}
    return order, entry, document
