"""Files that sit beside the document: rows to test on or to label, and a saved model."""

from pathlib import Path
from typing import TypedDict
from zlib import crc32

from ...classifier.storage import loads
from ...classifier.table_model import TableModel
from ...data.limits import PAGE
from ...data.read import reading_table
from ...data.table import Table
from ...errors import InputError
from ...jobs import Job
from ..workbench import Workbench
from .sharing import sharing


class Attached(TypedDict):
    path: str  # each use has one path, which the next file takes over
    serial: int  # tells the files at a path apart
    name: str
    sheet: str | None


class Sheets(TypedDict):
    names: list[str]
    read: str


def sheets_of(table: Table) -> Sheets | None:
    """None unless there is a choice."""
    names, read = table.reading.sheets, table.reading.sheet
    return {"names": list(names), "read": read} if read and len(names) > 1 else None


def reading_attached(bench: Workbench, file: Attached, expected: list[str]) -> Job[tuple[Table, int]]:
    """The file's table, and a checksum by which it is known if it is opened again."""

    def reading() -> Job[tuple[Table, int]]:
        checksum = crc32(Path(file["path"]).read_bytes())
        try:
            table = yield from reading_table(
                file["path"], sheet=file["sheet"], expected=expected, limits=PAGE
            )
        except InputError as error:
            cause = str(error).replace(Path(file["path"]).name, file["name"])
            raise InputError(f"Could not read “{file['name']}”. {cause}") from None
        return table, crc32((table.reading.sheet or "").encode(), checksum)

    return sharing(bench, file["path"], (), (file, expected), reading)


def attached_model(bench: Workbench, file: Attached) -> TableModel:
    def read() -> TableModel:
        return loads(Path(file["path"]).read_bytes(), f"“{file['name']}”").fitted_

    return bench.remember(file["path"], (), file, read)
