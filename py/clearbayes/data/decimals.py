"""Is 1.200 a little over one, or twelve hundred? The other numbers in the file decide."""

from dataclasses import replace

from ..views.text import quoted_list
from .cells import read_numbers
from .kinds import sample
from .notation import readings
from .table import Table


def settle_decimals(table: Table, decimal: str | None) -> None:
    """Find the file's decimal mark, unless it is given, and record it in `table.reading`.

    Later, each column is read alone, and an ambiguous one is read with a decimal point. So if the mark is a
    comma, such a column is rewritten with the same values: 1.200 as 1200, and 1,234 as 1,2340.
    """
    marks, doubtful = set(), []
    for at, column in enumerate(table.columns):
        some = list(filter(None, sample(column, 200)))
        joined = "".join(some)
        if ("," not in joined and "." not in joined) or len(read_numbers(some[:10]).bad) > 3:
            continue
        numbers = read_numbers(some)
        if len(numbers.bad) > len(some) / 5:
            continue
        mark = numbers.decimal or read_numbers(column).decimal
        marks.add(mark)
        if mark is None and any(readings(cell).differ for cell in some):
            doubtful.append(at)
    marks.discard(None)

    semicolons = table.reading.separator == ";"
    commas = [at for at in doubtful if any("," in cell for cell in table.columns[at])]
    if decimal is None and len(marks) == 1:
        decimal = marks.pop()
    elif decimal is None and semicolons and commas:
        decimal = ","
    if decimal == "," and doubtful:
        for at in doubtful:
            spelling = {cell: _respelt(cell) for cell in set(table.columns[at])}
            table.columns[at] = list(map(spelling.__getitem__, table.columns[at]))
        table.notes.append(
            f"The decimal mark is taken to be a comma. To leave no doubt of that in "
            f"{quoted_list([table.names[at] for at in doubtful])}, numbers like 1.200 are now written 1200, "
            "and those like 1,234 are written 1,2340."
        )
    elif decimal is None and (unsure := doubtful if semicolons else commas):
        table.notes.append(
            f"Nothing settles the decimal mark in {quoted_list([table.names[at] for at in unsure])}. "
            "It is taken to be a point, so 1,234 is over a thousand and 1.234 is under two."
        )
    table.reading = replace(table.reading, decimal=decimal)


def _respelt(cell: str) -> str:
    if not readings(cell).differ:
        return cell
    end = cell.find(",") + 4
    return cell.replace(".", "") if "." in cell else f"{cell[:end]}0{cell[end:]}"
