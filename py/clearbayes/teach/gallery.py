"""The gallery: one TOML file an example, in `examples/`. A file's name, without `.toml`, is its id.

A file has the keys that `example_format` describes, and two more for the menu:

    group = "Textbooks"    # the heading that it comes under; "More examples" if left out
    order = 20             # lower comes first, and a group stands where its first example does
"""

from operator import itemgetter
from pathlib import Path
from typing import TypedDict

from ..document import Document
from ..errors import InputError
from .example_format import document_from_table
from .toml_input import expect, menu_order, read_toml, toml_files, within

OPENING = "spam_filter"
FOLDER = Path(__file__).with_name("examples")


class ExampleEntry(TypedDict):
    id: str
    title: str
    group: str
    about: str


def catalogue() -> list[ExampleEntry]:
    """Every example, in display order, with each group's examples together."""
    entries = [entry for _, entry, _ in sorted(map(_read, toml_files(FOLDER).values()), key=itemgetter(0))]
    groups = list(dict.fromkeys(entry["group"] for entry in entries))
    return sorted(entries, key=lambda entry: groups.index(entry["group"]))


def load(id: str) -> Document:
    """The example as it opens.

    >>> load("four_emails")["rows"][0]
    ['free money now', 'spam']
    """
    files = toml_files(FOLDER)
    if id not in files:
        raise InputError(f"There is no example called {id!r}. The examples are: {', '.join(files)}.")
    return _read(files[id])[2]


def _read(path: Path) -> tuple[float, ExampleEntry, Document]:
    """An example's order, menu entry and document."""
    with within(path.name):
        table = read_toml(path)
        order, group = menu_order(table), expect(table.pop("group", "More examples"), "group", str)
        document = document_from_table(table)
    entry = ExampleEntry(id=path.stem, title=document["title"], group=group, about=document["about"])
    return order, entry, document
