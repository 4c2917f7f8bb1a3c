"""The classifier over a plane of two number columns.

Naive Bayes adds one term for each column, so scoring the positions along each side scores the whole plane.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.groups import NumberGroup
from ..classifier.table_model import TableModel
from ..explain.contours import outlines
from ..models.event_model import LikelihoodCurves, ProbabilityTable
from ..models.posterior import tempered
from ..sparse import Floats
from .workbench import Workbench

NODES = 120  # along each side
MOST_STOPS = 400
PADDING = 0.1  # of the values' range, on each side
SURE = 0.9
SAMPLES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # where the table of predictions looks, along each axis


class Side:
    """One number column of a fitted model."""

    def __init__(self, fitted: TableModel, name: str) -> None:
        self.name = name
        self._index = fitted.locate(name)
        group = fitted.groups[self._index]
        assert isinstance(group, NumberGroup)
        self.group, self._place = group, group.columns.index(name)
        self.counts_only = group.number_model.counts_only
        self.decimal = fitted.schema.by_name[name].decimal or "."
        self._summary = group.model.summary(self._place)

    def values(self, data: Encoded) -> Floats:
        rows: Floats = data.arrays[self._index]
        return rows[:, self._place]

    def blanked(self, data: Encoded) -> Encoded:
        """The same rows with this column missing."""
        arrays = [rows.copy() if i == self._index else rows for i, rows in enumerate(data.arrays)]
        copy = replace(data, arrays=arrays)
        self.values(copy)[:] = np.nan
        return copy

    def relative_log_likelihood(self, values: Floats) -> Floats:
        """Of shape (classes, values)."""
        return np.ascontiguousarray(self.group.relative_log_likelihood(self._alone(values)).T)

    def likelihood(self, values: Floats) -> Floats:
        """Of shape (classes, values), scaled so that the largest is 1; all 0 if the column says nothing."""
        rows = self._alone(values)
        log = self.group.log_likelihood(rows).T
        if not self.group.has_known_features(rows).any() or np.isinf(log.max()):
            return np.zeros_like(log)
        scaled: Floats = np.exp(log - log.max())
        return scaled

    @property
    def bell(self) -> tuple[Floats, Floats] | None:
        """Each class's mean and standard deviation, if the column has bell curves."""
        return self._summary.bell if isinstance(self._summary, LikelihoodCurves) else None

    def nodes(self, low: float, high: float) -> Floats:
        """Evenly spread values, with more at narrow peaks and either side of jumps, to keep those sharp."""
        extra, hair = np.empty(0), np.array([[-1e-6], [1e-6]]) * (high - low)
        edges = self._summary.edges if isinstance(self._summary, ProbabilityTable) else None
        if edges is not None and len(edges) < NODES:
            extra = edges + hair
        elif self.counts_only and high - low < NODES:
            extra = np.arange(max(round(low), 0), high) + 0.5 + hair
        elif bell := self.bell:
            narrow = bell[1] < 2 * (high - low) / NODES
            extra = bell[0][narrow] + np.array([[-4], [-2], [-1], [0], [1], [2], [4]]) * bell[1][narrow]
        return np.sort(np.concatenate([np.linspace(low, high, NODES), extra[(extra > low) & (extra < high)]]))

    def stops(self, low: float, high: float) -> tuple[float, float, list[str]]:
        """The round values that a point can be moved to: the first, the step, and each as a cell."""
        counts = self.counts_only
        least = max((high - low) / MOST_STOPS, 1 if counts else 0)
        power = math.floor(math.log10(least))
        digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
        step = digit * 10.0**power
        multiples = range(math.ceil((max(low, 0) if counts else low) / step), math.floor(high / step) + 1)
        cells = [f"{float(f'{i * digit}e{power}'):.15g}".replace(".", self.decimal) for i in multiples]
        return multiples.start * step, step, cells

    def _alone(self, values: Floats) -> Floats:
        return self.group.alone(self.name, values.round().clip(0) if self.counts_only else values)


class Edge(Side):
    """A side as one of the picture's axes."""

    def __init__(self, bench: Workbench, column: int, held: tuple[float, float] | None) -> None:
        super().__init__(bench.fitted, bench.names[column])
        self.column = column
        self.rows, self.query = self.values(bench.encoded), self.values(bench.query)
        self.low, self.high = span(np.concatenate([self.rows[bench.labelled], self.query]), held)
        if self.counts_only:
            self.low = max(self.low, -0.5)
        self.grid = self.nodes(self.low, self.high)
        self.samples = self.low + SAMPLES * (self.high - self.low)
        if self.counts_only:
            self.samples = self.samples.round().clip(0)

    def share(self, values: Floats) -> Floats:
        return (values - self.low) / (self.high - self.low)


def span(values: Floats, held: tuple[float, float] | None) -> tuple[float, float]:
    """A range that shows all the values: `held`, if that does."""
    known = values[~np.isnan(values)]
    if not len(known):
        return held or (0.0, 10.0)
    low, high = float(known.min()), float(known.max())
    slack = 1e-6 * (held[1] - held[0]) if held else 0
    if held and held[0] - slack <= low and high <= held[1] + slack:
        return held
    size = max(abs(low), abs(high))
    padding = max(PADDING * (high - low) or max(size / 2, 1), 1e-10 * size, 1e-290)
    return low - padding, high + padding


def scores(fitted: TableModel, evidence: Floats) -> Floats:
    """The scores for evidence of shape (classes, ...), in the same shape."""
    flat = evidence.reshape(len(evidence), -1).T
    return tempered(fitted.log_prior, flat, fitted.options.temperature).T.reshape(evidence.shape)


@dataclass(frozen=True)
class Territory:
    wins: list[Floats]  # rings round where a class is the likeliest
    sure: list[Floats]  # and round where its posterior is over `SURE`


def territories(x: Floats, y: Floats, score: Floats) -> list[Territory]:
    """One for each class, from scores of shape (classes, len(y), len(x))."""
    best, second = score[0].copy(), np.full(score.shape[1:], -np.inf)
    winner = np.where(np.isfinite(best), 0, -1)
    for c in range(1, len(score)):
        winner[score[c] > best] = c
        second = np.maximum(second, np.minimum(best, score[c]))
        best = np.maximum(best, score[c])
    found = []
    with np.errstate(invalid="ignore", divide="ignore"):
        # Log odds are nearly straight between nodes, which probabilities are not.
        lead = best - second
        odds = -np.log(np.exp(score - best).sum(axis=0) - 1)
        odds = np.where(lead > 20, lead, odds) - math.log(SURE / (1 - SURE))
        for c, own in enumerate(score):
            wins, behind = winner == c, own - best
            certainty = np.where(wins, odds, behind - math.log(SURE / (1 - SURE)))
            rings = (
                outlines(x, y, wins, np.where(wins, lead, behind)),
                outlines(x, y, certainty > 0, certainty),
            )
            found.append(Territory(*rings))
    return found
