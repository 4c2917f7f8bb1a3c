"""A fitted model: its statistics and options, never changed once made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.kinds import Kind
from ..errors import InputError
from ..models.fast.rowwise import rounding
from ..models.likelihood import Ratio
from ..sparse import Floats, Ints
from .encoded import Encoded
from .inputs import Columns, row_count
from .options import Options
from .parts.part import Part, Possible
from .prior import prior_ratio
from .terms import Problem
from .training import union_of_classes


@dataclass(frozen=True)
class Fitted:
    """A prior and one part for each group of columns. Folds, alpha sweeps and the page work on this."""

    options: Options
    classes: NDArray[Any]
    class_count: Floats
    names: list[str]
    kinds: dict[str, Kind]
    parts: list[Part[Any, Any]]
    declared: bool = False  # the classes were given to `partial_fit`, so no others may come

    @classmethod
    def count(
        cls, data: Encoded, classes: NDArray[Any], y: Ints, options: Options, weight: Floats | None = None
    ) -> Fitted:
        """Learn from encoded rows whose labels `y` are positions in `classes`."""
        k = len(classes)
        parts = [part.counted(rows, y, weight, k, options) for part, rows in data.by_part()]
        return cls(options, classes, np.bincount(y, weight, k).astype(float), data.names, data.kinds, parts)

    @classmethod
    def sum(cls, models: Sequence[Fitted], options: Options) -> Fitted:
        """The model of all these models' rows together."""
        classes = union_of_classes([model.classes for model in models])
        class_count = np.zeros(len(classes))
        kinds: dict[str, Kind] = {}
        sources: dict[tuple[str, str], list[tuple[Part[Any, Any], Ints]]] = {}
        for model in models:
            _check_alike(models[0], model, kinds)
            kinds |= model.kinds
            positions = np.searchsorted(classes, model.classes)
            class_count[positions] += model.class_count
            for part in model.parts:
                sources.setdefault(part.key, []).append((part, positions))
        if class_count.max(initial=0) > 1e306:
            raise InputError("The weights are too large to add up: scale them down.")
        parts = [group[0][0].merged(group, len(classes), options) for group in sources.values()]
        return cls(options, classes, class_count, models[0].names, kinds, parts)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def using(self, options: Options) -> Fitted:
        """The same statistics under options that count alike: another alpha, prior or temperature."""
        if options.counting != self.options.counting:
            raise InputError("That changes what is counted, so it needs a new fit.")
        return replace(self, options=options, parts=[part.using(options) for part in self.parts])

    @property
    def used(self) -> list[str]:
        """The columns that the model reads, in the table's order."""
        return [name for name in self.names if self.kinds.get(name, "ignore") != "ignore"]

    def locate(self, column: str) -> int:
        """The position of a used column's part, in `parts` and in any encoded rows' `arrays`."""
        return next(i for i, part in enumerate(self.parts) if column in part.columns)

    @cached_property
    def prior(self) -> Ratio:
        return prior_ratio(self.classes, self.class_count, self.options, self.declared)

    @cached_property
    def log_prior(self) -> Floats:
        return np.where(self.prior.count[:, 0] > 0, self.prior.log[:, 0], -np.inf)

    def encode(self, cells: Columns) -> Encoded:
        """Read rows to predict. Bad cells are listed in `problems`, and count as missing."""
        for name in self.used:
            if name not in cells:
                raise InputError(f"The model needs the column {name!r}. These rows have: {', '.join(cells)}.")
        problems: list[Problem] = []
        arrays = [part.encode(cells, False, problems) for part in self.parts]
        return Encoded(self.names, self.kinds, self.parts, arrays, row_count(cells), problems, cells)

    def evidence(self, data: Encoded) -> Floats:
        """log P(x | c) up to a constant for each row, of shape (rows, classes); -inf where impossible."""
        possible = self._possible
        if len(self.parts) == 1:
            return self.parts[0].evidence(data.arrays[0], possible)
        total = np.zeros((data.size, len(self.classes)), order="F")
        for part, rows in zip(self.parts, data.arrays, strict=True):
            evidence = np.asfortranarray(part.evidence(rows, possible))
            # Taking off each row's best keeps one part's huge terms from swallowing another's small ones.
            total += evidence - _finite_best(evidence if possible is None else evidence[:, possible])
        return total

    @cached_property
    def _possible(self) -> Possible:
        possible = np.isfinite(self.log_prior)
        return None if possible.all() or not possible.any() else possible

    def scores(self, data: Encoded) -> Floats:
        """What `posterior` takes. A row in which every class is impossible is all -inf."""
        return tempered(self.log_prior, self.evidence(data), self.options.temperature)

    def joint(self, data: Encoded) -> Floats:
        """log P(c) + log P(x | c), in full and without the temperature."""
        total = np.tile(self.log_prior, (data.size, 1))
        for part, rows in zip(self.parts, data.arrays, strict=True):
            total += part.log_likelihood(rows)
        return total

    def informed(self, data: Encoded) -> NDArray[np.bool_]:
        """For each row: does it hold any word, category or number that the model has learned about?"""
        known = np.zeros(data.size, bool)
        for part, rows in zip(self.parts, data.arrays, strict=True):
            known |= part.informed(rows)
        return known


def tempered(log_prior: Floats, evidence: Floats, temperature: float) -> Floats:
    """(log prior + evidence) / temperature. A row whose evidence favours no class keeps the prior."""
    scores = evidence + log_prior
    if temperature != 1:
        scores /= np.where(favours_none(log_prior, evidence), 1.0, temperature)[:, None]
    return scores


def favours_none(log_prior: Floats, evidence: Floats) -> NDArray[np.bool_]:
    possible = evidence[:, np.isfinite(log_prior)]
    best = _finite_best(possible)
    return np.asarray((best - possible <= rounding(best)).all(axis=1))


def _finite_best(scores: Floats) -> Floats:
    best: Floats = scores.max(axis=1, keepdims=True)
    best[np.isinf(best)] = 0
    return best


def _check_alike(first: Fitted, other: Fitted, kinds: dict[str, Kind]) -> None:
    for name in set(first.names) ^ set(other.names):
        raise InputError(f"The column {name!r} is in some of the rows to be combined but not in others.")
    for name, kind in other.kinds.items():
        if kinds.get(name, kind) != kind:
            raise InputError(
                f"The column {name!r} is {kinds[name]!r} in one model and {kind!r} in the other. "
                "Give both the same kinds with `columns`."
            )
    for name, value in first.options.counting.items():
        if other.options.counting[name] != value:
            raise InputError(
                f"These models count their rows differently, so they cannot be added: {name} differs."
            )
