"""Where the table starts in a sheet of cells, and whether it names its columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .profile import Profile, is_figure

HEAD_ROWS = 30  # how far down the header may be

_UNIT = re.compile(r"[(\[].*[)\]]|[^\d\s][^\s]{0,7}")
_RULE = re.compile(r"(?=.*-{3})[-=: ]+")  # as under the header of a Markdown table


class Layout(NamedTuple):
    header: int | None  # the row that names the columns
    start: int  # the first row of data
    names: list[str]  # one for each column, "" where it has none
    profile: Profile


def filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def extent(row: Sequence[str]) -> int:
    """The length of a row without its blank end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def profile_of(rows: Sequence[list[str]]) -> Profile:
    """The profile of a sheet's first rows, going by those that are clear of any title and header."""
    rows = [row for row in rows if any(map(str.strip, row))]
    extents = Counter(map(extent, rows[len(rows) // 3 :]))
    # Cells at the end of a row are often blank, so the widest common extent is the table's.
    length = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    common = [size for size, times in extents.items() if size <= length and times >= 0.1 * extents.total()]
    width = max(common, default=min(length, max(extents, default=0)))
    first = next((at for at, row in enumerate(rows) if filled(row) >= min(2, width)), 0)
    return Profile(rows, max(first + 1, min(HEAD_ROWS, len(rows) // 3)), width)


def find_layout(rows: Sequence[list[str]], header: bool | None, expected: Collection[str] = ()) -> Layout:
    """The layout of a sheet, from its first rows.

    `header` overrules the guess of whether there is one; a row that holds `expected` names is taken for it.
    """
    profile = profile_of(rows)
    found = None if header is False else _header_row(rows, profile, bool(header), expected)
    if found is None:
        return Layout(None, _after_title(rows, profile), [""] * profile.width, profile)

    names = rows[found][: extent(rows[found])]
    body = [row for row in rows[found + 1 :] if any(row)]
    if body and all(len(row) == len(rows[found]) + 1 for row in body) and _has_row_names(body):
        names = ["", *names]
    elif sum(len(row) > len(rows[found]) for row in body) and profile.prose is not None:
        # Separators left unquoted in prose make rows longer than the header; go by the rows that are whole.
        whole = [row for row in body if extent(row) <= len(names)]
        profile = Profile(whole, 0, len(names)) if whole else profile
    names += [""] * (profile.width - len(names))
    ruled = bool(body) and bool(_RULE.fullmatch("".join(rows[found + 1])))
    enough = len(body) > 2 and (filled(body[0]) > 1 or len(body) > 7)  # one odd cell among few proves nothing
    units = ruled or (enough and _holds_units(rows[found + 1], profile))
    # Qualtrics puts the questions under the names, and then a row of its own codes.
    survey = len(body) > 2 and all(cell.startswith('{"ImportId"') for cell in body[1] if cell)
    return Layout(found, found + 1 + (2 if survey else units), names, profile)


def _header_row(
    rows: Sequence[list[str]], profile: Profile, forced: bool, expected: Collection[str]
) -> int | None:
    wanted = {name.casefold() for name in expected}
    typical = sorted(map(filled, rows))[len(rows) // 2] if rows else 0
    needed = max(min(2, profile.width), min(typical, profile.width) / 2, 1)
    candidates = []
    for at, row in enumerate(rows[:HEAD_ROWS]):
        cells = {cell.strip().casefold() for cell in row} - {""}
        indexed = filled(row) == profile.width - 1 == filled(row[1:]) > 1  # an index column has no name
        if filled(row) < needed and not cells & wanted:
            continue
        evidence = profile.naming(row) + 3 * len(cells & wanted)
        set_apart = 0 < at < len(rows) - 1 and not filled(rows[at - 1])
        candidates.append((evidence > 0, min(len(cells) + indexed, profile.width), set_apart, -at))
        # Details of an export may come first, but nothing after a whole row of data counts.
        before_gap = any(not filled(later) for later in rows[at + 1 : at + 6])
        whole = extent(row) >= profile.width and filled(row) + indexed >= typical
        if profile.width == 1 or (whole and (evidence > 0 or profile.fits(row) or not before_gap)):
            if not (before_gap and _names_follow_gap(rows, at, profile, evidence)):
                break
            candidates.pop()
    if any(candidate[0] for candidate in candidates):
        return -max(candidates)[-1]
    if not forced:
        return None
    return (
        -max(candidates)[-1] if candidates else next((at for at, row in enumerate(rows) if filled(row)), None)
    )


def _names_follow_gap(rows: Sequence[list[str]], at: int, profile: Profile, evidence: float) -> bool:
    """Whether the row after the next blank line makes a better header than row `at`."""
    gap = next(later for later in range(at + 1, len(rows)) if not filled(rows[later]))
    after = next((row for row in rows[gap:] if filled(row)), [])
    return filled(after) >= profile.width and profile.naming(after) > max(evidence, 1)


def _after_title(rows: Sequence[list[str]], profile: Profile) -> int:
    """Without a header, only comments, and lone cells above a blank line, are not data."""
    start = 0
    for at, row in enumerate(rows[:HEAD_ROWS]):
        if profile.width == 1 or filled(row) > 1:
            break
        if not filled(row) or (at == start and len(row) == 1 and row[0].startswith(("#", "```"))):
            start = at + 1
    return start


def _has_row_names(body: list[list[str]]) -> bool:
    """R writes a name before each row, and no heading for these."""
    return len({row[0] for row in body}) == len(body) and all(row[0].isdecimal() and row[-1] for row in body)


def _holds_units(row: list[str], profile: Profile) -> bool:
    cells = {at: cell.strip() for at, cell in enumerate(row) if cell.strip()}
    known = any(profile.levels[at][cell.casefold()] > 1 for at, cell in cells.items() if at in profile.levels)
    return (
        not known
        and (not profile.fits(row + [""] * profile.width) or set(cells.values()) == {"-"})
        and any(at in profile.figures for at in cells)
        and (len(cells) < profile.width or len(profile.figures) > 1)
        and all(_UNIT.fullmatch(cell) and not is_figure(cell) for cell in cells.values())
    )
