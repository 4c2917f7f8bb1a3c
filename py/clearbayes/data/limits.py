"""How large a table may be, and how much of one is read at a time."""

from typing import NamedTuple

from ..errors import InputError
from ..jobs import Progress
from ..numerals import counted

MAX_CLASSES = 1_000
STEP_CELLS = 5000  # A reader checks the limits and reports its progress after this many cells.

_ADVICE = "Open a part of it, or use the clearbayes command, which has no such limit."
_UNLIMITED = 2**63


class Limits(NamedTuple):
    megabytes: int = _UNLIMITED
    rows: int = _UNLIMITED
    columns: int = _UNLIMITED
    cells: int = _UNLIMITED

    def check_bytes(self, size: int) -> None:
        if size > self.megabytes * 1e6:
            raise InputError(
                f"This holds {size / 1e6:,.1f} MB of data, and the page opens up to {self.megabytes:,} MB. "
                + _ADVICE
            )

    def check_shape(self, rows: int, columns: int) -> None:
        for noun, size in ("rows", rows), ("columns", columns), ("cells", rows * columns):
            if size > (limit := getattr(self, noun)):
                raise InputError(
                    f"This table has more than {limit:,} {noun}, the most that the page opens. {_ADVICE}"
                )


PAGE = Limits(megabytes=150, rows=1_500_000, columns=20_000, cells=60_000_000)


def progress(fraction: float, rows: int) -> Progress:
    return {"fraction": min(1.0, fraction), "text": f"Read {counted(rows, 'row')}"}


def check_padding(cells: int, given: int) -> None:
    """Refuse a small file whose few very long rows would pad it out into a huge table."""
    if cells > 2_000_000 + 200 * given:
        raise InputError("A few rows have far more cells than the rest, so this does not read as a table.")
