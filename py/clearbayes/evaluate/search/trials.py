"""Trying options on one set of folds, and telling a real gain from noise."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...classifier.encoded import Encoded, encode_training
from ...classifier.options import Options
from ...classifier.table_model import TableModel
from ...classifier.word_group import WordGroup
from ...columns.schema import Columns
from ...models.posterior import add_evidence, favours_no_class
from ...sparse import Floats, Ints
from ..calibration import fit_temperature, sampled_folds
from ..dataset import Dataset
from ..scored import Scored, relative
from ..sweep import log_likelihoods

MOST_ROWS, MOST_SCORES = 20_000, 800_000  # scored in one trial
# A column's evidence is finite and a whole number of steps, so it can be taken off a total again exactly.
FLOOR, STEP = -1e7, 2.0**-16

Unit = tuple[str, ...]  # columns that are kept or dropped together: one, or all the counts


class TrialScores(NamedTuple):
    """How each scored row fared, at the best temperature for them all."""

    losses: Floats
    right: NDArray[np.bool_]

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    def beats(self, other: TrialScores, errors: float, margin: float = 0.5) -> bool:
        """Is the log loss lower by this many standard errors of the rows' differences, and a margin?"""
        gains = other.losses - self.losses
        return bool(gains.sum() > errors * gains.std() * np.sqrt(len(gains)) + margin)

    def errs_more_than(self, other: TrialScores) -> bool:
        """Are there clearly more mistakes, by McNemar's test?"""
        lost, won = (other.right & ~self.right).sum(), (self.right & ~other.right).sum()
        return bool(lost - won > 2 * np.sqrt(lost + won))


class Trial(NamedTuple):
    options: Options
    scores: TrialScores


class Trials:
    """Keeps the last encoding and counts, so that options which differ only in smoothing cost little."""

    def __init__(self, cells: Columns, classes: NDArray[Any], y: Ints, options: Options, seed: int) -> None:
        self.cells, self.classes, self.labels = cells, classes, y
        self._groups = sampled_folds(y, min(MOST_ROWS, MOST_SCORES // len(classes)), seed)
        self._y = y[np.concatenate(self._groups)]
        self._data: Encoded | None = None
        self._counted: tuple[object, list[tuple[TableModel, Dataset]]] = None, []
        folds = self._folds(options)
        priors = [np.tile(fitted.log_prior, (len(held), 1)) for fitted, held in folds]
        self._prior = np.asfortranarray(np.concatenate(priors))
        self._best_prior = self._prior.max(axis=0)

    @property
    def size(self) -> int:
        """The number of scores in one trial."""
        return self._prior.size

    def encoded(self, options: Options) -> Encoded:
        self._data = encode_training(self.cells, options, earlier=self._data)
        return self._data

    def run(self, variants: Sequence[Options]) -> list[Trial]:
        """Try options that differ only in alpha."""
        totals = [self.no_evidence() for _ in variants]
        for rows, (fitted, held) in zip(self._stretches(), self._folds(variants[0]), strict=True):
            for stream in map(log_likelihoods, fitted.groups, held.data.arrays, repeat(variants)):
                for total, log_likelihood in zip(totals, stream, strict=True):
                    add_evidence(total[rows], [log_likelihood])
        return list(map(Trial, variants, map(self.score, totals)))

    def by_unit(self, options: Options) -> dict[Unit, Floats]:
        """What each column says by itself, of shape (rows, classes)."""
        found: dict[Unit, Floats] = {}
        for rows, (fitted, held) in zip(self._stretches(), self._folds(options), strict=True):
            for group, values in zip(fitted.using(options).groups, held.data.arrays, strict=True):
                if isinstance(group, WordGroup):
                    each = {tuple(group.columns): group.relative_log_likelihood(values)}
                else:
                    terms = group.scorer.by_column(values)
                    each = {(name,): terms[:, :, j] for j, name in enumerate(group.columns)}
                for unit, log_likelihood in each.items():
                    if unit not in found:
                        found[unit] = self.no_evidence()
                    add_evidence(found[unit][rows], [log_likelihood])
        return {unit: (np.maximum(log, FLOOR) / STEP).round() * STEP for unit, log in found.items()}

    def no_evidence(self) -> Floats:
        return np.zeros_like(self._prior)

    def score(self, evidence: Floats) -> TrialScores:
        neutral = favours_no_class(self._best_prior, evidence)
        scored = Scored(relative(evidence + self._prior), neutral)
        temperature = fit_temperature(scored, self._y, tolerance=0.03)
        return TrialScores(scored.losses(self._y, temperature), scored.predicted() == self._y)

    def _stretches(self) -> list[slice]:
        ends = np.cumsum([len(group) for group in self._groups]).tolist()
        return list(map(slice, [0, *ends[:-1]], ends))

    def _folds(self, options: Options) -> list[tuple[TableModel, Dataset]]:
        key = options.counting, options.columns
        if key != self._counted[0]:
            self._counted = None, []  # frees the old counts before the new ones are made
            dataset = Dataset(self.encoded(options), self.classes, self.labels)
            self._counted = key, list(dataset.models(options, self._groups))
        return self._counted[1]
