"""Reading a file as a table: telling its format, and passing it to the reader for that format."""

import codecs
import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TextIO, Unpack

from ..errors import InputError
from ..jobs import Job, finish
from ..numerals import counted
from ..views.text import quoted, quoted_list
from .arff import looks_like_arff, reading_arff
from .assemble import Assembler
from .decimals import settle_decimals
from .delimited import Delimited
from .encoding import detect_encoding
from .folder import reading_folder
from .limits import Limits, progress
from .records import looks_like_json, reading_json
from .table import Choices, Format, Reading, Table
from .write import unguard

HEAD_BYTES = 1 << 24  # `read_chunks` detects the encoding from this many bytes.

_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(path: str | PathLike[str], **choices: Unpack[Choices]) -> Table:
    """Read delimited text, a workbook, ARFF, JSON Lines, or a folder with a sub-folder for each class.

    The format is detected from the contents. `sheet`, `separator`, `header`, `decimal` and `encoding` replace
    the guesses, which are in the table's `reading`. Its `notes` list everything that was skipped or changed.
    """
    # The garbage collector would scan all the cells again and again, although rows hold no reference cycles.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return finish(reading_table(path, **choices))
    finally:
        if collecting:
            gc.enable()


def reading_table(path: str | PathLike[str] | bytes, **choices: Unpack[Choices]) -> Job[Table]:
    """`read_table` as a job. It also takes the bytes of a file in place of its path."""
    limits = _checked_limits(choices)
    with _clear_errors(path):
        if isinstance(path, bytes):
            data = path
        elif Path(path).is_dir():
            return (yield from reading_folder(Path(path), choices.get("encoding"), limits))
        else:
            limits.check_bytes(Path(path).stat().st_size)
            data = Path(path).read_bytes()
        if data.startswith(_WORKBOOK_STARTS):
            from .workbook import reading_workbook  # The page downloads its library only when it is needed.

            return _checked_size((yield from reading_workbook(data, choices, limits)), limits)
        encoding = choices.get("encoding") or detect_encoding(data)
        table = yield from _reading_encoded(data, encoding, choices, limits)
    table.reading = replace(table.reading, encoding=encoding)
    return table


def reading_text(text: str, **choices: Unpack[Choices]) -> Job[Table]:
    """Read a table from text, such as the clipboard's."""
    data, limits = text.encode(errors="replace"), _checked_limits(choices)
    limits.check_bytes(len(data))
    return (yield from _reading_encoded(data, "utf-8", choices, limits))


def read_chunks(path: str | PathLike[str], rows: int = 50_000, **choices: Unpack[Choices]) -> Iterator[Table]:
    """Read a file as tables of up to `rows` rows. Delimited text is never held in memory all at once.

    The guesses are made from the start of the file, and each table has the notes on its own rows.
    """
    limits = _checked_limits(choices)
    if rows < 1:
        raise InputError(f"A chunk needs at least 1 row, not {rows}.")
    if Path(path).is_file():
        with _clear_errors(path), Path(path).open("rb") as raw:
            head = raw.read(HEAD_BYTES) + raw.readline(HEAD_BYTES)
            if raw.peek(1) and not head.startswith(_WORKBOOK_STARTS):
                encoding = choices.get("encoding") or detect_encoding(head).replace("ascii", "utf-8")
                raw.seek(0)
                stream = io.TextIOWrapper(raw, encoding, newline="")
                if _detect_format(stream) == "delimited":
                    yield from _delimited_chunks(stream, rows, choices, limits)
                    return
    whole = read_table(path, **choices)
    for start in range(0, len(whole), rows):
        columns = [column[start : start + rows] for column in whole.columns]
        yield Table(whole.names, columns, [] if start else whole.notes, whole.reading)


def _checked_limits(choices: Choices) -> Limits:
    """Refuse any choice that is not valid, and return the limits that apply."""
    if unknown := sorted(choices.keys() - Choices.__annotations__.keys()):
        raise TypeError(f"There is no choice {quoted_list(unknown)} in reading a table.")
    if choices.get("decimal") not in (None, ".", ","):
        raise InputError("The decimal mark must be “.” or “,”.")
    try:
        codecs.lookup(choices.get("encoding") or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding called {quoted(str(choices['encoding']))}.") from None
    return choices.get("limits") or Limits()


@contextmanager
def _clear_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(
            f"Part of this file is not {getattr(error, 'encoding', 'readable')} text as the rest is. "
            "Save it again as UTF-8, or give its encoding."
        ) from error


def _detect_format(stream: TextIO) -> Format:
    """This leaves the stream at the start of its text, after any byte-order mark."""
    head = stream.read(1 << 16)
    stream.seek(0)
    if head.startswith("\ufeff"):
        head = head.removeprefix(stream.read(1))
    if head.lstrip()[:14].lower().startswith(("<!doctype html", "<html", "<?xml", "%pdf-", "{\\rtf")):
        raise InputError("This is a web page or a document, not a table. Save the table as CSV or xlsx.")
    return "arff" if looks_like_arff(head) else "json" if looks_like_json(head) else "delimited"


def _reading_encoded(data: bytes, encoding: str, choices: Choices, limits: Limits) -> Job[Table]:
    stream = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    form = _detect_format(stream)
    if form == "json":
        return _checked_size((yield from reading_json(stream.read(), limits)), limits)
    if form == "arff":
        return _checked_size((yield from reading_arff(stream, len(data), limits)), limits)
    source = Delimited(stream, choices.get("separator"))
    assembler = Assembler(source, Reading(separator=source.separator), choices, limits)
    for count in assembler.gather():
        yield progress(stream.buffer.tell() / max(1, len(data)), count)
    return _checked_size(_tidied(assembler.take(len(assembler)), source, choices.get("decimal")), limits)


def _delimited_chunks(stream: TextIO, rows: int, choices: Choices, limits: Limits) -> Iterator[Table]:
    source = Delimited(stream, choices.get("separator"))
    assembler = Assembler(source, Reading(separator=source.separator), choices, limits)
    decimal: str | None = choices.get("decimal")
    for _ in assembler.gather():
        while len(assembler) > rows:
            table = _tidied(assembler.take(rows), source, decimal)
            decimal = table.reading.decimal
            yield table
    yield _checked_size(_tidied(assembler.take(rows), source, decimal), limits)


def _tidied(table: Table, source: Delimited, decimal: str | None) -> Table:
    """Report stray quotes, remove the apostrophes that guard formulas, and settle the decimal mark."""
    if source.stray_quotes:
        table.notes.append(f"Kept stray quotes as part of the text in {counted(source.stray_quotes, 'row')}.")
        source.stray_quotes = 0
    names, columns = unguard(table.names), list(map(unguard, table.columns))
    if (names, columns) != (table.names, table.columns):
        note = "Removed the apostrophe that keeps a cell starting with =, +, - or @ from being a formula."
        table = Table(names, columns, [*table.notes, note], table.reading)
    settle_decimals(table, decimal)
    return table


def _checked_size(table: Table, limits: Limits) -> Table:
    limits.check_shape(len(table), len(table.names))
    source = f"The sheet {quoted(table.reading.sheet)}" if table.reading.sheet else "This file"
    if not table.names:
        raise InputError(f"{source} is empty.")
    if not len(table):
        raise InputError(f"{source} has the column names {quoted_list(table.names)}, but no rows below them.")
    return table
