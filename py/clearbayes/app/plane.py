"""The classifier over a plane of two number columns.

Naive Bayes adds one term for each column, so the scores along the two axes give those of the whole plane.
"""

import math

import numpy as np

from ..classifier.groups import NumberGroup
from ..explain.contours import outlines
from ..models.event_model import LikelihoodCurves, ProbabilityTable
from ..sparse import Floats
from .workbench import Workbench

NODES = 120  # along each side
MOST_STOPS = 400
PADDING = 0.1  # of the values' range, on each side
SURE = 0.9
SAMPLES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # where the table of predictions looks, along each axis


class NumberAxis:
    """One number column of the fitted model, as an axis of the picture."""

    def __init__(self, bench: Workbench, column: int, held_range: tuple[float, float] | None) -> None:
        fitted, name = bench.fitted, bench.names[column]
        self.column, self.name, index = column, name, fitted.locate(name)
        group = fitted.groups[index]
        assert isinstance(group, NumberGroup)
        self.group, place = group, group.columns.index(name)
        self.counts_only = group.number_model.counts_only
        self.decimal = fitted.schema.by_name[name].decimal or "."
        self._summary = group.model.summary(place)
        # Each class's mean and standard deviation, if the column has bell curves.
        self.bell = self._summary.bell if isinstance(self._summary, LikelihoodCurves) else None
        self.rows, self.query = (data.arrays[index][:, place] for data in (bench.encoded, bench.query))
        low, self.high = _range(np.concatenate([self.rows[bench.labelled], self.query]), held_range)
        self.low = max(low, -0.5) if self.counts_only else low
        self.nodes = self._nodes(self.low, self.high)
        self.samples = self._allowed(self.low + SAMPLES * (self.high - self.low))

    def position(self, values: Floats) -> Floats:
        """From 0 at the low end of the axis to 1 at its high end."""
        return (values - self.low) / (self.high - self.low)

    def relative_log_likelihood(self, values: Floats) -> Floats:
        """Of shape (classes, values)."""
        rows = self.group.alone(self.name, self._allowed(values))
        return np.ascontiguousarray(self.group.relative_log_likelihood(rows).T)

    def likelihood(self) -> Floats:
        """Of shape (classes, nodes), scaled so that the largest is 1; all 0 if the column says nothing."""
        rows = self.group.alone(self.name, self._allowed(self.nodes))
        log = self.group.log_likelihood(rows).T
        if not self.group.has_known_features(rows).any() or np.isinf(log.max()):
            return np.zeros_like(log)
        return np.asarray(np.exp(log - log.max()))

    def _nodes(self, low: float, high: float) -> Floats:
        """Where to evaluate the model: evenly spread values, and more at narrow peaks and beside jumps."""
        extra, offset = np.empty(0), np.array([[-1e-6], [1e-6]]) * (high - low)
        edges = self._summary.edges if isinstance(self._summary, ProbabilityTable) else None
        if edges is not None and len(edges) < NODES:
            extra = edges + offset
        elif self.counts_only and high - low < NODES:
            extra = np.arange(max(round(low), 0), high) + 0.5 + offset
        elif bell := self.bell:
            narrow = bell[1] < 2 * (high - low) / NODES
            extra = bell[0][narrow] + np.array([[-4], [-2], [-1], [0], [1], [2], [4]]) * bell[1][narrow]
        return np.sort(np.concatenate([np.linspace(low, high, NODES), extra[(extra > low) & (extra < high)]]))

    def stops(self) -> tuple[float, float, list[str]]:
        """The round values that a point can be moved to: the first, the step, and each as a cell."""
        low, high, counts = self.low, self.high, self.counts_only
        least = max((high - low) / MOST_STOPS, 1 if counts else 0)
        power = math.floor(math.log10(least))
        digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
        step = digit * 10.0**power
        multiples = range(math.ceil((max(low, 0) if counts else low) / step), math.floor(high / step) + 1)
        cells = [f"{float(f'{i * digit}e{power}'):.15g}".replace(".", self.decimal) for i in multiples]
        return multiples.start * step, step, cells

    def _allowed(self, values: Floats) -> Floats:
        """The nearest values that the column's model can take."""
        return values.round().clip(0) if self.counts_only else values


def _range(values: Floats, held: tuple[float, float] | None) -> tuple[float, float]:
    """A range that shows all the values. The `held` range is kept if it shows them."""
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


def regions(x: Floats, y: Floats, score: Floats) -> list[tuple[list[Floats], list[Floats]]]:
    """For each class, the outlines of where it is the likeliest, and of where its posterior is over `SURE`.

    `score` has shape (classes, len(y), len(x)).
    """
    best, second = score[0].copy(), np.full(score.shape[1:], -np.inf)
    winner = np.where(np.isfinite(best), 0, -1)
    for c in range(1, len(score)):
        winner[score[c] > best] = c
        second = np.maximum(second, np.minimum(best, score[c]))
        best = np.maximum(best, score[c])
    found = []
    with np.errstate(invalid="ignore", divide="ignore"):
        # The outlines use log odds, which change almost linearly between nodes. Probabilities do not.
        lead = best - second
        odds = -np.log(np.exp(score - best).sum(axis=0) - 1)
        odds = np.where(lead > 20, lead, odds)
        for c, own in enumerate(score):
            wins, behind = winner == c, own - best
            sure = np.where(wins, odds, behind) - math.log(SURE / (1 - SURE))
            found.append((outlines(x, y, wins, np.where(wins, lead, behind)), outlines(x, y, sure > 0, sure)))
    return found
