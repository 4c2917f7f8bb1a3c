"""Reading one sheet of an xlsx, xls or ods workbook."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import python_calamine as calamine

from ..errors import InputError
from ..jobs import Job
from ..numerals import counted
from ..views.text import quoted, quoted_list
from .assemble import Assembler
from .decimals import settle_decimals
from .limits import Limits, progress
from .table import Choices, Reading, Table

BLOCK_CELLS = 10_000
XML_TO_CSV_SIZE = 5  # A sheet's XML is about this many times the size of the same table as CSV.


def reading_workbook(data: bytes, choices: Choices, limits: Limits) -> Job[Table]:
    """Read the sheet that was chosen, by name or position from 1, or else the largest visible one."""
    yield {"fraction": 0.0, "text": "Opening the workbook"}
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        limits.check_bytes(sum(part.file_size for part in parts) // XML_TO_CSV_SIZE)
        # calamine cannot list the merged cells of an ods file.
        lists_merges = all(part.filename != "content.xml" for part in parts)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        visible = [sheet.name for sheet in listed if sheet.visible == calamine.SheetVisibleEnum.Visible]
        wanted = (visible or names) if choices.get("sheet") is None else [_find(str(choices["sheet"]), names)]
        if not wanted:
            raise InputError("This workbook has no sheets of cells.")
        sheets = (book.get_sheet_by_name(name, load_merged_cells=lists_merges) for name in wanted)
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        merged = _merged_downwards(sheet) if lists_merges else {}
    except calamine.PasswordError:
        raise InputError("This workbook needs a password. Save a copy without one and open that.") from None
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"This is not a workbook that can be read ({error}). If it is an archive, unpack it; "
            "otherwise save it again as xlsx or CSV."
        ) from None
    limits.check_shape(sheet.height - 1, sheet.width)
    copies = 0

    def filled_rows() -> Iterator[list[Any]]:
        """A cell that is merged over several rows is copied into each of them."""
        nonlocal copies
        above: list[tuple[int, int, Any]] = []  # the column, last row and value of each merged cell
        for number, row in enumerate(sheet.iter_rows()):
            above = [(at, last, cell) for at, last, cell in above if last >= number]
            for at, _, cell in above:
                if row[at] == "" and cell != "":
                    row[at] = cell
                    copies += 1
            above += [(at, last, row[at]) for at, last in merged.get(number, ())]
            yield row

    def blocks() -> Iterator[list[list[str]]]:
        rows = filled_rows() if merged else sheet.iter_rows()
        while block := list(islice(rows, BLOCK_CELLS // sheet.width + 1)):
            yield [[cell if type(cell) is str else _text(cell) for cell in row] for row in block]

    reading = Reading("workbook", sheet=sheet.name, sheets=names)
    assembler = Assembler(blocks() if sheet.height else [], reading, choices, limits)
    for count in assembler.gather():
        yield progress(count / (sheet.total_height + 1), count)
    table = assembler.take(len(assembler))
    settle_decimals(table, choices.get("decimal"))
    if copies:
        table.notes.append(f"Gave {counted(copies, 'cell')} the value of the cell that is merged over them.")
    if others := [name for name in names if name != sheet.name]:
        table.notes.insert(0, f"Read the sheet {quoted(sheet.name)}, and not {quoted_list(others)}.")
    return table


def _find(wanted: str, names: Sequence[str]) -> str:
    known = {str(at): name for at, name in enumerate(names, 1)} | {name: name for name in names}
    if wanted not in known:
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {quoted_list(names, 12)}.")
    return known[wanted]


def _merged_downwards(sheet: calamine.CalamineSheet) -> dict[int, list[tuple[int, int]]]:
    """The merged cells that are one column wide. For each first row, this lists their column and last row."""
    left, merged = (sheet.start or (0, 0))[1], dict[int, list[tuple[int, int]]]()
    for (top, column), (bottom, right) in sheet.merged_cell_ranges or ():
        if column == right and 0 <= column - left < sheet.width:
            merged.setdefault(top, []).append((column - left, bottom))
    return merged


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet shows no more than 15 digits.
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
