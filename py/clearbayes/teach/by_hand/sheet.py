"""A calculation as it stands on paper, in a form that a slip or a rounding can alter."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...classifier.explanation import Explanation
from ...classifier.factors import NamedFactors
from ...classifier.table_model import TableModel
from ...formulas.formula import Formula
from ...models.posterior import log_posterior, tempered
from ...sparse import Floats


@dataclass(frozen=True)
class SheetLines:
    """Factors of one kind."""

    factors: NamedFactors  # the model's own, for their names
    log: Floats  # (classes, factors), of each factor taken once
    power: Floats  # negative for a factor that divides, and 0 for one that is left out
    formula: Formula | None  # None once the factors no longer follow from one

    @classmethod
    def of(cls, factors: NamedFactors) -> SheetLines:
        power = -factors.power if factors.kind.of_other_classes else factors.power
        return cls(factors, factors.log / power, power, factors.formula)

    def remade(self, formula: Formula) -> SheetLines:
        return replace(self, formula=formula, log=formula.log)


class SheetLine(NamedTuple):
    lines: SheetLines
    at: int

    @property
    def key(self) -> tuple[str, str, str]:
        """What makes it the same line under another convention."""
        factors = self.lines.factors
        return (
            "word" if factors.are_words else factors.kind.event,
            factors.columns[self.at],
            factors.values[self.at],
        )

    @property
    def power(self) -> float:
        return float(self.lines.power[self.at])

    def log(self, c: int) -> float:
        return float(self.lines.log[c, self.at])


def product(groups: list[SheetLines]) -> Floats:
    """The log of each class's product."""
    used = [(lines, lines.power != 0) for lines in groups]
    return np.asarray(sum((lines.log[:, kept] * lines.power[kept]).sum(axis=1) for lines, kept in used))


def normalised(scores: Floats) -> Floats:
    """The log posterior, or NaN where there is none."""
    return log_posterior(scores[None])[0] if np.isfinite(scores.max()) else np.full_like(scores, np.nan)


@dataclass(frozen=True)
class Sheet:
    """A slip can divide by zero, so its results may be NaN: read them under `np.errstate`."""

    fitted: TableModel
    explanation: Explanation
    groups: list[SheetLines]  # the prior first
    combine: Callable[[list[SheetLines]], Floats] = product
    finish: Callable[[Floats], Floats] = normalised

    @classmethod
    def of(cls, fitted: TableModel, explanation: Explanation) -> Sheet:
        return cls(fitted, explanation, [SheetLines.of(factors) for factors in explanation.factors])

    @property
    def size(self) -> int:
        return self.explanation.logs.size

    @cached_property
    def scores(self) -> Floats:
        """The log of each class's score."""
        return self.combine(self.groups)

    @cached_property
    def posterior(self) -> Floats:
        """The log of each class's posterior."""
        temperature, prior = self.explanation.temperature, product(self.groups[:1])
        if temperature == 1:
            return self.finish(self.scores)
        return self.finish(tempered(prior, (self.scores - prior)[None], temperature)[0])

    def __iter__(self) -> Iterator[SheetLine]:
        return (SheetLine(lines, int(at)) for lines in self.groups for at in np.flatnonzero(lines.power))

    def altered(self, change: Callable[[SheetLines], SheetLines]) -> Sheet:
        return replace(self, groups=[change(lines) for lines in self.groups])
