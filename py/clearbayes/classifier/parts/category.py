"""A category column."""

from collections.abc import Collection
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...data.cells import categories, spellings
from ...models.categorical import Categorical, count_categories
from ...models.counts import Counts
from ...sparse import Floats, Ints
from ..inputs import Columns
from ..terms import Factors, LeftOut, Problem
from .part import Explained, Part, report


class CategoryPart(Part[Ints, Counts]):
    name = "category"
    likelihood: Categorical
    has_places = False  # earlier batches had some

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Ints:
        column = self.columns[0]
        values = categories(cells[column], self._known)
        distinct = dict.fromkeys(values)
        if "inf" in distinct or "-inf" in distinct:
            rows = [row for row, cell in enumerate(cells[column]) if _is_infinite(cell)]
            report(column, cells, rows, "is infinite", problems)
        if grow:
            self.vocabulary.codes([value for value in distinct if value], grow=True)
        return self.vocabulary.codes(values, grow=False)

    def follow(self, earlier: Self) -> None:
        if categories(["NA"], earlier.vocabulary.index)[0]:  # it is a place, not a gap
            self.has_places = True

    @property
    def _known(self) -> Collection[str]:
        return self.vocabulary.index.keys() | {"NA"} if self.has_places else self.vocabulary.index

    def adopt(self, features: list[str]) -> Ints:
        spelt = spellings(features, self.vocabulary.index)
        return super().adopt([spelt[value] for value in features])

    def count(self, rows: Ints, y: Ints, weight: Floats | None) -> Counts:
        return count_categories(rows, y, weight, (self.classes, self.width))

    def smooth(self) -> Categorical:
        seen = int(self.statistics.count.any(axis=0).sum())
        return Categorical(self.statistics, self.options.alpha_for(seen))

    def informed(self, rows: Ints) -> NDArray[np.bool_]:
        seen = np.asarray(self.likelihood.seen)
        return np.append(seen & (seen.sum() > 1), False)[np.minimum(rows, len(seen))]

    def explain(self, cells: Columns, row: Ints) -> Explained:
        column = self.columns[0]
        value = categories(cells[column], self._known)[0]
        if not value:
            return [], [LeftOut(column, "", "missing")]
        if not self.informed(row)[0]:
            alone = self.likelihood.ratio.outcomes == 1
            return [], [LeftOut(column, value, "the same for all classes" if alone else "never seen")]
        ratio = self.likelihood.ratio.take(row)
        return [Factors("category", [column], [value], np.ones(1), self.log_likelihood(row).T, ratio)], []


def _is_infinite(cell: object) -> bool:
    return isinstance(cell, float | np.floating) and bool(np.isinf(cell))
