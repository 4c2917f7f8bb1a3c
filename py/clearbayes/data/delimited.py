"""Splitting CSV and similar text into rows of cells, even where some quotes are only part of the text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ..errors import InputError
from .layout import Rows, profile_of
from .profile import COMMON_NAME, Profile, is_figure

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces", "": "none"}
_BY_NAME = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t", "space": " "}

BLOCK = 1 << 16  # characters
LONGEST_QUOTE = 1 << 24  # A quote that is still open after this many characters is plain text.

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_QUOTED = re.compile(r' *"([^"]*+(?:""[^"]*+)*+)(")?')
_ESCAPED = re.compile(r' *"((?:[^"\\]++|\\.)*+)"')  # as Spark and MySQL write: \" for a quote, \\ for \
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)')


class Splitter:
    """Splits text at a separator: one character, " " for runs of spaces, or "" for none.

    Quotes follow RFC 4180 where that works out. They are plain text where they are left open, are followed by
    more of the cell, or would join lines that are each a row of data like those of the `profile`.
    """

    def __init__(self, separator: str, profile: Profile | None = None) -> None:
        self.separator, self._profile = separator, profile
        self.stray_quotes = 0  # the number of rows in which a cell starts with a quote that is plain text
        mark = {" ": " +", "": "(?!)"}.get(separator, re.escape(separator))
        self._bare = re.compile(rf"[^{re.escape(separator)}\r\n]*")
        self._end = re.compile(rf" *(?:\r\n?|\n|\Z)|(?P<more>{'' if separator == ' ' else ' *'}{mark})")

    def split(self, text: str, final: bool = True) -> tuple[Rows, str]:
        """The rows in some whole lines, and any rest that ends inside quotes unless the text is `final`."""
        if self.separator.strip(" ") and f'{self.separator} "' not in text and (rows := self._regular(text)):
            return rows, ""
        rows, at = [], 0
        while at < len(text) and (line := _LINE.match(text, at)):
            if '"' not in line[1]:
                rows.append(self._plain(line[1]))
                at = line.end()
                continue
            row, end, stray = self._row(text, at, final)
            if not row:
                break
            if end > line.end() and (apart := self._rows_apart(text[at:end])):
                rows += apart
                stray = True
            else:
                rows.append(row)
            self.stray_quotes += stray
            at = end
        return rows, text[at:]

    def _regular(self, text: str) -> Rows | None:
        """The rows as the csv module reads them, or None unless the text is valid and has one row a line."""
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
                return [], at, False  # The rest of this row is in text that has not been read yet.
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
            return None  # A line break that differs from the row's own line end was typed into a cell.
        rows = [self._row(line, 0, True)[0] for line in _LINE.findall(text) if line.strip()]
        return rows if len(rows) > 1 and sum(map(self._is_data, rows)) >= 0.8 * len(rows) else None

    def _is_data(self, row: list[str]) -> bool:
        profile = self._profile
        if not profile or profile.width < 2 or not profile.fits(row):
            return False
        # Ordinary text has commas and spaces, so with those the right number of cells is not enough.
        has_evidence = bool(profile.figures or profile.categories) and all(row[: profile.width])
        return self.separator == "\t" or has_evidence


class Delimited(Splitter):
    """The rows of a stream of text, a block at a time. If the separator is None, it is guessed."""

    def __init__(self, stream: TextIO, separator: str | None) -> None:
        self._stream = stream
        self._head = self._read(BLOCK)
        for _ in range(3):  # If the rows are long, more text is needed to guess from.
            if self._head.count("\n") < 20:
                self._head += self._read(len(self._head) * 2)
        if hint := _HINT.match(self._head):
            self._head = self._head[hint.end() :]
        if separator is None:
            separator = hint[1] if hint and hint[1] != '"' else guess_separator(self._head)
        separator = _BY_NAME.get(separator.lower(), separator)
        if len(separator) > 1 or separator in ('"', "\r", "\n"):
            names = ", ".join(SEPARATORS.values())
            raise InputError(
                f"The separator must be one character other than a quote or line end, or one of: {names}."
            )
        rows = Splitter(separator).split(self._head)[0][:1000]
        one_line_rows = [row for row in rows if not any("\n" in cell or "\r" in cell for cell in row)]
        super().__init__(separator, profile_of(one_line_rows))

    def _read(self, size: int) -> str:
        return self._stream.read(size) + self._stream.readline()

    def __iter__(self) -> Iterator[Rows]:
        text = self._head
        while text:
            more = self._read(max(BLOCK, len(text) // 2))
            rows, rest = self.split(text, final=not more or len(text) > LONGEST_QUOTE)
            yield rows
            text = rest + more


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
        plausible = True  # The first row looks like a header.
    elif separator == "\t":
        plausible = len(cut) >= 0.2 * len(rows)
    elif title == 1 and all(is_figure(separator.join(row)) for row in cut):
        plausible = False  # This is one column of numbers with decimal commas.
    elif sum(row[1].startswith(" ") for row in cut) > 0.7 * len(cut):
        # A space follows a comma in ordinary text too, so the rows must be equally long and not all text.
        profile = profile_of(cut)
        plausible = alike >= 0.9 * below and alike > 9 * title and bool(profile.figures or profile.categories)
    else:
        plausible = len(cut) >= 0.6 * below and len(cut) >= min(title, 5)
    return (len(cut) + alike) / len(rows) if plausible else 0
