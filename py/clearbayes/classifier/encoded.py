"""Rows that have been read and tokenised once, for any number of folds, alphas and event models."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..data.cells import tidied
from ..data.kinds import Kind, infer_kind
from ..errors import InputError
from ..sparse import Ints
from .inputs import Columns, row_count
from .options import Options
from .parts import plan
from .parts.bags import TextPart
from .parts.numbers import GaussianPart
from .parts.part import Part
from .terms import Problem


@dataclass(frozen=True)
class Encoded:
    """What `Fitted` learns from and scores."""

    names: list[str]  # of all columns
    kinds: dict[str, Kind]  # of those that have one: a column with no values yet has none
    parts: list[Part[Any, Any]]
    arrays: list[Any]  # one for each part
    size: int
    problems: list[Problem] = field(default_factory=list)  # such cells are encoded as missing
    cells: Columns = field(default_factory=dict)

    def take(self, rows: Ints) -> Encoded:
        return Encoded(
            self.names, self.kinds, self.parts, [a.take(rows, axis=0) for a in self.arrays], len(rows)
        )

    def by_part(self) -> Iterator[tuple[Part[Any, Any], Any]]:
        return zip(self.parts, self.arrays, strict=True)

    def checked(self, rows: Ints | None = None) -> Encoded:
        """Refuse the first bad cell. `rows` gives each row's position in the user's input."""
        for column, row, text in self.problems:
            raise InputError(f"Column {column!r}, row {(row if rows is None else rows[row]) + 1}: {text}.")
        return self


def encode_training(
    cells: Columns,
    options: Options,
    known: dict[str, Kind] | None = None,
    earlier: Encoded | None = None,
    following: Sequence[Part[Any, Any]] = (),
) -> Encoded:
    """Settle each column's kind, unless `known` has, and encode the rows with new vocabularies.

    Given an `earlier` encoding of the same lists of cells, only what has changed is read again.
    `following` is the parts of earlier batches, whose decimal marks and spellings hold for these rows too.
    """
    kinds = settle_kinds(cells, options, known or {})
    before: dict[object, Any] = (
        {part.key: (part, rows) for part, rows in earlier.by_part()} if earlier else {}
    )
    parts, arrays, problems = [], [], list[Problem]()
    followed = {part.key: part for part in following}
    for part in plan(kinds, options):
        if part.key in followed:
            part.follow(followed[part.key])
        old, rows = before.get(part.key, (None, None))
        alike = old is not None and old.columns == part.columns and old.options.text == options.text
        same = {name for name in part.columns if earlier and alike and cells[name] is earlier.cells[name]}
        found = [problem for problem in earlier.problems if problem.column in same] if earlier else []
        if old and len(same) == len(part.columns):
            part = old
            problems += found
        elif old and same and isinstance(part, GaussianPart):
            rows = part.edited(old, rows, same, cells, found)
            places = {name: j for j, name in enumerate(part.columns)}
            problems += sorted(found, key=lambda problem: places[problem.column])
        elif earlier and alike and isinstance(old, TextPart) and not old.is_cluttered(rows):
            part, rows = old, old.edited(rows, earlier.cells[old.columns[0]], cells[old.columns[0]])
        else:
            rows = part.encode(cells, True, problems)
        parts.append(part)
        arrays.append(rows)
    return Encoded(list(cells), kinds, parts, arrays, row_count(cells), problems, cells)


def settle_kinds(cells: Columns, options: Options, known: dict[str, Kind]) -> dict[str, Kind]:
    """Each column's kind: as given, else as known, else inferred. An empty column has none yet."""
    given: dict[str, Kind] = dict.fromkeys(options.distributions, "number")
    given |= options.columns
    for name, kind in given.items():
        if name not in cells and kind != "ignore":
            raise InputError(f"There is no column {name!r}. The columns are: {', '.join(cells)}.")
    kinds: dict[str, Kind] = {}
    for name, column in cells.items():
        settled = given.get(name) or known.get(name)
        kind = settled or infer_kind(name, column)
        if settled or kind != "ignore" or any(tidied(column)):
            kinds[name] = kind
    return kinds
