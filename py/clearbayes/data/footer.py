"""Where a table ends, above its totals and the lines that an export signs off with."""

import re
from collections.abc import Sequence

from .cells import NO_NUMBER
from .layout import filled
from .profile import Profile, is_figure

FOOT_ROWS = 8  # how far up the footer may start

_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?|summe|gesamt|totale|合計|合计|итого")
_SIGN_OFF = re.compile(r"```|\x1a|\(\d+ rows?(?: affected)?\)")  # of Markdown, DOS and databases


def footer_start(rows: Sequence[list[str]], profile: Profile, above: int) -> int:
    """How many of a sheet's last rows belong to the table, which has `above` more before them."""
    used = [at for at, row in enumerate(rows) if filled(row)]
    remarks = len(used)
    while remarks and _is_remark(rows[used[remarks - 1]], profile):
        remarks -= 1
    # Only a blank line tells remarks from rows that are cut short.
    if apart := [i for i in range(max(remarks, 1), len(used)) if used[i] > used[i - 1] + 1]:
        del used[apart[0] :]
    for is_footer in _signs_off, lambda row: _holds_totals(row, profile):
        if used and above + len(used) > 2 and is_footer(rows[used[-1]]):
            used.pop()
    return used[-1] + 1 if used else 0


def _is_remark(row: list[str], profile: Profile) -> bool:
    """Whether a row is a lone first cell that would be out of place in the first column."""
    cell = row[0].strip()
    if profile.width < 2 or filled(row) > 1 or cell in NO_NUMBER:
        return False
    if 0 in profile.figures:
        return not is_figure(cell)
    if 0 in profile.levels:
        return profile.levels[0][cell.casefold()] <= 1
    return 0 not in profile.words and " " in cell


def _signs_off(row: list[str]) -> bool:
    return bool(_SIGN_OFF.fullmatch("".join(row).strip()))


def _holds_totals(row: list[str], profile: Profile) -> bool:
    cells = [cell.strip() for cell in row if cell.strip() not in NO_NUMBER]
    words = [cell for cell in cells if not is_figure(cell)]
    totals = len(words) == 1 < len(cells) and bool(profile.figures) and _TOTAL.fullmatch(words[0])
    return bool(totals and cells[0] == words[0])
