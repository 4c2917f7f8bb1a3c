"""Files that are used together with the document: rows to test on or to label, and a saved model."""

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


class Attached(TypedDict):
    path: str  # Each purpose has one path, and a new file replaces the old one there.
    serial: int  # This is different for each new file.
    name: str
    sheet: str | None


class Sheets(TypedDict):
    names: list[str]
    read: str


def sheets_of(table: Table) -> Sheets | None:
    """The sheets to choose from, or None if there are fewer than two."""
    names, read = table.reading.sheets, table.reading.sheet
    return {"names": list(names), "read": read} if read and len(names) > 1 else None


def reading_attached(bench: Workbench, file: Attached, expected: list[str]) -> Job[tuple[Table, int]]:
    """The file's table, and a checksum that identifies the file if it is opened again."""

    def reading() -> Job[tuple[Table, int]]:
        path = Path(file["path"])
        checksum = crc32(path.read_bytes())
        try:
            table = yield from reading_table(path, sheet=file["sheet"], expected=expected, limits=PAGE)
        except InputError as error:
            cause = str(error).replace(path.name, file["name"])
            raise InputError(f"Could not read “{file['name']}”. {cause}") from None
        return table, crc32((table.reading.sheet or "").encode(), checksum)

    return bench.remember_job(file["path"], (), (file, expected), reading)


def attached_model(bench: Workbench, file: Attached) -> TableModel:
    path, name = file["path"], f"“{file['name']}”"
    return bench.remember(path, (), file, lambda: loads(Path(path).read_bytes(), name).fitted_)
