"""CSV that a spreadsheet opens as it was meant, and that `read_table` reads back cell for cell."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from ..jobs import Job, finish

BLOCK_CELLS = 20_000
Columns = Sequence[Sequence[str]]

# A spreadsheet takes a cell that starts like this for a formula. An apostrophe before it keeps it text;
# a cell that starts with apostrophes already gets one more, so that reading can always take one off.
_FORMULA = r"'*(?:[\t\r]|\s*[-=+@－＝＋＠])"
_NUMBER = r" *[-+][$£€]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%? *\Z"
_NEEDS_GUARD = re.compile(rf"(?!{_NUMBER}){_FORMULA}")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')
_NEEDS_CARE = re.compile(rf'[",;|\t\r\n]|\0{_FORMULA}')


def _field(cell: str) -> str:
    if _NEEDS_GUARD.match(cell):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _fields(cells: Sequence[str]) -> Sequence[str]:
    return list(map(_field, cells)) if _NEEDS_CARE.search("\0" + "\0".join(cells)) else cells


def unguard(cells: list[str]) -> list[str]:
    """A column without the apostrophes that keep its cells from being formulas."""
    blocks = (cells[start : start + BLOCK_CELLS] for start in range(0, len(cells), BLOCK_CELLS))
    if not any("'" in text and "\0'" in "\0" + text for text in map("\0".join, blocks)):
        return cells
    return [cell[1:] if cell[:1] == "'" and _NEEDS_GUARD.match(cell, 1) else cell for cell in cells]


def csv_blocks(names: Sequence[str], columns: Columns) -> Iterator[str]:
    """The text of a CSV file: first the header, and then some rows at a time.

    >>> "".join(csv_blocks(["note", "n"], [["=1+1", "a, b"], ["-5", ""]])).splitlines()
    ['note,n', "'=1+1,-5", '"a, b",']
    """
    yield ",".join(_fields(names)) + "\r\n"
    step = BLOCK_CELLS // len(columns) + 1
    for start in range(0, len(columns[0]), step):
        fields = (_fields(column[start : start + step]) for column in columns)
        yield "\r\n".join(map(",".join, zip(*fields, strict=True))) + "\r\n"


def writing_csv(path: str | PathLike[str], names: Sequence[str], columns: Columns) -> Job[None]:
    """`write_csv` as a job."""
    blocks = sum(map(len, columns)) / BLOCK_CELLS + 1
    # Without the byte-order mark, Excel reads UTF-8 as the system's legacy encoding.
    with Path(path).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        for done, block in enumerate(csv_blocks(names, columns)):
            file.write(block)
            yield {"fraction": done / blocks, "text": "Writing the file"}


def write_csv(path: str | PathLike[str], names: Sequence[str], columns: Columns) -> None:
    """Write columns of text as a CSV file in which no cell becomes a formula."""
    finish(writing_csv(path, names, columns))
