"""The estimator for categories."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, islice, repeat
from numbers import Real
from typing import Any, cast

import numpy as np

from ..classifier.checks import check_amount, in_order, is_missing
from ..errors import InputError
from ..fast.categories import CodedCells, Key
from ..formulas.smoothed import SmoothedProbability
from ..models.categorical import Categorical
from ..sparse import Floats, Ints, Mask, Matrix, SparseCounts, Weights, values_of
from ..statistics.counts import Counts
from .base import ArrayModel, Inputs, ModelSpec
from .discrete import DiscreteEstimator
from .inputs import CellError, as_table, place, refuse, without_duplicates


class KeyedCounts(Counts):
    """The counts of all the columns, side by side."""

    keys: Mapping[Key, int] = field(default_factory=dict)  # each (column, value) that was seen, and its place

    def adding(self, keys: list[Key], added: Floats) -> "KeyedCounts":
        """`added` has a column of counts for each key."""
        places, total = self.keys, self.count.copy()
        if fresh := [key for key in keys if key not in places and not is_missing(key[1])]:
            places = {**places, **dict(zip(fresh, count(len(places))))}
            total = np.concatenate([total, np.zeros((len(total), len(fresh)))], axis=1)
        known = list(map(places.__contains__, keys))
        columns = list(map(places.__getitem__, compress(keys, known)))
        total[:, columns] += added if all(known) else added[:, known]
        return KeyedCounts(total, self.rows, None, places)


class CategoricalColumns(Categorical):
    """The categorical model of many columns. Their categories are numbered in one sequence, in order."""

    statistics: KeyedCounts
    least: Sequence[int] = ()  # for each column, the least number of categories

    @cached_property
    def categories(self) -> list[list[Any]]:
        seen, categories = self.statistics.keys, [list[Any]() for _ in self.least]
        for column, value in seen:
            categories[column].append(value)
        for j, values in enumerate(categories):
            if self.least[j] > len(values) and all(map(_is_code, values)):
                # Among codes, the categories that `min_categories` adds are the lowest codes not yet seen.
                unseen = (code for code in count() if (j, code) not in seen)
                values += islice(unseen, self.least[j] - len(values))
            values.sort(key=_in_order)
        return categories

    @cached_property
    def sizes(self) -> Ints:
        """K for each column."""
        return np.maximum(list(map(len, self.categories)), self.least).astype(np.intp)

    @cached_property
    def numbers(self) -> dict[Key, int]:
        starts = (np.cumsum(self.sizes) - self.sizes).tolist()
        columns = enumerate(self.categories)
        return {(j, value): starts[j] + i for j, values in columns for i, value in enumerate(values)}

    def numbers_of(self, keys: Iterable[Key]) -> Ints:
        return np.fromiter(map(self.numbers.get, keys, repeat(-1)), np.intp)

    @cached_property
    def probability(self) -> SmoothedProbability:
        classes, column = len(self.statistics.count), np.arange(len(self.sizes)).repeat(self.sizes)
        n_vc = np.zeros((classes, len(column)))
        n_vc[:, self.numbers_of(self.statistics.keys)] = self.statistics.count
        n_c = np.array([np.bincount(column, own, len(self.sizes)) for own in n_vc], float)
        return SmoothedProbability(n_vc, n_c[:, column], self.alpha, self.sizes[column].astype(float))

    @cached_property
    def is_informative(self) -> Mask:
        return np.ones(self.sizes.sum(), bool)

    def split(self, table: Floats) -> list[Floats]:
        return np.split(table, np.cumsum(self.sizes)[:-1], axis=1)


def _is_code(value: Any) -> bool:
    return isinstance(value, Real) and not value < 0 and not value % 1


def _in_order(value: Any) -> tuple[int, Any]:
    """Numbers, then text, then anything else."""
    if isinstance(value, Real):
        return 0, value
    return (1, value) if isinstance(value, str) else (2, repr(value))


@dataclass(kw_only=True, eq=False, repr=False)
class CategoricalNaiveBayes(DiscreteEstimator[KeyedCounts]):
    """For categories of any type: P(v | c) = (n_vc + alpha) / (n_c + alpha K), with K categories seen.

    >>> model = CategoricalNaiveBayes().fit([["sunny"], ["sunny"], ["rainy"]], ["out", "out", "in"])
    >>> model.predict_proba([["sunny"], ["foggy"]]).round(3)  # a new value is left out
    array([[0.182, 0.818],
           [0.333, 0.667]])

    K is at least `min_categories`: one number, or one for each column.
    """

    _input_tags = "sparse categorical"
    min_categories: Any = None

    @property
    def categories_(self) -> list[list[Any]]:
        """For each column, the values that the columns of its counts stand for."""
        return self._model.categories

    @property
    def category_count_(self) -> list[Floats]:
        """For each column, the weighted counts, of shape (classes, categories)."""
        return self._model.split(self._model.probability.count)

    @property
    def feature_log_prob_(self) -> list[Floats]:
        """For each column, log P(v | c), of shape (classes, categories)."""
        return self._model.split(self._model.probability.log)

    @property
    def n_categories_(self) -> Ints:
        return self._model.sizes.astype(np.int64)

    @property
    def _model(self) -> CategoricalColumns:
        return cast(CategoricalColumns, self.fitted_.groups[0].model)

    def _model_spec(self, inputs: Inputs) -> ModelSpec:
        check_amount("alpha", self.alpha)
        least, features = [0] * inputs.width, inputs.width
        if self.min_categories is not None:
            given = np.asarray(in_order("min_categories", self.min_categories, inputs.names))
            if given.dtype.kind not in "iu" or not ((given >= 1) & (given <= 10**7)).all():
                raise InputError(
                    f"min_categories must be whole numbers from 1 to 10^7, not {given.tolist()!r}."
                )
            if given.shape not in ((), (1,), (features,)):
                raise InputError(f"min_categories must be one number or one for each of {features} features.")
            least = np.broadcast_to(given, features).tolist()
        settings = {"alpha": self._alpha(inputs), "least": least}
        return ModelSpec(CategoricalColumns, settings, self._prior(inputs))

    def _read(self, X: Matrix, spec: ModelSpec, first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else X
        values = values_of(X)
        if values.dtype.kind == "f" and np.isinf(values).any():
            refuse(X, np.isinf(values), first_row, "a category cannot be infinite")
        if values.dtype.kind == "O":
            try:
                infinite = {np.inf, -np.inf}.intersection(values.ravel("K").tolist())
            except TypeError:
                _refuse_unhashable(values, first_row)
                raise
            if infinite:
                bad = np.array([cell in infinite for cell in values.flat])
                refuse(X, bad, first_row, "a category cannot be infinite")
        return X

    def _count(
        self, X: Matrix, y: Ints, weight: Weights, classes: int, spec: ModelSpec, earlier: KeyedCounts | None
    ) -> KeyedCounts:
        X = self._read(X, spec, 0)
        counts = earlier or KeyedCounts(np.zeros((classes, 0)), np.zeros(classes))
        if len(y) == 1 and weight is None and not isinstance(X, SparseCounts):
            added = np.zeros((classes, X.shape[1]))
            added[y[0]] = 1
            return counts.adding(list(enumerate(X[0].tolist())), added)
        cells = CodedCells.of(X)
        added = cells.class_counts(y, weight, classes)
        seen = np.asarray(added.any(axis=0))  # A value that only rows of weight 0 hold was never seen.
        return counts.adding(list(compress(cells.keys, seen)), added[:, seen])

    def _encode(self, fitted: ArrayModel[KeyedCounts], X: Matrix, first_row: int) -> Ints | CodedCells:
        X, model = self._read(X, fitted.spec, first_row), cast(CategoricalColumns, fitted.groups[0].model)
        if X.shape[0] == 1 and not isinstance(X, SparseCounts):
            return model.numbers_of(enumerate(X[0].tolist()))[None]
        cells = CodedCells.of(X)
        return cells._replace(categories=model.numbers_of(cells.keys))

    def _as_table(self, X: Any) -> Matrix:
        table = as_table(X)
        converted = isinstance(table, np.ndarray) and not isinstance(X, np.ndarray)
        if converted and values_of(table).dtype.kind == "f" and (np.abs(values_of(table)) >= 2.0**53).any():
            # Beside fractions, long codes were rounded, and different ones may have become equal.
            return np.asarray(X.astype(object) if hasattr(X, "astype") else X, dtype=object)
        return table

    def _pieces(self, X: Matrix, classes: int) -> Iterable[tuple[slice, Matrix]]:
        return [(slice(0, None), X)]  # The rows stay together, so each distinct value is looked up only once.


def _refuse_unhashable(X: Any, first_row: int) -> None:
    for (row, column), cell in np.ndenumerate(X):
        try:
            hash(cell)
        except TypeError:
            raise CellError(
                f"{place(first_row + row, column)} is a {type(cell).__name__}, which cannot be a category: "
                "each cell of the X argument must be a string, a number or another hashable value."
            ) from None
