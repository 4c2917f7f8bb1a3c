"""The estimator for categories."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count, islice, repeat
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...sparse import Floats, Ints, SparseCounts
from ..categorical import Categorical
from ..checks import check_amount
from ..counts import Counts
from ..fast.blocks import blocks
from ..fast.differences import remainder
from ..fast.logsums import absent_logs, weighted_logs
from ..fast.products import Matrix, class_sums, class_weights
from .cells import Key, code_cells, code_entries, refuse_unhashable
from .discrete import DiscreteEstimator
from .inputs import as_table, is_missing, refuse, values_of, without_duplicates


class Tally(NamedTuple):
    slots: dict[Key, int]  # each (column, value) that was seen, in order of arrival
    table: Floats  # the counts, of shape (classes, slots)

    def adding(self, keys: list[Key], added: Floats) -> Tally:
        """A new tally, with a column of `added` for each key."""
        slots, total = self.slots, self.table.copy()
        fresh = [key for key in keys if key not in slots and not is_missing(key[1])]
        if fresh:
            slots = slots | dict(zip(fresh, count(len(slots))))
            total = np.concatenate([total, np.zeros((len(total), len(fresh)))], axis=1)
        known = list(map(slots.__contains__, keys))
        total[:, list(map(slots.__getitem__, compress(keys, known)))] += (
            added if all(known) else added[:, known]
        )
        return Tally(slots, total)


class Columns:
    """A categorical model for each column, and all their logs in one table."""

    def __init__(self, tally: Tally, features: int, alpha: float, least: list[int]) -> None:
        self.categories: list[list[Any]] = [[] for _ in range(features)]
        for column, value in tally.slots:
            self.categories[column].append(value)
        self.models: list[Categorical] = []
        for j, values in enumerate(self.categories):
            if least[j] > len(values) and all(map(_is_code, values)):
                # Among codes, the categories that `min_categories` adds are the lowest codes not yet seen.
                unseen = (code for code in count() if (j, code) not in tally.slots)
                values += islice(unseen, least[j] - len(values))
            values.sort(key=_in_order)
            table = np.zeros((len(tally.table), max(len(values), least[j])))
            slots = np.array([tally.slots.get((j, value), -1) for value in values], np.intp)
            table[:, np.flatnonzero(slots >= 0)] = tally.table[:, slots[slots >= 0]]
            self.models.append(Categorical(Counts(table, table.sum(axis=1)), alpha, declared=True))

        keys = [(j, value) for j, values in enumerate(self.categories) for value in values]
        self.slots = {key: slot for slot, key in enumerate(keys)}
        logs = [
            m.log_likelihood(np.arange(len(v))) for m, v in zip(self.models, self.categories, strict=True)
        ]
        self.log = np.concatenate([*logs, np.zeros((1, len(tally.table)))])  # the last is for anything else

    def logs_of(self, keys: Any) -> Floats:
        """log P(value | c) for each (column, value), of shape (keys, classes)."""
        return self.log.take(np.fromiter(map(self.slots.get, keys, repeat(-1)), np.intp), axis=0)

    def log_likelihood(self, X: Matrix) -> Floats:
        if isinstance(X, SparseCounts):
            return self._of_sparse(X)
        if len(X) == 1:
            sums: Floats = np.add.reduce(self.logs_of(enumerate(X[0].tolist())), axis=0, keepdims=True)
            return sums
        coded = code_cells(X)
        codes, offsets, log, classes = (
            coded.codes,
            coded.offsets(),
            self.logs_of(coded.keys()),
            self.log.shape[1],
        )
        result = np.empty((len(X), classes))
        for rows in blocks(len(X), X.shape[1] * classes, least=4):
            cells = np.add(codes[rows].T, offsets[:, None], order="C")
            np.add.reduce(log.take(cells, axis=0), axis=0, out=result[rows])
        return result

    evidence = log_likelihood

    def _of_sparse(self, X: SparseCounts) -> Floats:
        """The logs of the stored values, plus the log of category 0 in each column that has none stored."""
        codes, keys = code_entries(X)
        ones, zeros = np.ones(len(codes)), self.logs_of(zip(range(X.width), repeat(0))).T
        stored = weighted_logs(SparseCounts(X.indptr, codes, ones, len(keys)), self.logs_of(keys).T)
        return stored + absent_logs(X._replace(data=ones), zeros)


def _is_code(value: Any) -> bool:
    return isinstance(value, Real) and not value < 0 and not value % 1


def _in_order(value: Any) -> tuple[int, Any]:
    """Numbers, then text, then anything else."""
    if isinstance(value, Real):
        return 0, value
    return (1, value) if isinstance(value, str) else (2, repr(value))


class CategoricalNaiveBayes(DiscreteEstimator[Tally, Columns]):
    """For categories of any type: P(v | c) = (n_vc + alpha) / (n_c + alpha K), with K categories seen.

    >>> model = CategoricalNaiveBayes().fit([["sunny"], ["sunny"], ["rainy"]], ["out", "out", "in"])
    >>> model.predict_proba([["sunny"], ["foggy"]]).round(3)  # a new value is left out
    array([[0.182, 0.818],
           [0.333, 0.667]])

    K is at least `min_categories`: one number, or one for each column.
    """

    def __init__(
        self,
        *,
        alpha: float = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Any = None,
        min_categories: Any = None,
    ) -> None:
        super().__init__(alpha=alpha, force_alpha=force_alpha, fit_prior=fit_prior, class_prior=class_prior)
        self.min_categories = min_categories

    @property
    def categories_(self) -> list[list[Any]]:
        """For each column, the values that the columns of its counts stand for."""
        return self._model.categories

    @property
    def category_count_(self) -> list[Floats]:
        """For each column, the weighted counts, of shape (classes, categories)."""
        return [model.ratio.count for model in self._model.models]

    @property
    def feature_log_prob_(self) -> list[Floats]:
        """For each column, log P(v | c), of shape (classes, categories)."""
        return [model.ratio.log for model in self._model.models]

    @property
    def n_categories_(self) -> Ints:
        return np.array([model.ratio.outcomes for model in self._model.models], np.int64)

    def _checked_settings(self, classes: NDArray[Any], features: int) -> dict[str, Any]:
        check_amount("alpha", self.alpha)
        least = None
        if self.min_categories is not None:
            given = np.asarray(self.min_categories)
            if given.dtype.kind not in "iu" or not ((given >= 1) & (given <= 10**7)).all():
                raise InputError(
                    f"min_categories must be whole numbers from 1 to 10^7, not {given.tolist()!r}."
                )
            if given.shape not in ((), (1,), (features,)):
                raise InputError(f"min_categories must be one number or one for each of {features} features.")
            least = np.broadcast_to(given, features).tolist()
        return super()._checked_settings(classes, features) | {"min_categories": least}

    def _read(self, X: Matrix, settings: dict[str, Any], first_row: int) -> Matrix:
        X = without_duplicates(X) if isinstance(X, SparseCounts) else X
        values = values_of(X)
        if values.dtype.kind == "f" and np.isinf(values).any():
            refuse(X, np.isinf(values), first_row, "a category cannot be infinite")
        if values.dtype.kind == "O":
            try:
                infinite = {np.inf, -np.inf}.intersection(values.ravel("K").tolist())
            except TypeError:
                refuse_unhashable(values, first_row)
                raise
            if infinite:
                bad = np.array([cell in infinite for cell in values.flat])
                refuse(X, bad, first_row, "a category cannot be infinite")
        return X

    def _count(
        self,
        X: Matrix,
        y: Ints,
        weight: Floats | None,
        classes: int,
        settings: dict[str, Any],
        earlier: Tally | None,
    ) -> Tally:
        X, tally = self._read(X, settings, 0), earlier or Tally({}, np.zeros((classes, 0)))
        if isinstance(X, SparseCounts):
            codes, keys = code_entries(X)
            ones = np.ones(len(codes))
            stored = class_sums(X._replace(data=ones), y, weight, classes)
            zeros = remainder(class_weights(X, y, weight, classes)[:, None], stored)
            tally = _adding_seen(tally, list(zip(range(X.width), repeat(0))), zeros)
            added = class_sums(SparseCounts(X.indptr, codes, ones, len(keys)), y, weight, classes)
        elif len(X) == 1 and weight is None:
            keys, added = list(enumerate(X[0].tolist())), np.zeros((classes, X.shape[1]))
            added[y[0]] = 1
            return tally.adding(keys, added)
        else:
            coded = code_cells(X)
            codes, offsets, keys = coded.codes, coded.offsets(), coded.keys()
            added = np.zeros((classes, len(keys)))
            for rows in blocks(len(X), X.shape[1]):
                cells = codes[rows] + offsets
                cells += (y[rows] * len(keys))[:, None]
                np.add.at(
                    added.ravel(), cells.ravel(), 1.0 if weight is None else weight[rows].repeat(X.shape[1])
                )
        return _adding_seen(tally, keys, added)

    def _as_table(self, X: Any) -> Matrix:
        table = as_table(X)
        converted = (
            not isinstance(X, np.ndarray) and isinstance(table, np.ndarray) and table.dtype.kind == "f"
        )
        if converted and (np.abs(values_of(table)) >= 2.0**53).any():
            # Beside fractions, long codes were rounded, and different ones may have become equal.
            return np.asarray(X.astype(object) if hasattr(X, "astype") else X, dtype=object)
        return table

    def _pieces(self, X: Matrix) -> Iterator[tuple[slice, Matrix]]:
        yield slice(0, None), X  # whole, so that each distinct value is looked up once

    def _smooth(self) -> Columns:
        least = self._settings["min_categories"] or [0] * self.n_features_in_
        return Columns(self._statistics, self.n_features_in_, self._settings["alpha"], least)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


def _adding_seen(tally: Tally, keys: list[Key], added: Floats) -> Tally:
    """A value that only rows of weight 0 hold was never seen."""
    seen = np.asarray(added.any(axis=0))
    return tally.adding(list(compress(keys, seen)), added[:, seen])
