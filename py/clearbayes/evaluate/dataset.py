"""Labelled rows, encoded once, and the models that leave out each fold of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..classifier.encoded import Encoded
from ..classifier.fitted import Fitted
from ..classifier.options import Options
from ..classifier.parts.bags import BagPart
from ..classifier.parts.part import Part
from ..data.phrases import shorten
from ..errors import InputError
from ..sparse import Ints

MOST_SUMMED_FOLDS = 10


@dataclass(frozen=True)
class Dataset:
    """The encoding numbers every word in every row, but a model uses only those that its own rows hold."""

    data: Encoded
    classes: NDArray[Any]
    y: Ints  # positions in `classes`

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Dataset:
        return Dataset(self.data.take(rows), self.classes, self.y[rows])

    def without(self, rows: Ints) -> Dataset:
        return self.take(np.delete(np.arange(len(self)), rows))

    def fit(self, options: Options) -> Fitted:
        return Fitted.count(self.data, self.classes, self.y, options)

    @property
    def class_count(self) -> Ints:
        return np.bincount(self.y, minlength=len(self.classes))

    def check_classes(self) -> None:
        if np.count_nonzero(self.class_count) < 2:
            label = shorten(str(self.classes[self.y[0]]))
            raise InputError(f"Every row has the label “{label}”. Telling classes apart takes at least two.")

    def models(self, options: Options, groups: Sequence[Ints]) -> Iterator[tuple[Fitted, Dataset]]:
        """For each group of rows: the model of all the other rows, and the group itself."""
        data, total = self.data, self.class_count
        streams = [self._parts(part, rows, options, groups) for part, rows in data.by_part()]
        for group in groups:
            parts, arrays = [], []
            for part, rows in map(next, streams):
                parts.append(part)
                arrays.append(rows)
            count = (total - np.bincount(self.y[group], minlength=len(total))).astype(float)
            held = Encoded(data.names, data.kinds, data.parts, arrays, len(group))
            yield (
                Fitted(options, self.classes, count, data.names, data.kinds, parts),
                Dataset(held, self.classes, self.y[group]),
            )

    def _parts(
        self, part: Part[Any, Any], rows: Any, options: Options, groups: Sequence[Ints]
    ) -> Iterator[tuple[Part[Any, Any], Any]]:
        def counted(some: Any, which: Ints) -> Part[Any, Any]:
            return part.counted(some, self.y[which], None, len(self.classes), options)

        if not self._sums_quickly(part, rows, groups):
            for group in groups:
                others = np.delete(np.arange(len(self)), group)
                yield counted(rows.take(others, axis=0), others), rows.take(group, axis=0)
            return
        held = [rows.take(group, axis=0) for group in groups]
        pieces = list(map(counted, held, groups))
        statistics = [piece.statistics for piece in pieces]
        for i, some in enumerate(held):
            piece = pieces.pop(0)
            piece.statistics = reduce(add, statistics[:i] + statistics[i + 1 :])
            yield piece, some

    def _sums_quickly(self, part: Part[Any, Any], rows: Any, groups: Sequence[Ints]) -> bool:
        """Is adding up the other folds' word counts less work than counting their rows again?"""
        return (
            isinstance(part, BagPart)
            and 1 < len(groups) <= MOST_SUMMED_FOLDS
            and sum(map(len, groups)) == len(self)
            and len(self.classes) * len(part.vocabulary) <= 2 * len(rows.counts.data)
        )
