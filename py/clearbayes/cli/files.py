"""Reading the user's tables, and checking where output is to go."""

import os
import sys
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..columns.encoder import MOST_PROBLEMS, CellProblem
from ..data.delimited import SEPARATORS
from ..data.read import Choices, reading_table
from ..data.table import Table
from ..errors import InputError
from ..evaluate.terminal import run
from ..numerals import counted
from ..views.text import quoted
from .console import Console


def read(
    path: str, args: Namespace, console: Console, expected: Collection[str] = (), label: str | None = None
) -> Table:
    """Read a table, and tell what was guessed. `label` is a column that the user says it has."""
    choices = Choices(
        sheet=args.sheet,
        separator=args.separator,
        header=args.header,
        decimal=args.decimal,
        encoding=args.encoding,
        expected=expected,
    )
    with _on_disk(path) as file:
        table = run(reading_table(file, **choices), console.progress)
        if label and args.header is None and _has_missed_header(table, label):
            choices["header"] = True
            table = run(reading_table(file, **choices), console.progress)
    reading = table.reading
    guesses = []
    if reading.separator:
        guesses.append(f"separator: {SEPARATORS.get(reading.separator, reading.separator)}")
    if reading.format in ("delimited", "workbook"):
        guesses.append(f"header: {'yes' if reading.header else 'no'}")
    if reading.encoding:
        guesses.append(f"encoding: {reading.encoding}")
    size = f"{counted(len(table), 'row')} and {counted(len(table.names), 'column')}"
    source = "standard input" if path == "-" else path
    console.note(f"Read {size} from {source} ({'; '.join(guesses) or reading.format}).", *table.notes)
    return table


def problem_notes(problems: Sequence[CellProblem], rows: Sequence[int]) -> Iterator[str]:
    """A sentence for each column that has cells which cannot be used. `rows` are their rows in the file."""
    by_column: dict[str, list[CellProblem]] = {}
    for problem in problems:
        by_column.setdefault(problem.column, []).append(problem)
    for column, found in by_column.items():
        cells = counted(len(found), "cell") + " or more" * (len(found) >= MOST_PROBLEMS)
        where = f"{'first ' * (len(found) > 1)}in row {rows[found[0].row] + 1:,}"
        yield f"{quoted(column)} has {cells} taken as missing, {where}: {found[0].text}."


def check_output(path: str | None, *inputs: str | None) -> None:
    """Refuse, before any long work, a place that cannot be written or that holds one of the inputs."""
    if path is None:
        return
    target = Path(path)
    if target.is_dir():
        raise InputError(f"Cannot write {target}: it is a folder. Give a file's name.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")
    for source in map(Path, filter(None, inputs)):
        if target.is_file() and source.exists():
            inside = source.is_dir() and source.resolve() in target.resolve().parents[1:]
            if inside or target.samefile(source):
                raise InputError(f"Writing {path} would overwrite the input. Choose another name.")


def _has_missed_header(table: Table, label: str) -> bool:
    """Does the name that the user gave head a column, as its first cell and no other?"""
    if table.reading.header or label.isdecimal() or label in table or len(table) < 2:
        return False
    return any(cells[0].strip() == label and cells.count(cells[0]) == 1 for cells in table.columns)


@contextmanager
def _on_disk(path: str) -> Iterator[Path]:
    if not path:
        raise InputError("The file's name is empty.")
    if path != "-":
        yield Path(path)
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        copy.write_bytes(sys.stdin.buffer.read() if sys.stdin else b"")
        yield copy
