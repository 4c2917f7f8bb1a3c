"""CSV that a spreadsheet opens as it was meant, and that `read_table` reads back cell for cell."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from ..jobs import Job, finish

BLOCK_CELLS = 20_000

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
    """A column without the apostrophes that guard formulas; the same list if it has none."""
    blocks = (cells[start : start + BLOCK_CELLS] for start in range(0, len(cells), BLOCK_CELLS))
    if not any("'" in text and "\0'" in "\0" + text for text in map("\0".join, blocks)):
        return cells
    plain = [cell[1:] if cell[:1] == "'" and _NEEDS_GUARD.match(cell, 1) else cell for cell in cells]
    return cells if plain == cells else plain


def csv_text(names: Sequence[str] | None, columns: Sequence[Sequence[str]]) -> str:
    """Lines of CSV, under a header if there are `names`.

    >>> csv_text(["note", "n"], [["=1+1", "a, b"], ["-5", ""]]).splitlines()
    ['note,n', "'=1+1,-5", '"a, b",']
    """
    header = [] if names is None else [",".join(_fields(names))]
    return "\r\n".join([*header, *map(",".join, zip(*map(_fields, columns), strict=True)), ""])


def _blocks(columns: Sequence[Sequence[str]]) -> Iterator[tuple[float, list[Sequence[str]]]]:
    rows, step = len(columns[0]) if columns else 0, BLOCK_CELLS // max(1, len(columns)) + 1
    for start in range(0, rows, step):
        yield start / rows, [column[start : start + step] for column in columns]


def writing_csv(
    path: str | PathLike[str], names: Sequence[str], columns: Sequence[Sequence[str]]
) -> Job[None]:
    """`write_csv` as a job."""
    # Without the byte-order mark, Excel reads UTF-8 as the system's legacy encoding.
    with Path(path).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        file.write(csv_text(names, []))
        for fraction, block in _blocks(columns):
            yield {"fraction": fraction, "text": "Writing the file"}
            file.write(csv_text(None, block))


def write_csv(path: str | PathLike[str], names: Sequence[str], columns: Sequence[Sequence[str]]) -> None:
    """Write columns of text as a CSV file in which no cell becomes a formula."""
    finish(writing_csv(path, names, columns))
