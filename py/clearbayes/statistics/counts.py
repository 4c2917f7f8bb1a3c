"""The sufficient statistics of the counting models."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import InputError
from ..sparse import Floats, Ints
from .arithmetic import sum_of_the_others
from .base import Shape, Statistics, read_array, read_positions, reindexed, require


class Counts(Statistics):
    """How often each feature occurred in each class."""

    count: Floats  # (classes, features)
    rows: Floats  # (classes,): the weight of each class's rows
    missing: Floats | None = None  # (classes, features): the weight of the rows that do not say, if any

    @cached_property
    def total(self) -> Floats:
        """The sum of each class's counts, of shape (classes, 1)."""
        total: Floats = self.count.sum(axis=1, keepdims=True)
        return total

    @cached_property
    def of_the_others(self) -> Counts:
        """For each class, the counts of all the other classes together."""
        return Counts(sum_of_the_others(self.count), sum_of_the_others(self.rows))

    def checked(self) -> Counts:
        """Refuse weighted counts whose sum does not fit in a float."""
        with np.errstate(over="ignore"):
            if not self.count.sum() < 1e307:
                raise InputError("The weighted counts are too large to add up: scale the weights down.")
        return self

    def __add__(self, other: Counts) -> Counts:
        ours, theirs = self.missing, other.missing
        missing = theirs if ours is None else ours if theirs is None else ours + theirs
        return Counts(self.count + other.count, self.rows + other.rows, missing)

    def reindexed(self, classes: Ints, features: Ints, shape: Shape) -> Counts:
        rows = np.zeros(shape[0])
        rows[classes] = self.rows
        missing = None if self.missing is None else reindexed(self.missing, classes, features, shape)
        return Counts(reindexed(self.count, classes, features, shape), rows, missing)

    def to_json(self) -> dict[str, Any]:
        missing = None if self.missing is None else _write_sparse(self.missing)
        return {"count": _write_sparse(self.count), "rows": self.rows.tolist(), "missing": missing}

    @classmethod
    def from_json(cls, entry: Mapping[str, Any], shape: Shape) -> Counts:
        missing = None if entry["missing"] is None else _read_sparse(entry["missing"], shape)
        return cls(_read_sparse(entry["count"], shape), read_array(entry["rows"], shape[0]), missing)


class WordCounts(Statistics):
    """Counts of words, and what `min_count` and the idf need to know about each word."""

    counts: Counts
    documents: Floats  # for each word, the weight of the rows that hold it

    def __add__(self, other: WordCounts) -> WordCounts:
        return WordCounts(self.counts + other.counts, self.documents + other.documents)

    def reindexed(self, classes: Ints, features: Ints, shape: Shape) -> WordCounts:
        documents = np.zeros(shape[1])
        documents[features] = self.documents
        return WordCounts(self.counts.reindexed(classes, features, shape), documents)

    def to_json(self) -> dict[str, Any]:
        return {"documents": self.documents.tolist()} | self.counts.to_json()

    @classmethod
    def from_json(cls, entry: Mapping[str, Any], shape: Shape) -> WordCounts:
        return cls(Counts.from_json(entry, shape), read_array(entry["documents"], shape[1]))


def _write_sparse(table: Floats) -> list[dict[str, Any]]:
    """For each class, the positions and values of its counts that are not 0."""
    return [{"at": np.flatnonzero(row).tolist(), "values": row[row != 0].tolist()} for row in table]


def _read_sparse(rows: list[dict[str, Any]], shape: Shape) -> Floats:
    require(len(rows) == shape[0], "a table has the wrong size")
    table = np.zeros(shape)
    for row, entry in zip(table, rows, strict=True):
        row[read_positions(entry["at"], shape[1])] = read_array(entry["values"], len(entry["at"]))
    return table
