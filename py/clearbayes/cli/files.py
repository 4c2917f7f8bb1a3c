"""Reading the user's tables, and checking where output is to go."""

import os
import sys
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..columns.encoder import MOST_PROBLEMS, CellProblem
from ..data.delimited import SEPARATORS
from ..data.read import reading_table
from ..data.table import Table
from ..errors import InputError
from ..numerals import counted
from ..views.text import quoted
from .console import Console


def read(
    path: str, args: Namespace, console: Console, expected: Collection[str] = (), label: str | None = None
) -> Table:
    """Read a table, and tell what was guessed. `label` is a column that the user says it has."""
    if not path:
        raise InputError("The file's name is empty.")
    file = path if path != "-" else sys.stdin.buffer.read() if sys.stdin else b""
    choices = {name: getattr(args, name) for name in ("sheet", "separator", "decimal", "encoding")}
    table = console.run(reading_table(file, header=args.header, expected=expected, **choices))
    if label and args.header is None and _has_missed_header(table, label):
        table = console.run(reading_table(file, header=True, expected=expected, **choices))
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
    """Is the label's name the first cell of some column, and in no other cell of that column?"""
    if table.reading.header or label.isdecimal() or label in table or len(table) < 2:
        return False
    return any(cells[0].strip() == label and cells.count(cells[0]) == 1 for cells in table.columns)
