"""Building a table from a sheet's rows: making them equally long, and noting what is skipped or moved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ..numerals import counted
from ..views.text import quoted_list
from .layout import FOOT_ROWS, Rows, count_filled, find_layout, footer_start, used_width
from .limits import Limits, check_padding
from .table import Choices, Reading, Table

SAMPLE_ROWS, SAMPLE_CELLS = 1000, 50_000  # The layout is guessed from about this much.


class Assembler:
    """Gathers blocks of rows into columns. Its notes number the rows as a spreadsheet does."""

    def __init__(self, blocks: Iterable[Rows], reading: Reading, choices: Choices, limits: Limits) -> None:
        blocks = iter(blocks)
        head: Rows = []
        cells = 0
        for block in blocks:
            head += block
            cells += sum(map(len, block))
            if len(head) >= SAMPLE_ROWS or (len(head) >= 20 and cells >= SAMPLE_CELLS):
                break
        widest = max(map(len, head), default=0)
        limits.check_shape(0, widest)
        check_padding(min(len(head), SAMPLE_ROWS) * widest, cells)
        layout = find_layout(head[:SAMPLE_ROWS], choices.get("header"), choices.get("expected", ()))
        header, start, self._names, self._profile = layout
        self._reading, self._limits = replace(reading, header=header is not None), limits
        self._header = None if header is None else head[header]
        self._blocks = chain([head[start:]], blocks)
        self._last_row_number = start
        self._rows_kept = self._cells_read = 0
        self._columns: Rows = [[] for _ in self._names]
        self._repairs: dict[str, list[int]] = defaultdict(list)  # what was done, and to which rows
        self._notes: list[str] = []
        skipped = {"above the table": head[: start if header is None else header]}
        if header is not None:
            skipped["of units or descriptions below the header"] = head[header + 1 : start]
        for where, rows in skipped.items():
            if lines := _lines(rows):
                self._notes.append(f"Skipped {counted(len(lines), 'line')} {where}: {quoted_list(lines, 3)}.")

    def __len__(self) -> int:
        """The rows gathered and not yet taken."""
        return len(self._columns[0]) if self._columns else 0

    def gather(self) -> Iterator[int]:
        """Work through the blocks, yielding the number of rows so far."""
        waiting: Rows = []  # The last rows that are not blank wait here, because they may be a footer.
        for block in self._blocks:
            waiting += block
            from_the_end = (at for at in reversed(range(len(block))) if count_filled(block[at]))
            if last := list(islice(from_the_end, FOOT_ROWS)):
                cut = max(0, len(waiting) - len(block) + last[-1] - FOOT_ROWS * (len(last) < FOOT_ROWS))
                self._add(waiting[:cut])
                del waiting[:cut]
            yield self._rows_kept
        end = footer_start(waiting, self._profile, self._rows_kept)
        if lines := _lines(waiting[end:]):
            which = "line, which is" if len(lines) == 1 else f"{len(lines)} lines, which are"
            self._notes.append(f"Skipped the last {which} not data: {quoted_list(lines, 3)}.")
        self._add(waiting[:end])
        yield self._rows_kept

    def take(self, count: int) -> Table:
        """The next rows as a table, with the notes made since the previous table."""
        columns, self._columns = self._columns, [column[count:] for column in self._columns]
        for column in columns:
            del column[count:]
        notes, self._notes = self._notes, []
        for repair, rows in self._repairs.items():
            notes.append(f"{repair.format(counted(len(rows), 'row'))} ({_row_numbers(rows)}).")
        self._repairs.clear()
        names = self._names if self._reading.header else [f"column {at + 1}" for at in range(len(columns))]
        return Table(names, columns, notes, self._reading)

    def _add(self, rows: Rows) -> None:
        if not rows:
            return
        first, self._last_row_number = self._last_row_number + 1, self._last_row_number + len(rows)
        self._cells_read += sum(map(len, rows))
        columns = self._regular_columns(rows)
        if columns is None:
            rows = list(filter(None, map(self._repaired, rows, range(first, first + len(rows)))))
            self._widen(max(map(len, [self._names, *rows])), self._rows_kept + len(rows))
            columns = list(zip_longest(*rows, fillvalue=""))
            columns += [("",) * len(rows)] * (len(self._names) - len(columns))
        self._rows_kept += len(rows)
        self._limits.check_shape(self._rows_kept, len(self._names))
        for column, cells in zip(self._columns, columns, strict=False):
            # Where values repeat, equal cells share one string, which saves memory.
            repeats = len(set(cells[:64])) < min(48, len(cells) * 3 // 4)
            column.extend(map(dict[str, str]().setdefault, cells, cells) if repeats else cells)

    def _regular_columns(self, rows: Rows) -> list[Sequence[str]] | None:
        """The columns of a block of rows, or None if any row may need repair."""
        width, step = len(self._names), len(rows[0])
        if len(set(map(len, rows))) > 1 or step < max(1, width) or self._header in rows:
            return None
        cells = list(chain.from_iterable(rows))
        columns: list[Sequence[str]] = [cells[at::step] for at in range(step)]
        has_blank_row = not all(map(str.strip, columns[0])) and not all(map(str.strip, map("".join, rows)))
        return None if has_blank_row or any(map(any, columns[width:])) else columns[:width]

    def _repaired(self, row: list[str], number: int) -> list[str] | None:
        """The cells to keep from a row, or None if it is to be skipped."""
        width, used, repairs = len(self._names), used_width(row), self._repairs
        if not used or (row == self._header and len(row) > 1):
            repairs["Skipped {} repeating the header" if used else "Skipped {} left blank"].append(number)
            return None
        if len(row) < width:
            repairs["Added blank cells to the end of {} with too few"].append(number)
        if used <= self._profile.width or (used <= width and self._names[used - 1]):
            return row[:width]
        text_column, separator = self._profile.longest_text, self._reading.separator
        if text_column is not None and separator and not any(self._names[self._profile.width :]):
            stop = text_column + used - self._profile.width + 1
            joined = [*row[:text_column], separator.join(row[text_column:stop]), *row[stop:used]]
            if self._profile.fits(joined) or stop == used:
                repairs["Rejoined text that had spilled into the next cells in {}"].append(number)
                return joined
        repairs["Kept the cells beyond the last column, in new columns, for {} with too many"].append(number)
        return row[:used]

    def _widen(self, width: int, rows: int) -> None:
        self._limits.check_shape(rows, width)
        check_padding(rows * width, self._cells_read)
        extra = width - len(self._names)
        self._columns += [[""] * len(self) for _ in range(extra)]
        self._names = self._names + [""] * extra


def _lines(rows: Rows) -> list[str]:
    return [" ".join(row) for row in rows if count_filled(row)]


def _row_numbers(rows: list[int]) -> str:
    shown = ", ".join(map(str, rows[:5]))
    return f"row {shown}" if len(rows) == 1 else f"rows {shown}{' and more' * (len(rows) > 5)}"
