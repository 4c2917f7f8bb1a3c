"""Weka's Attribute-Relation File Format, dense or sparse."""

import re
from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..views.text import quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]++)\s*+(\S.*)")
# A value, a brace, a comment, or an unmatched quote. Commas and spaces both separate.
_TOKEN = re.compile(rf"""{_QUOTED}|[{{}}]|%.*|[^\s,{{}}%'"][^\s,{{}}%]*+|['"].*""")
_CLOSED = re.compile(_QUOTED)
_SPECIAL = re.compile(r"""['"{%\s]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def looks_like_arff(head: str) -> bool:
    lines = (line.strip() for line in head.splitlines())
    first = next((line for line in lines if line and line[0] != "%"), "")
    return bool(re.match(r"(?i)@relation\s", first))


class Arff:
    """Reads the declarations at once, and the rows when iterated."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.names: list[str] = []
        self.nominal: list[int] = []
        self.notes: list[str] = []
        self._zeros: list[str] = []  # what a sparse row means by leaving each value out
        stripped = ((number, line.strip()) for number, line in enumerate(lines, 1))
        self._lines = ((number, line) for number, line in stripped if line and line[0] != "%")
        for number, line in self._lines:
            if line.lower().startswith("@data") and self.names:
                return
            if not line.lower().startswith("@relation"):
                self._declare(number, line)
        raise InputError("This ARFF file has no @data line.")

    def _declare(self, number: int, line: str) -> None:
        match = _ATTRIBUTE.match(line)
        if not match:
            raise InputError(f"Line {number} should be “@attribute name type”, but is {quoted(line)}.")
        kind = match[2].lower()
        if kind[0] == "{":
            values = [token for token in _tokens(match[2], number) if token not in ("{", "}")]
            self.nominal.append(len(self.names))
            self._zeros.append(_value(values[0]) if values else "")
        elif kind.startswith(("numeric", "real", "integer", "string", "date")):
            self._zeros.append("" if kind.startswith(("string", "date")) else "0")
        else:
            raise InputError(
                f"Line {number} has an attribute of type {quoted(match[2])}. "
                "Only numeric, nominal, string and date attributes can be read."
            )
        self.names.append(_value(match[1]))

    def __iter__(self) -> Iterator[list[str]]:
        for number, line in self._lines:
            if _SPECIAL.search(line):
                tokens = self._unweighted(_tokens(line, number))
                row = self._sparse(tokens, number) if tokens[:1] == ["{"] else list(map(_value, tokens))
            else:
                row = line.removesuffix(",").split(",")
            if len(row) != len(self.names):
                raise InputError(
                    f"Line {number} has {len(row)} values, but {len(self.names)} attributes are declared."
                )
            yield row

    def _unweighted(self, tokens: list[str]) -> list[str]:
        if len(tokens) <= 3 or (tokens[-3], tokens[-1]) != ("{", "}"):
            return tokens
        self.notes = ["The file gives some rows weights. They are not used: every row counts once."]
        return tokens[:-3]

    def _sparse(self, tokens: list[str], number: int) -> list[str]:
        row = self._zeros.copy()
        if tokens[-1] != "}" or len(tokens) % 2:
            raise InputError(f"Line {number} should be pairs of a position and a value, within braces.")
        for place, token in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            if not (place.isdecimal() and len(place) < 10 and int(place) < len(row)):
                raise InputError(
                    f"Line {number} has {quoted(place)} for a position from 0 to {len(row) - 1}."
                )
            row[int(place)] = _value(token)
        return row


def _tokens(line: str, number: int) -> list[str]:
    tokens: list[str] = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if tokens and tokens[-1][0] in "'\"" and not _CLOSED.fullmatch(tokens[-1]):
        raise InputError(f"Line {number} has a quote that is not closed.")
    return tokens


def _value(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])
