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
from ..classifier.options import Options
from ..classifier.table_model import AnyGroup, TableModel, group_type
from ..columns.encoder import Encoder
from ..columns.text import Bags
from ..errors import InputError
from ..sparse import Ints
from ..views.text import shorten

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

    def fit(self, options: Options) -> TableModel:
        return TableModel.count(self.data, self.classes, self.y, options)

    @property
    def class_count(self) -> Ints:
        return np.bincount(self.y, minlength=len(self.classes))

    def check_classes(self) -> None:
        if np.count_nonzero(self.class_count) < 2:
            label = shorten(str(self.classes[self.y[0]]))
            raise InputError(f"Every row has the label “{label}”. Telling classes apart takes at least two.")

    def models(self, options: Options, folds: Sequence[Ints]) -> Iterator[tuple[TableModel, Dataset]]:
        """For each fold of rows: the model of all the other rows, and the fold itself."""
        data, total = self.data, self.class_count
        streams = [self._groups(encoder, rows, options, folds) for encoder, rows in data.by_encoder()]
        for fold in folds:
            pairs = list(map(next, streams))
            count = (total - np.bincount(self.y[fold], minlength=len(total))).astype(float)
            held = Encoded(data.schema, data.encoders, [rows for _, rows in pairs], len(fold))
            fitted = TableModel.of(options, data.schema, self.classes, count, (group for group, _ in pairs))
            yield fitted, Dataset(held, self.classes, self.y[fold])

    def _groups(
        self, encoder: Encoder[Any], rows: Any, options: Options, folds: Sequence[Ints]
    ) -> Iterator[tuple[AnyGroup, Any]]:
        kind = group_type(encoder)

        def counted(some: Any, which: Ints) -> AnyGroup:
            return kind.count(encoder, some, self.y[which], None, len(self.classes), options)

        if not self._sums_quickly(rows, folds):
            for fold in folds:
                others = np.delete(np.arange(len(self)), fold)
                yield counted(rows.take(others, axis=0), others), rows.take(fold, axis=0)
            return
        held = [rows.take(fold, axis=0) for fold in folds]
        statistics = [counted(some, fold).statistics for some, fold in zip(held, folds, strict=True)]
        for i, some in enumerate(held):
            yield kind.of(encoder, reduce(add, statistics[:i] + statistics[i + 1 :]), options), some

    def _sums_quickly(self, rows: Any, folds: Sequence[Ints]) -> bool:
        """Is adding up the other folds' word counts less work than counting their rows again?"""
        return (
            isinstance(rows, Bags)
            and 1 < len(folds) <= MOST_SUMMED_FOLDS
            and sum(map(len, folds)) == len(self)
            and len(self.classes) * rows.counts.width <= 2 * len(rows.counts.data)
        )
