"""A category column."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...data.cells import categories
from ...models.categorical import Categorical, count_categories
from ...models.counts import Counts
from ...sparse import Floats, Ints
from ..inputs import Columns
from ..terms import Factors, LeftOut, Problem
from .part import Explained, Part


class CategoryPart(Part[Ints, Counts]):
    name = "category"
    likelihood: Categorical

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Ints:
        values = categories(cells[self.columns[0]], self.vocabulary.index)
        if grow:
            self.vocabulary.codes([value for value in dict.fromkeys(values) if value], grow=True)
        return self.vocabulary.codes(values, grow=False)

    def follow(self, earlier: Self) -> None:
        if "NA" in earlier.vocabulary.index:  # it was found to be a place, not a gap
            self.vocabulary.codes(["NA"], grow=True)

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
        value = categories(cells[column], self.vocabulary.index)[0]
        if not value:
            return [], [LeftOut(column, "", "missing")]
        if not self.informed(row)[0]:
            alone = self.likelihood.ratio.outcomes == 1
            return [], [LeftOut(column, value, "the same for all classes" if alone else "never seen")]
        ratio = self.likelihood.ratio.take(row)
        return [Factors("category", [column], [value], np.ones(1), self.log_likelihood(row).T, ratio)], []
