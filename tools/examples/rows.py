"""Ordering an example's rows and writing them into its file."""

import csv
import hashlib
import io
from collections.abc import Iterable, Sequence

from clearbayes.teach import gallery

OPENER = "rows = '''\n"


def fingerprint(text: str) -> str:
    """Eight hex digits that stand for a text."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def shuffled(rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    """The rows in order of their hashes, which unlike `random.shuffle` is the same in every Python."""
    return sorted(rows, key=lambda row: fingerprint(",".join(row)))


def write_rows(example: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Replace the rows, which end the example's file, and check that it still loads."""
    path = gallery.FOLDER / f"{example}.toml"
    head = path.read_text(encoding="utf-8").partition(OPENER)[0]
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([header, *rows])
    path.write_text(f"{head}{OPENER}{table.getvalue()}'''\n", encoding="utf-8", newline="\n")
    print(f"{path.name}: {len(gallery.load(example)['rows'])} rows, {path.stat().st_size:,} bytes")
