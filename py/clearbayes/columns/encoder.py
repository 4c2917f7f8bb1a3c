"""What every encoder does: it turns some columns' cells into the arrays that a model takes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from ..data.cells import texts
from ..data.vocabulary import Vocabulary
from ..immutable import Immutable
from ..sparse import Ints
from .schema import Columns, ColumnSchema, Schema

Rows = TypeVar("Rows")

MOST_PROBLEMS = 100  # reported for each column


class CellProblem(NamedTuple):
    """A cell that cannot be used. It is encoded as missing."""

    column: str
    row: int
    text: str


class EncodedColumns(NamedTuple, Generic[Rows]):
    """Training rows, with the encoder that has learned their words, categories and decimal marks."""

    encoder: Encoder[Rows]
    rows: Rows
    problems: list[CellProblem]
    cells: Columns


class Encoder(Immutable, ABC, Generic[Rows]):
    columns: tuple[ColumnSchema, ...]
    vocabulary: Vocabulary  # the features: words, categories, or the names of the columns. It never changes.

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def kind(self) -> str:
        return str(self.columns[0].kind)

    @abstractmethod
    def learn(self, cells: Columns, earlier: EncodedColumns[Rows] | None) -> EncodedColumns[Rows]:
        """Read training rows. `earlier` is the same table before an edit, which may save some work."""

    @abstractmethod
    def encode(self, cells: Columns, problems: list[CellProblem], keep_unknown: bool = False) -> Rows:
        """Read rows to predict. With `keep_unknown`, words outside the vocabulary are counted too."""

    def reads_like(self, other: Encoder[Rows]) -> bool:
        """Would both make the same of the same training rows?"""
        return type(other) is type(self) and other.names == self.names

    def merged(self, others: Sequence[Self], schema: Schema) -> tuple[Self, list[Ints]]:
        """An encoder with everyone's features, and where this one's and each other's are among them."""
        vocabulary = self.vocabulary.copy()
        places = [vocabulary.codes(other.spelt_as_in(vocabulary), grow=True) for other in others]
        names = dict.fromkeys(name for encoder in (self, *others) for name in encoder.names)
        merged = replace(self, columns=tuple(map(schema.by_name.__getitem__, names)), vocabulary=vocabulary)
        return merged, [np.arange(len(self.vocabulary)), *places]

    def spelt_as_in(self, vocabulary: Vocabulary) -> list[str]:
        return self.vocabulary.terms


def problems_in(column: str, cells: Columns, rows: Sequence[int], fault: str) -> list[CellProblem]:
    shown = texts(cells[column]) if len(rows) else []
    return [CellProblem(column, row, f"“{shown[row][:40]}” {fault}") for row in rows[:MOST_PROBLEMS]]
