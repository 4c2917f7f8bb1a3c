"""A calculation as it stands on paper, in a form that a slip or a rounding can alter."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...classifier.explanation import Explanation
from ...classifier.fitted import Fitted, tempered
from ...classifier.terms import Factors
from ...models.gaussian import Gaussian
from ...models.likelihood import Ratio
from ...models.posterior import log_posterior
from ...sparse import Floats


@dataclass(frozen=True)
class Shares:
    """(count + alpha) / (total + alpha * outcomes). Each broadcasts to (classes, factors)."""

    count: Floats
    total: Floats
    alpha: Floats | float
    outcomes: Floats | float

    @property
    def log(self) -> Floats:
        return np.asarray(np.log(self.count + self.alpha) - np.log(self.total + self.alpha * self.outcomes))


@dataclass(frozen=True)
class Curves:
    """exp(-(x - mean)^2 / (twice * variance)) / sqrt(2 pi * front), where `front` is rightly the variance."""

    x: Floats
    mean: Floats
    variance: Floats
    front: Floats | None
    twice: int = 2

    @property
    def log(self) -> Floats:
        front = 0 if self.front is None else np.log(2 * np.pi * self.front) / 2
        return np.asarray(-((self.x - self.mean) ** 2) / (self.twice * self.variance) - front)


@dataclass(frozen=True)
class Lines:
    """Factors of one kind."""

    factors: Factors  # the model's own, for their names
    log: Floats  # (classes, factors), of each factor taken once
    power: Floats  # negative for a factor that divides, and 0 for one that is left out
    parts: Shares | Curves | None

    @classmethod
    def of(cls, factors: Factors) -> Lines:
        source, parts = factors.source, None
        power = -factors.power if factors.role == "complement" else factors.power
        if isinstance(source, Ratio):
            return cls(
                factors,
                factors.log / power,
                power,
                Shares(source.count, source.total, source.alpha, source.outcomes),
            )
        if isinstance(source, Gaussian):
            mean, variance = source.mean[:, factors.positions], source.variance[:, factors.positions]
            parts = Curves(np.array(factors.values, float), mean, variance, variance)
        return cls(factors, factors.log / power, power, parts)

    def remade(self, parts: Shares | Curves) -> Lines:
        return replace(self, parts=parts, log=parts.log)


class Line(NamedTuple):
    lines: Lines
    at: int

    @property
    def key(self) -> tuple[str, str, str]:
        """What makes it the same line under another convention."""
        factors = self.lines.factors
        role = "word" if factors.role == "complement" else factors.role
        return role, factors.columns[self.at], factors.values[self.at]

    @property
    def power(self) -> float:
        return float(self.lines.power[self.at])

    def log(self, c: int) -> float:
        return float(self.lines.log[c, self.at])


def product(groups: list[Lines]) -> Floats:
    """The log of each class's product."""
    used = [(lines, lines.power != 0) for lines in groups]
    return np.asarray(sum((lines.log[:, kept] * lines.power[kept]).sum(axis=1) for lines, kept in used))


def normalised(scores: Floats) -> Floats:
    """The log posterior, or NaN where there is none."""
    return log_posterior(scores[None])[0] if np.isfinite(scores.max()) else np.full_like(scores, np.nan)


@dataclass(frozen=True)
class Sheet:
    """A slip can divide by zero, so its results may be NaN: read them under `np.errstate`."""

    fitted: Fitted
    explanation: Explanation
    groups: list[Lines]  # the prior first
    combine: Callable[[list[Lines]], Floats] = product
    finish: Callable[[Floats], Floats] = normalised

    @classmethod
    def of(cls, fitted: Fitted, explanation: Explanation) -> Sheet:
        return cls(fitted, explanation, [Lines.of(factors) for factors in explanation.factors])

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

    def __iter__(self) -> Iterator[Line]:
        return (Line(lines, int(at)) for lines in self.groups for at in np.flatnonzero(lines.power))

    def altered(self, change: Callable[[Lines], Lines]) -> Sheet:
        return replace(self, groups=[change(lines) for lines in self.groups])
