"""How much the page takes on."""

from typing import NamedTuple

from ..errors import InputError

MAX_CLASSES = 1_000

_ADVICE = "Open a part of it, or use the clearbayes command, which has no such limit."


class Limits(NamedTuple):
    megabytes: int
    rows: int
    columns: int
    cells: int

    def check_bytes(self, size: int) -> None:
        if size > self.megabytes * 1e6:
            raise InputError(
                f"This holds {size / 1e6:,.1f} MB of data, and the page opens up to {self.megabytes:,} MB. "
                + _ADVICE
            )

    def check_shape(self, rows: int, columns: int) -> None:
        sizes = (
            (rows, self.rows, "rows"),
            (columns, self.columns, "columns"),
            (rows * columns, self.cells, "cells"),
        )
        for size, limit, noun in sizes:
            if size > limit:
                raise InputError(
                    f"This table has more than {limit:,} {noun}, the most that the page opens. {_ADVICE}"
                )


PAGE = Limits(megabytes=150, rows=1_500_000, columns=20_000, cells=60_000_000)


def check_padding(cells: int, given: int) -> None:
    """Refuse a small file whose few very long rows would pad it out into a huge table."""
    if cells > 2_000_000 + 200 * given:
        raise InputError("A few rows have far more cells than the rest, so this does not read as a table.")
