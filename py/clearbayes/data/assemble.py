"""Rows of a sheet to a table: evening them out, and noting all that is skipped or moved."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ..numerals import counted
from ..views.text import quoted_list
from .footer import FOOT_ROWS, footer_start
from .layout import extent, filled, find_layout
from .limits import Limits, check_padding
from .table import Reading, Table

Rows = list[list[str]]

SAMPLE_ROWS, SAMPLE_CELLS = 1000, 50_000


class Assembler:
    """Takes a sheet's rows in blocks and gathers them into columns.

    Rows are numbered in notes as a spreadsheet would number them.
    """

    def __init__(
        self,
        blocks: Iterable[Rows],
        reading: Reading,
        header: bool | None,
        expected: Collection[str] = (),
        limits: Limits | None = None,
    ) -> None:
        self._limits = limits
        blocks = iter(blocks)
        head: Rows = []
        cells = 0
        while (len(head) < 20 or (len(head) < SAMPLE_ROWS and cells < SAMPLE_CELLS)) and (
            block := next(blocks, None)
        ) is not None:
            head += block
            cells += sum(map(len, block))
        widest = max(map(len, head), default=0)
        self._check(0, widest)
        check_padding(min(len(head), SAMPLE_ROWS) * widest, cells)
        sample = head[:SAMPLE_ROWS]
        layout = find_layout(sample, header, expected)
        self.reading = replace(reading, header=layout.header is not None)
        self._names, self._profile = layout.names, layout.profile
        self._header = None if layout.header is None else head[layout.header]
        self._blocks = chain([head[layout.start :]], blocks)
        self._number = layout.start  # of the last row taken
        self._kept = self._cells = 0
        self._columns: Rows = [[] for _ in self._names]
        self._touched: dict[str, list[int]] = {}  # what was done, and to which rows
        self._notes: list[str] = []
        for side, rows in (
            ("above the table", head[: layout.start if layout.header is None else layout.header]),
            (
                "of units or descriptions below the header",
                [] if layout.header is None else head[layout.header + 1 : layout.start],
            ),
        ):
            if lines := [" ".join(row) for row in rows if filled(row)]:
                self._notes.append(f"Skipped {counted(len(lines), 'line')} {side}: {quoted_list(lines, 3)}.")

    def __len__(self) -> int:
        """The rows gathered and not yet taken."""
        return len(self._columns[0]) if self._columns else 0

    def gather(self) -> Iterator[int]:
        """Work through the blocks, yielding the number of rows so far."""
        held: Rows = []  # the last rows with anything in them wait, in case they are not data
        for block in self._blocks:
            held += block
            if last := list(
                islice((at for at in reversed(range(len(block))) if filled(block[at])), FOOT_ROWS)
            ):
                cut = max(0, len(held) - len(block) + last[-1] - FOOT_ROWS * (len(last) < FOOT_ROWS))
                self._add(held[:cut])
                del held[:cut]
            yield self._kept
        end = footer_start(held, self._profile, self._kept)
        if lines := [" ".join(row) for row in held[end:] if filled(row)]:
            which = "line, which is" if len(lines) == 1 else f"{len(lines)} lines, which are"
            self._notes.append(f"Skipped the last {which} not data: {quoted_list(lines, 3)}.")
        self._add(held[:end])
        yield self._kept

    def take(self, count: int) -> Table:
        """The next rows as a table, with the notes made since the last."""
        if count >= len(self):
            columns, self._columns = self._columns, [[] for _ in self._columns]
        else:
            columns = [column[:count] for column in self._columns]
            for column in self._columns:
                del column[:count]
        notes = self._notes + [
            what.format(counted(len(rows), "row")) + f" ({_numbers(rows)})."
            for what, rows in self._touched.items()
        ]
        self._notes, self._touched = [], {}
        names = self._names if self.reading.header else [f"column {at + 1}" for at in range(len(columns))]
        return Table(names, columns, notes, self.reading)

    def _check(self, rows: int, width: int) -> None:
        if self._limits:
            self._limits.check_shape(rows, width)

    def _add(self, rows: Rows) -> None:
        if not rows:
            return
        first, self._number = self._number + 1, self._number + len(rows)
        self._cells += sum(map(len, rows))
        columns = self._even_columns(rows)
        if columns is None:
            width, header = min(self._profile.width, len(self._names)), self._header
            evened = (
                row[:width]
                if len(row) >= len(self._names) > 0
                and row[0].strip()
                and not any(row[width:])
                and row != header
                else self._even(row, number)
                for number, row in enumerate(rows, first)
            )
            rows = [row for row in evened if row]
            self._widen(max(map(len, rows), default=0), len(rows))
            columns = list(zip_longest(*rows, fillvalue=""))
            columns += [("",) * len(rows)] * (len(self._names) - len(columns))
        self._kept += len(rows)
        self._check(self._kept, len(self._names))
        for column, cells in zip(self._columns, columns, strict=False):
            if len(set(cells[:64])) < min(48, len(cells) * 3 // 4):  # let repeats share their memory
                shared: dict[str, str] = {}
                column.extend(map(shared.setdefault, cells, cells))
            else:
                column.extend(cells)

    def _even_columns(self, rows: Rows) -> list[Sequence[str]] | None:
        """The columns of a block that needs no mending."""
        width = len(self._names)
        if len(set(map(len, rows))) > 1 or len(rows[0]) < max(1, width) or self._header in rows:
            return None
        cells, step = list(chain.from_iterable(rows)), len(rows[0])
        columns: list[Sequence[str]] = [cells[at::step] for at in range(step)]
        if any(map(any, columns[width:])):
            return None
        blank = not all(map(str.strip, columns[0])) and not all(map(str.strip, map("".join, rows)))
        return None if blank else columns[:width]

    def _even(self, row: list[str], number: int) -> list[str] | None:
        width, used = len(self._names), extent(row)
        if not used:
            self._touch("Skipped {} left blank", number)
            return None
        if row == self._header and len(row) > 1:
            self._touch("Skipped {} repeating the header", number)
            return None
        if len(row) < width:
            self._touch("Added blank cells to the end of {} with too few", number)
        if used <= self._profile.width or (used <= width and self._names[used - 1]):
            return row[:width]
        prose, separator = self._profile.prose, self.reading.separator
        if prose is not None and separator and not any(self._names[self._profile.width :]):
            stop = prose + used - self._profile.width + 1
            joined = [*row[:prose], separator.join(row[prose:stop]), *row[stop:used]]
            if self._profile.fits(joined) or stop == used:
                self._touch("Rejoined text that had spilled into the next cells in {}", number)
                return joined
        self._touch("Kept the cells beyond the last column, in new columns, for {} with too many", number)
        return row[:used]

    def _widen(self, width: int, coming: int) -> None:
        self._check(self._kept + coming, width)
        check_padding((self._kept + coming) * max(width, len(self._names)), self._cells)
        extra = width - len(self._names)
        self._columns += [[""] * len(self) for _ in range(extra)]
        self._names = self._names + [""] * extra

    def _touch(self, what: str, number: int) -> None:
        self._touched.setdefault(what, []).append(number)


def _numbers(rows: list[int]) -> str:
    shown = ", ".join(map(str, rows[:5]))
    return f"row {shown}" if len(rows) == 1 else f"rows {shown}{' and more' * (len(rows) > 5)}"
