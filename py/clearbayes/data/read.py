"""Files to tables."""

import codecs
import gc
import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal, TextIO, TypedDict, Unpack

from ..errors import InputError
from ..jobs import Job, Progress, finish
from ..numerals import counted
from ..views.text import quoted, quoted_list
from .arff import Arff, looks_like_arff
from .assemble import Assembler
from .decimals import settle_decimals
from .delimited import Delimited
from .encoding import detect_encoding
from .limits import Limits, check_padding
from .records import looks_like_json, records
from .table import Reading, Table
from .write import unguard

HEAD_BYTES = 1 << 24  # what `read_chunks` tells the encoding from
STEP_CELLS = 5000  # between reports of progress

_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Choices(TypedDict, total=False):
    """What may be said about a file. Whatever is absent or None is guessed."""

    sheet: str | int | None  # a name, or a position from 1
    separator: str | None  # a character; " " for runs of spaces; "" for a single column
    header: bool | None
    decimal: Literal[".", ","] | None
    encoding: str | None
    expected: Collection[str]  # names that the header is likely to hold
    limits: Limits | None


def read_table(path: str | PathLike[str], **choices: Unpack[Choices]) -> Table:
    """Read delimited text, a workbook, ARFF, JSON Lines, or a folder with a sub-folder for each class.

    The format is told from the contents. `sheet`, `separator`, `header`, `decimal` and `encoding` overrule
    the guesses, which are in the table's `reading`. Its `notes` tell of all that was skipped or changed.
    """
    # Rows hold no cycles, but each few thousand would have the collector walk all the cells read so far.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return finish(reading_table(path, **choices))
    finally:
        if collecting:
            gc.enable()


def reading_table(path: str | PathLike[str], **choices: Unpack[Choices]) -> Job[Table]:
    """`read_table` as a job."""
    _check(choices)
    file, limits = Path(path), choices.get("limits")
    with _plain_errors(file):
        if file.is_dir():
            from .folder import reading_folder

            return (yield from reading_folder(file, choices.get("encoding"), limits))
        if limits:
            limits.check_bytes(file.stat().st_size)
        data = file.read_bytes()
        if data.startswith(_WORKBOOK_STARTS):
            return (yield from _reading_workbook(data, choices))
        encoding = choices.get("encoding") or detect_encoding(data)
        table = yield from _reading_stream(io.BytesIO(data), encoding, len(data), choices)
    table.reading = replace(table.reading, encoding=encoding)
    return table


def reading_text(text: str, **choices: Unpack[Choices]) -> Job[Table]:
    """Read a table from text, such as the clipboard's."""
    _check(choices)
    data = text.encode(errors="replace")
    if limits := choices.get("limits"):
        limits.check_bytes(len(data))
    return (yield from _reading_stream(io.BytesIO(data), "utf-8", len(data), choices))


def read_chunks(path: str | PathLike[str], rows: int = 50_000, **choices: Unpack[Choices]) -> Iterator[Table]:
    """Read a file as tables of up to `rows` rows. Delimited text is never held in memory all at once.

    The guesses are made from the start of the file, and each table has the notes on its own rows.
    """
    _check(choices)
    if rows < 1:
        raise InputError(f"A chunk needs at least 1 row, not {rows}.")
    file = Path(path)
    with _plain_errors(file):
        if file.is_file():
            with file.open("rb") as raw:
                head = raw.read(HEAD_BYTES) + raw.readline(HEAD_BYTES)
                if raw.peek(1) and not head.startswith(_WORKBOOK_STARTS):
                    encoding = choices.get("encoding") or detect_encoding(head).replace("ascii", "utf-8")
                    raw.seek(0)
                    stream = io.TextIOWrapper(raw, encoding, newline="")
                    if _format(stream) == "delimited":
                        yield from _delimited_chunks(stream, rows, choices)
                        return
    whole = read_table(file, **choices)
    for start in range(0, len(whole), rows):
        columns = [column[start : start + rows] for column in whole.columns]
        yield Table(whole.names, columns, [] if start else whole.notes, whole.reading)


def _check(choices: Choices) -> None:
    if unknown := sorted(choices.keys() - Choices.__annotations__.keys()):
        raise TypeError(f"There is no choice {quoted_list(unknown)} in reading a table.")
    if choices.get("decimal") not in (None, ".", ","):
        raise InputError("The decimal mark must be “.” or “,”.")
    try:
        codecs.lookup(choices.get("encoding") or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding called {quoted(str(choices['encoding']))}.") from None


@contextmanager
def _plain_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or file}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(
            f"Part of this file is not {getattr(error, 'encoding', 'readable')} text as the rest is. "
            "Save it again as UTF-8, or give its encoding."
        ) from error


def _progress(fraction: float, rows: int) -> Progress:
    return {"fraction": min(1.0, fraction), "text": f"Read {counted(rows, 'row')}"}


def _format(stream: TextIO) -> str:
    head = stream.read(1 << 16).removeprefix("\ufeff")
    stream.seek(0)
    if head.lstrip()[:14].lower().startswith(("<!doctype html", "<html", "<?xml", "%pdf-", "{\\rtf")):
        raise InputError("This is a web page or a document, not a table. Save the table as CSV or xlsx.")
    return "arff" if looks_like_arff(head) else "json" if looks_like_json(head) else "delimited"


def _reading_stream(raw: io.BytesIO, encoding: str, size: int, choices: Choices) -> Job[Table]:
    stream = io.TextIOWrapper(raw, encoding, newline="")
    form, limits = _format(stream), choices.get("limits")
    if form == "json":
        return (yield from _reading_json(stream.read().removeprefix("\ufeff"), limits))
    if form == "arff":
        arff = Arff(line.removeprefix("\ufeff") for line in stream)
        width = len(arff.names)
        cells: list[str] = []
        for count, row in enumerate(arff, 1):
            cells += row
            if count % (STEP_CELLS // width + 1) == 0:
                if limits:
                    limits.check_shape(count, width)
                yield _progress(raw.tell() / size, count)
        table = Table(arff.names, [cells[at::width] for at in range(width)], arff.notes)
        table.reading = Reading("arff", nominal=tuple(table.names[at] for at in arff.nominal))
        return _with_rows(table)
    source = Delimited(stream, choices.get("separator"))
    assembler = _assembler(source, choices)
    for count in assembler.gather():
        yield _progress(raw.tell() / max(1, size), count)
    return _with_rows(_tidied(assembler.take(len(assembler)), source, choices.get("decimal")))


def _assembler(source: Delimited, choices: Choices) -> Assembler:
    reading = Reading(separator=source.separator)
    return Assembler(
        source, reading, choices.get("header"), choices.get("expected", ()), choices.get("limits")
    )


def _delimited_chunks(stream: TextIO, rows: int, choices: Choices) -> Iterator[Table]:
    source = Delimited(stream, choices.get("separator"))
    assembler = _assembler(source, choices)
    decimal: str | None = choices.get("decimal")
    for _ in assembler.gather():
        while len(assembler) > rows:
            table = _tidied(assembler.take(rows), source, decimal)
            decimal = table.reading.decimal
            yield table
    yield _with_rows(_tidied(assembler.take(rows), source, decimal))


def _tidied(table: Table, source: Delimited, decimal: str | None) -> Table:
    """Note stray quotes, take off formula guards and settle the decimal mark."""
    if source.splitter.strays:
        table.notes.append(
            f"Kept stray quotes as part of the text in {counted(source.splitter.strays, 'row')}."
        )
        source.splitter.strays = 0
    names, columns = unguard(table.names), list(map(unguard, table.columns))
    if names is not table.names or any(
        new is not old for new, old in zip(columns, table.columns, strict=True)
    ):
        note = "Removed the apostrophe that keeps a cell starting with =, +, - or @ from being a formula."
        table = Table(names, columns, [*table.notes, note], table.reading)
    table.reading = replace(table.reading, decimal=settle_decimals(table, decimal))
    return table


def _reading_workbook(data: bytes, choices: Choices) -> Job[Table]:
    from .workbook import WorkbookSheet

    yield {"fraction": 0.0, "text": "Opening the workbook"}
    limits = choices.get("limits")
    sheet = WorkbookSheet(data, choices.get("sheet"), limits)
    reading = Reading("workbook", sheet=sheet.name, sheets=sheet.names)
    assembler = Assembler(sheet, reading, choices.get("header"), choices.get("expected", ()), limits)
    for count in assembler.gather():
        yield _progress(count / sheet.height, count)
    table = assembler.take(len(assembler))
    table.reading = replace(table.reading, decimal=settle_decimals(table, choices.get("decimal")))
    if sheet.filled:
        table.notes.append(
            f"Gave {counted(sheet.filled, 'cell')} the value of the cell that is merged over them."
        )
    if others := [name for name in sheet.names if name != sheet.name]:
        table.notes.insert(0, f"Read the sheet {quoted(sheet.name)}, and not {quoted_list(others)}.")
    return _with_rows(table, f"The sheet {quoted(sheet.name)}")


def _reading_json(text: str, limits: Limits | None) -> Job[Table]:
    columns: dict[str, list[str]] = {}
    given = 0
    for count, (record, end) in enumerate(records(text), 1):
        given += len(record)
        if record.keys() != columns.keys():
            check_padding(count * len(columns.keys() | record.keys()), given)
            columns |= {name: [""] * (count - 1) for name in record if name not in columns}
            record = dict.fromkeys(columns, "") | record
        for name, cell in record.items():
            columns[name].append(cell)
        if count % (STEP_CELLS // (len(columns) + 1) + 1) == 0:
            if limits:
                limits.check_shape(count, len(columns))
            yield _progress(end / len(text), count)
    return _with_rows(Table(list(columns), list(columns.values()), reading=Reading("json")))


def _with_rows(table: Table, subject: str = "This file") -> Table:
    if not table.names:
        raise InputError(f"{subject} is empty.")
    if not len(table):
        raise InputError(
            f"{subject} has the column names {quoted_list(table.names)}, but no rows below them."
        )
    return table
