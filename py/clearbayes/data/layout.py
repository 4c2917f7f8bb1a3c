"""Where the table starts and ends in a sheet of cells, and whether a row names its columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .cells import NO_NUMBER
from .profile import Profile, is_figure

HEAD_ROWS = 30  # The header must be among this many first rows.
FOOT_ROWS = 8  # The footer must be among this many last rows.

_UNIT = re.compile(r"[(\[].*[)\]]|[^\d\s][^\s]{0,7}")
_RULE = re.compile(r"(?=.*-{3})[-=: ]+")  # as under the header of a Markdown table
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum:?|summe|gesamt|totale|合計|合计|итого")
_LAST_LINE = re.compile(r"```|\x1a|\(\d+ rows?(?: affected)?\)")  # from Markdown, DOS or a database

Rows = list[list[str]]


class Layout(NamedTuple):
    header: int | None  # the row that names the columns
    start: int  # the first row of data
    names: list[str]  # one for each column, "" where it has none
    profile: Profile


def count_filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def used_width(row: Sequence[str]) -> int:
    """The length of a row without its blank end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def profile_of(rows: Rows) -> Profile:
    """The profile of a sheet's first rows, leaving out those that may be a title or a header."""
    rows = [row for row in rows if any(map(str.strip, row))]
    widths = Counter(map(used_width, rows[len(rows) // 3 :]))
    # Cells at the end of a row are often blank, so the widest common used_width is the table's.
    length = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    common = [size for size, times in widths.items() if size <= length and times >= 0.1 * widths.total()]
    width = max(common, default=min(length, max(widths, default=0)))
    first = next((at for at, row in enumerate(rows) if count_filled(row) >= min(2, width)), 0)
    return Profile(rows, max(first + 1, min(HEAD_ROWS, len(rows) // 3)), width)


def find_layout(rows: Rows, header: bool | None, expected: Collection[str] = ()) -> Layout:
    """The layout of a sheet, from its first rows.

    `header` overrules the guess of whether there is one; a row that holds `expected` names is taken for it.
    """
    profile = profile_of(rows)
    found = None if header is False else _header_row(rows, profile, bool(header), expected)
    if found is None:
        return Layout(None, _after_title(rows, profile), [""] * profile.width, profile)

    names = rows[found][: used_width(rows[found])]
    body = [row for row in rows[found + 1 :] if any(row)]
    if body and all(len(row) == len(rows[found]) + 1 for row in body) and _has_row_names(body):
        names = ["", *names]
    elif sum(len(row) > len(rows[found]) for row in body) and profile.longest_text is not None:
        # An unquoted separator in a text makes its row longer than the header, so profile the other rows.
        whole = [row for row in body if used_width(row) <= len(names)]
        profile = Profile(whole, 0, len(names)) if whole else profile
    names += [""] * (profile.width - len(names))
    ruled = bool(body) and bool(_RULE.fullmatch("".join(rows[found + 1])))
    enough = len(body) > 2 and (count_filled(body[0]) > 1 or len(body) > 7)  # One odd cell is weak evidence.
    units = ruled or (enough and _holds_units(rows[found + 1], profile))
    # Qualtrics puts the questions under the names, and then a row of its own codes.
    survey = len(body) > 2 and all(cell.startswith('{"ImportId"') for cell in body[1] if cell)
    return Layout(found, found + 1 + (2 if survey else units), names, profile)


def _header_row(rows: Rows, profile: Profile, forced: bool, expected: Collection[str]) -> int | None:
    wanted = {name.casefold() for name in expected}
    typical = sorted(map(count_filled, rows))[len(rows) // 2] if rows else 0
    needed = max(min(2, profile.width), min(typical, profile.width) / 2, 1)
    candidates = []
    for at, row in enumerate(rows[:HEAD_ROWS]):
        cells = {cell.strip().casefold() for cell in row} - {""}
        filled = count_filled(row)
        indexed = filled == profile.width - 1 == count_filled(row[1:]) > 1  # An index column has no name.
        if filled < needed and not cells & wanted:
            continue
        evidence = profile.header_score(row) + 3 * len(cells & wanted)
        set_apart = 0 < at < len(rows) - 1 and not count_filled(rows[at - 1])
        candidates.append((evidence > 0, min(len(cells) + indexed, profile.width), set_apart, -at))
        # Details of an export may come before the header, but a full row of data cannot.
        before_gap = any(not count_filled(later) for later in rows[at + 1 : at + 6])
        whole = used_width(row) >= profile.width and filled + indexed >= typical
        if profile.width == 1 or (whole and (evidence > 0 or profile.fits(row) or not before_gap)):
            if not (before_gap and _names_follow_gap(rows, at, profile, evidence)):
                break
            candidates.pop()
    if candidates and (forced or max(candidates)[0]):
        return -max(candidates)[-1]
    return next((at for at, row in enumerate(rows) if count_filled(row)), None) if forced else None


def _names_follow_gap(rows: Rows, at: int, profile: Profile, evidence: float) -> bool:
    """Whether the row after the next blank line makes a better header than row `at`."""
    gap = next(later for later in range(at + 1, len(rows)) if not count_filled(rows[later]))
    after = next((row for row in rows[gap:] if count_filled(row)), [])
    return count_filled(after) >= profile.width and profile.header_score(after) > max(evidence, 1)


def _after_title(rows: Rows, profile: Profile) -> int:
    """The first row of data where there is no header. It follows any comments or title."""
    start = 0
    for at, row in enumerate(rows[:HEAD_ROWS]):
        if profile.width == 1 or count_filled(row) > 1:
            break
        if not count_filled(row) or (at == start and len(row) == 1 and row[0].startswith(("#", "```"))):
            start = at + 1
    return start


def _has_row_names(body: list[list[str]]) -> bool:
    """R writes a name before each row, and no heading for these."""
    return len({row[0] for row in body}) == len(body) and all(row[0].isdecimal() and row[-1] for row in body)


def _holds_units(row: list[str], profile: Profile) -> bool:
    cells = {at: cell.strip() for at, cell in enumerate(row) if cell.strip()}
    seen = profile.categories
    return (
        not any(seen[at][cell.casefold()] > 1 for at, cell in cells.items() if at in seen)
        and (not profile.fits(row + [""] * profile.width) or set(cells.values()) == {"-"})
        and any(at in profile.figures for at in cells)
        and (len(cells) < profile.width or len(profile.figures) > 1)
        and all(_UNIT.fullmatch(cell) and not is_figure(cell) for cell in cells.values())
    )


def footer_start(rows: Rows, profile: Profile, above: int) -> int:
    """How many of a sheet's last rows belong to the table, which has `above` more before them."""
    used = [at for at, row in enumerate(rows) if count_filled(row)]
    remarks = len(used)
    while remarks and _is_remark(rows[used[remarks - 1]], profile):
        remarks -= 1
    # Remarks look like rows with missing cells, so they are skipped only below a blank line.
    if apart := [i for i in range(max(remarks, 1), len(used)) if used[i] > used[i - 1] + 1]:
        del used[apart[0] :]
    if used and above + len(used) > 2 and _LAST_LINE.fullmatch("".join(rows[used[-1]]).strip()):
        used.pop()
    if used and above + len(used) > 2 and _holds_totals(rows[used[-1]], profile):
        used.pop()
    return used[-1] + 1 if used else 0


def _is_remark(row: list[str], profile: Profile) -> bool:
    """Whether a row is a lone first cell that would be out of place in the first column."""
    cell = row[0].strip()
    if profile.width < 2 or count_filled(row) > 1 or cell in NO_NUMBER:
        return False
    if 0 in profile.figures:
        return not is_figure(cell)
    if 0 in profile.categories:
        return profile.categories[0][cell.casefold()] <= 1
    return 0 not in profile.texts and " " in cell


def _holds_totals(row: list[str], profile: Profile) -> bool:
    cells = [cell.strip() for cell in row if cell.strip() not in NO_NUMBER]
    words = [cell for cell in cells if not is_figure(cell)]
    totals = len(words) == 1 < len(cells) and bool(profile.figures) and _TOTAL.fullmatch(words[0])
    return bool(totals and cells[0] == words[0])
