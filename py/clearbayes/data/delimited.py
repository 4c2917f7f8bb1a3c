"""Delimited text to rows of cells, where quotes may or may not mean quoting."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TextIO

from ..errors import InputError
from .layout import profile_of
from .profile import COMMON_NAME, is_figure

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces", "": "none"}

BLOCK = 1 << 16  # characters
LONGEST_QUOTE = 1 << 24  # a quote still open after this many characters is a stray one

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_QUOTED = re.compile(r' *"([^"]*+(?:""[^"]*+)*+)(")?')
_ESCAPED = re.compile(r' *"((?:[^"\\]++|\\.)*+)"')  # as Spark and MySQL write: \" for a quote, \\ for \
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)')

Rows = list[list[str]]


class _OpenQuote(Exception):
    """The text ends inside quotes, and there is more to come."""


class Splitter:
    """Splits text at a separator: one character, " " for runs of spaces, or "" for none.

    Quotes follow RFC 4180 where that works out. They are plain text where they are left open, are followed by
    more of the cell, or would join lines that are each a row of data by `is_row`.
    """

    def __init__(self, separator: str, is_row: Callable[[list[str]], bool] = lambda _: False) -> None:
        self.separator = separator
        self.is_row = is_row
        self.strays = 0  # rows in which a cell starts with a quote that is plain text
        mark = {" ": " +", "": "(?!)"}.get(separator, re.escape(separator))
        self._bare = re.compile(rf"[^{re.escape(separator)}\r\n]*")
        self._end = re.compile(rf" *(?:\r\n?|\n|\Z)|(?P<more>{'' if separator == ' ' else ' *'}{mark})")

    def split(self, text: str, final: bool = True) -> tuple[Rows, str]:
        """The rows in some whole lines and, unless they are `final`, any rest that ends inside quotes."""
        if self.separator.strip(" ") and f'{self.separator} "' not in text and (rows := self._regular(text)):
            return rows, ""
        rows, at = [], 0
        while at < len(text) and (line := _LINE.match(text, at)):
            if '"' not in line[1]:
                rows.append(self._plain(line[1]))
                at = line.end()
                continue
            try:
                row, end, stray = self._row(text, at, final)
            except _OpenQuote:
                break
            if end > line.end() and (apart := self._rows_apart(text[at:end])):
                rows += apart
                stray = True
            else:
                rows.append(row)
            self.strays += stray
            at = end
        return rows, text[at:]

    def _regular(self, text: str) -> Rows | None:
        """The quick way, for well-formed text with a row to a line."""
        lines = io.StringIO(text, newline="").readlines()
        try:
            rows = list(csv.reader(lines, delimiter=self.separator, strict=True))
        except csv.Error:
            return None
        return rows if len(rows) == len(lines) else None

    def _plain(self, line: str) -> list[str]:
        if self.separator == " ":
            return list(filter(None, line.split(" ")))
        return line.split(self.separator) if self.separator else [line]

    def _row(self, text: str, at: int, final: bool) -> tuple[list[str], int, bool]:
        """The row that starts at a place, where it ends, and whether it has a stray quote."""
        row, stray = [], False
        while True:
            quoted = _QUOTED.match(text, at)
            if quoted and not quoted[2] and not final:
                raise _OpenQuote
            if quoted and quoted[2] and (end := self._end.match(text, quoted.end())):
                row.append(quoted[1].replace('""', '"'))
            elif (escaped := _ESCAPED.match(text, at)) and (end := self._end.match(text, escaped.end())):
                row.append(re.sub(r'\\(["\\])', r"\1", escaped[1]))
            else:
                bare = self._bare.match(text, at)
                end = bare and self._end.match(text, bare.end())
                assert bare and end  # a bare cell runs up to a separator or the end of the line
                row.append(bare[0])
                stray |= bool(quoted)
            at = end.end()
            if not end["more"]:
                return row, at, stray

    def _rows_apart(self, text: str) -> Rows | None:
        """The lines that quotes have joined, if nearly all of them are rows in their own right."""
        if len(set(re.findall(r"\r\n?|\n", text))) > 1:
            return None  # a break of another sort than the row's own end was typed into a cell
        rows = [self._row(line, 0, True)[0] for line in _LINE.findall(text) if line.strip()]
        return rows if len(rows) > 1 and sum(map(self.is_row, rows)) >= 0.8 * len(rows) else None


class Delimited:
    """The rows of a stream of text, a block at a time."""

    def __init__(self, stream: TextIO, separator: str | None) -> None:
        self._stream = stream
        self._head = self._read(BLOCK).removeprefix("\ufeff")
        for _ in range(3):  # long rows: get enough of them to judge by
            if self._head.count("\n") < 20:
                self._head += self._read(len(self._head) * 2)
        if hint := _HINT.match(self._head):
            self._head = self._head[hint.end() :]
        if separator is None:
            separator = hint[1] if hint and hint[1] != '"' else guess_separator(self._head)
        separator = {name: mark for mark, name in SEPARATORS.items()}.get(
            separator, separator.replace("\\t", "\t")
        )
        if len(separator) > 1 or separator in ('"', "\r", "\n"):
            names = ", ".join(SEPARATORS.values())
            raise InputError(
                f"The separator must be one character other than a quote or line end, or one of: {names}."
            )
        self.separator = separator
        self.splitter = Splitter(separator, _row_test(self._head, separator))

    def _read(self, size: int) -> str:
        return self._stream.read(size) + self._stream.readline()

    def __iter__(self) -> Iterator[Rows]:
        text = self._head
        while text:
            more = self._read(max(BLOCK, len(text) // 2))
            rows, rest = self.splitter.split(text, final=not more or len(text) > LONGEST_QUOTE)
            yield rows
            text = rest + more


def _row_test(head: str, separator: str) -> Callable[[list[str]], bool]:
    """A test of whether a line is a row of data, from the rows that have no line breaks in them."""
    rows = Splitter(separator).split(head)[0][:1000]
    profile = profile_of([row for row in rows if not any("\n" in cell or "\r" in cell for cell in row)])
    # Prose has commas and spaces, so with those the number of cells proves nothing by itself.
    telling = profile.width > 1 and (profile.figures or profile.levels or separator == "\t")
    return lambda row: (
        bool(telling) and profile.fits(row) and (separator == "\t" or all(row[: profile.width]))
    )


def guess_separator(head: str) -> str:
    """The separator that cuts the first lines most evenly; among equals, the one least likely in a cell."""
    scores = {mark: _evenness(head, mark) for mark in "\t;|," if mark in head}
    best = max(scores, key=scores.__getitem__, default="")
    if best and scores[best]:
        return best
    rows = _sample(head, " ")
    cells = [cell for row in rows[:20] for cell in row]
    even = len(rows) > 2 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1
    return " " if even and (len(rows) >= 10 or sum(map(is_figure, cells)) >= len(cells) / 3) else ""


def _sample(head: str, separator: str) -> Rows:
    return [row for row in Splitter(separator).split(head)[0][:200] if "".join(row).strip()]


def _evenness(head: str, separator: str) -> float:
    """From 0, for a character that is no separator, to 2, for one that cuts all rows alike."""
    rows = _sample(head, separator)
    title = next((at for at, row in enumerate(rows) if len(row) > 1), len(rows))
    cut = [row for row in rows if len(row) > 1]
    if not cut:
        return 0 if rows else 2
    alike, below = Counter(map(len, cut)).most_common(1)[0][1], len(rows) - title
    names = [cell.strip() for cell in rows[0] if cell.strip()]
    if not title and all(len(name.split()) < 3 for name in names) and any(map(COMMON_NAME.fullmatch, names)):
        plausible = True  # a header, whatever follows
    elif separator == "\t":
        plausible = len(cut) >= 0.2 * len(rows)
    elif title == 1 and all(is_figure(separator.join(row)) for row in cut):
        plausible = False  # one column of numbers with decimal commas
    elif sum(row[1].startswith(" ") for row in cut) > 0.7 * len(cut):
        # A space follows the mark in prose too, so the rows must be even, and hold more than prose.
        profile = profile_of(cut)
        plausible = alike >= 0.9 * below and alike > 9 * title and bool(profile.figures or profile.levels)
    else:
        plausible = len(cut) >= 0.6 * below and len(cut) >= min(title, 5)
    return (len(cut) + alike) / len(rows) if plausible else 0
