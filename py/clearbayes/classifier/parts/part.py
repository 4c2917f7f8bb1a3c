"""What every part does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...data.cells import read_numbers, texts
from ...data.vocabulary import Vocabulary
from ...models.likelihood import Likelihood
from ...sparse import Floats, Ints
from ..inputs import Columns
from ..options import Options
from ..terms import Factors, LeftOut, Problem

Rows = TypeVar("Rows")  # a part's columns, encoded
Statistics = TypeVar("Statistics")
T = TypeVar("T")

Explained = tuple[list[Factors], list[LeftOut]]
Possible = NDArray[np.bool_] | None  # the classes whose prior is above 0, if not all
MOST_PROBLEMS = 100  # reported for each column


class Part(ABC, Generic[Rows, Statistics]):
    name: ClassVar[str]
    grouped: ClassVar[bool] = False  # one part takes all such columns, which are then its features
    statistics: Statistics
    classes: int
    width: int  # of the statistics; a vocabulary that is shared with newer rows may have grown past it

    def __init__(self, columns: list[str], options: Options) -> None:
        self.columns = columns
        self.options = options
        self.vocabulary = Vocabulary(columns if self.grouped else ())
        self.decimals: dict[str, str] = {}  # each number column's decimal mark, where its cells settled it
        self._derived: dict[object, Any] = {}

    @classmethod
    def key_for(cls, column: str) -> tuple[str, str]:
        return cls.name, "" if cls.grouped else column

    @property
    def key(self) -> tuple[str, str]:
        return self.key_for(self.columns[0])

    @property
    def features(self) -> list[str]:
        return self.vocabulary.terms[: self.width]

    @abstractmethod
    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Rows:
        """Read this part's columns. With `grow` they are training rows, and new words or values are kept."""

    @abstractmethod
    def count(self, rows: Rows, y: Ints, weight: Floats | None) -> Statistics: ...

    @abstractmethod
    def smooth(self) -> Likelihood: ...

    @abstractmethod
    def informed(self, rows: Rows) -> NDArray[np.bool_]:
        """For each row: does it hold anything that this part has learned about?"""

    @abstractmethod
    def explain(self, cells: Columns, row: Rows) -> Explained:
        """The factors of one row, given as its cells and encoded."""

    @cached_property
    def likelihood(self) -> Any:
        return self.smooth()

    def evidence(self, rows: Rows, possible: Possible = None) -> Floats:
        result: Floats = self.likelihood.evidence(rows)
        return result

    def log_likelihood(self, rows: Rows) -> Floats:
        result: Floats = self.likelihood.log_likelihood(rows)
        return result

    def using(self, options: Options) -> Self:
        """The same statistics under other smoothing."""
        part = copy(self)
        part.options, part._derived = options, self._derived
        return part

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle leaves behind what can be made again."""
        return {name: value for name, value in vars(self).items() if name != "likelihood"} | {"_derived": {}}

    def follow(self, earlier: Self) -> None:
        """Read cells as an earlier batch's were read."""
        self.decimals |= earlier.decimals

    def counted(self, rows: Rows, y: Ints, weight: Floats | None, classes: int, options: Options) -> Self:
        """A fitted copy."""
        part = self.using(options)
        part.classes, part.width, part._derived = classes, len(self.vocabulary), {}
        part.statistics = part.count(rows, y, weight)
        return part

    @classmethod
    def merged(cls, sources: Sequence[tuple[Self, Ints]], classes: int, options: Options) -> Self:
        """The sum of parts, each given with the positions of its classes among all `classes`."""
        part = cls(list(dict.fromkeys(name for source, _ in sources for name in source.columns)), options)
        positions: list[Ints] = []
        base = sources[0][0]
        if not cls.grouped and base.width == len(base.vocabulary):
            part.vocabulary, positions = base.vocabulary.copy(), [np.arange(base.width)]
        positions += [part.adopt(s.features) for s, _ in sources[len(positions) :]]
        part.classes, part.width = classes, len(part.vocabulary)
        first, *rest = (
            source.placed(own_classes, features, (classes, part.width))
            for (source, own_classes), features in zip(sources, positions, strict=True)
        )
        part.statistics = sum(rest, first)
        for source, _ in reversed(sources):
            part.decimals |= source.decimals
        return part

    def adopt(self, features: list[str]) -> Ints:
        """The positions here of another part's features, which are added if they are new."""
        return self.vocabulary.codes(features, grow=True)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> Any:
        statistics: Any = self.statistics
        return statistics.placed(classes, features, shape)

    def derived(self, key: object, make: Callable[[], T]) -> T:
        """Something made from the statistics that outlasts a change of alpha."""
        if key not in self._derived:
            self._derived[key] = make()
        value: T = self._derived[key]
        return value

    def numbers(self, column: str, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        read = read_numbers(cells[column], self.decimals.get(column))
        if grow and read.decimal:
            self.decimals[column] = read.decimal
        report(column, cells, read.bad, "is not a number", problems)
        return read.values


def report(column: str, cells: Columns, rows: Sequence[int], fault: str, problems: list[Problem]) -> None:
    if len(rows):
        shown = texts(cells[column])
        problems += [Problem(column, row, f"“{shown[row][:40]}” {fault}") for row in rows[:MOST_PROBLEMS]]


def refuse(
    column: str, cells: Columns, values: Floats, bad: NDArray[np.bool_], fault: str, problems: list[Problem]
) -> Floats:
    """Report the bad values, and make them missing."""
    if not bad.any():
        return values
    report(column, cells, np.flatnonzero(bad).tolist(), fault, problems)
    return np.where(bad, np.nan, values)
