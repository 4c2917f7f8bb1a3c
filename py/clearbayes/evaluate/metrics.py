"""Measures and curves, from true classes and what was predicted."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..sparse import Floats, Ints

Z = 1.959963984540054  # the normal distribution has 95% within this many standard deviations


def wilson_interval(right: int, rows: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest with few rows and near 0 or 1.

    >>> [round(end, 3) for end in wilson_interval(10, 10)]
    [0.722, 1.0]
    """
    if not rows:
        return 0.0, 1.0
    centre = (right + Z**2 / 2) / (rows + Z**2)
    half = Z * math.sqrt(right * (rows - right) / rows + Z**2 / 4) / (rows + Z**2)
    return centre - half if right else 0.0, centre + half if right < rows else 1.0


class PerClass(NamedTuple):
    """One entry for each class. A share of no rows is 0."""

    precision: Floats
    recall: Floats
    f1: Floats
    support: Ints  # rows that are of the class
    answered: Ints  # rows that were predicted to be


def per_class(y: Ints, predicted: Ints, classes: int) -> PerClass:
    right, support, answered = (
        np.bincount(some, minlength=classes) for some in (y[y == predicted], y, predicted[predicted >= 0])
    )
    f1 = _share(2 * right, support + answered)
    return PerClass(_share(right, answered), _share(right, support), f1, support, answered)


class Decision(NamedTuple):
    """What comes of saying yes to every row whose score is at least some threshold."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def accepted(self) -> int:
        return self.true_positives + self.false_positives

    @property
    def precision(self) -> float | None:
        return self.true_positives / self.accepted if self.accepted else None

    @property
    def recall(self) -> float:
        return self.true_positives / max(self.true_positives + self.false_negatives, 1)

    @property
    def false_positive_rate(self) -> float:
        return self.false_positives / max(self.false_positives + self.true_negatives, 1)


class Curve:
    """Every threshold on a score at once: the ROC and precision-recall curves.

    For one class against the rest: `Curve(held.y == c, held.probability(c))`. For accepting confident
    answers: `Curve(held.right, held.confidence)`, whose precision is the accuracy of the accepted rows.
    Point 0 accepts nothing; point i accepts the scores of at least `thresholds[i]`, which fall.
    """

    def __init__(self, positive: NDArray[np.bool_], score: Floats) -> None:
        order = np.argsort(-score)
        ends = np.flatnonzero(np.diff(score[order], append=-np.inf))
        self.thresholds: Floats = np.append(np.inf, score[order[ends]])
        self.accepted: Ints = np.append(0, ends + 1)
        self.true_positives: Ints = np.append(0, np.cumsum(positive[order])[ends])
        self.false_positives: Ints = self.accepted - self.true_positives
        self.positives, self.negatives = int(self.true_positives[-1]), int(self.false_positives[-1])

    @property
    def recall(self) -> Floats:
        return self.true_positives / max(self.positives, 1)

    @property
    def false_positive_rate(self) -> Floats:
        return self.false_positives / max(self.negatives, 1)

    @property
    def precision(self) -> Floats:
        return np.append(1.0, self.true_positives[1:] / self.accepted[1:])

    @property
    def area(self) -> float | None:
        """Under the ROC curve; None unless there are rows of both sorts."""
        both = self.positives and self.negatives
        return float(np.trapezoid(self.recall, self.false_positive_rate)) if both else None

    @property
    def average_precision(self) -> float | None:
        return float(np.diff(self.recall) @ self.precision[1:]) if self.positives else None

    def at(self, threshold: float) -> Decision:
        point = len(self.thresholds) - 1 - int(np.searchsorted(self.thresholds[::-1], threshold))
        true, false = int(self.true_positives[point]), int(self.false_positives[point])
        return Decision(true, false, self.positives - true, self.negatives - false)

    def outline(self, most: int = 200) -> Ints:
        """About `most` of the points, evenly spaced along the ROC curve, for drawing."""
        along = self.recall + self.false_positive_rate
        if len(along) <= most:
            return np.arange(len(along))
        points = np.searchsorted(along, np.linspace(0, along[-1], most))
        return points[np.diff(points, prepend=-1) > 0]


class Reliability(NamedTuple):
    """One entry for each stretch of probability that holds any rows."""

    claimed: Floats  # the mean probability
    observed: Floats  # the share of rows in which it came true
    rows: Ints

    @property
    def error(self) -> float:
        """The expected calibration error: the mean gap between the two, over rows."""
        return float(np.abs(self.claimed - self.observed) @ self.rows / self.rows.sum())


def reliability(happened: NDArray[np.bool_], probability: Floats, bins: int = 10) -> Reliability:
    """Typically `reliability(held.right, held.confidence)`. The stretches are equally wide."""
    place = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], probability)
    rows = np.bincount(place, minlength=bins)
    claimed, observed = (
        _share(np.bincount(place, of, bins), rows)[rows > 0] for of in (probability, happened)
    )
    return Reliability(claimed, observed, rows[rows > 0])


def _share(part: Floats | Ints, whole: Ints) -> Floats:
    result: Floats = part / np.maximum(whole, 1)
    return result
