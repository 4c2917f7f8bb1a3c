"""Sheets of xlsx, xls and ods workbooks, as rows of text."""

import datetime
import io
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError
from ..views.text import quoted, quoted_list
from .limits import Limits

BLOCK_CELLS = 10_000
UNPACKED = 5  # a sheet's XML is about this many times the size of the same table as CSV


class WorkbookSheet:
    """One sheet of a workbook: the one asked for, by name or position from 1, or else the fullest on view."""

    def __init__(self, data: bytes, wanted: str | int | None, limits: Limits | None) -> None:
        try:
            if limits and data.startswith(b"PK"):
                parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
                limits.check_bytes(sum(part.file_size for part in parts) // UNPACKED)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            self.names = tuple(sheet.name for sheet in listed)
            visible = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
            choices = (visible or self.names) if wanted is None else [self._find(str(wanted))]
            if not choices:
                raise InputError("This workbook has no sheets of cells.")
            merges = not _is_ods(data)  # of which the reader tells nothing
            sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in choices)
            self._sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
            self._merged = self._sheet.merged_cell_ranges if merges else []
        except PasswordError:
            raise InputError(
                "This workbook needs a password. Save a copy without one and open that."
            ) from None
        except (CalamineError, zipfile.BadZipFile) as error:
            raise InputError(
                f"This is not a workbook that can be read ({error}). If it is an archive, unpack it; "
                "otherwise save it again as xlsx or CSV."
            ) from None
        self.name, self.height = self._sheet.name, self._sheet.total_height + 1
        self.filled = 0  # cells that took the value of a merged one above
        if limits:
            limits.check_shape(self._sheet.height - 1, self._sheet.width)

    def _find(self, wanted: str) -> str:
        positions = {str(at): name for at, name in enumerate(self.names, 1)}
        if wanted not in self.names and wanted not in positions:
            raise InputError(
                f"There is no sheet {quoted(wanted)}. The sheets are {quoted_list(self.names, 12)}."
            )
        return wanted if wanted in self.names else positions[wanted]

    def __iter__(self) -> Iterator[list[list[str]]]:
        if not self._sheet.height:
            return
        rows = self._filled_down() if self._merged else self._sheet.iter_rows()
        while block := list(islice(rows, BLOCK_CELLS // self._sheet.width + 1)):
            yield [[cell if type(cell) is str else _text(cell) for cell in row] for row in block]

    def _filled_down(self) -> Iterator[list[Any]]:
        """The rows, each with its own copy of a cell that is merged over several of them in one column."""
        left = (self._sheet.start or (0, 0))[1]
        starts: dict[int, list[tuple[int, int]]] = {}
        for (top, column), (bottom, right) in self._merged:
            if column == right and 0 <= column - left < self._sheet.width:
                starts.setdefault(top, []).append((column - left, bottom))
        held: dict[int, tuple[Any, int]] = {}
        for number, row in enumerate(self._sheet.iter_rows()):
            held = {at: (cell, bottom) for at, (cell, bottom) in held.items() if bottom >= number}
            for at, (cell, _) in held.items():
                if row[at] == "" and cell != "":
                    row[at] = cell
                    self.filled += 1
            held |= {at: (row[at], bottom) for at, bottom in starts.get(number, ())}
            yield row


def _is_ods(data: bytes) -> bool:
    return data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # all the digits that a spreadsheet shows
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
