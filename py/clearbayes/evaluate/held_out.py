"""What models said about rows that they had not seen, and the usual measures of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerals import counted, fixed, percent
from ..sparse import Floats, Ints
from ..views.text import printable
from .metrics import PerClass, per_class, wilson_interval
from .scored import Scored


@dataclass(frozen=True, repr=False)
class HeldOut:
    """Each array has one entry for each scored row. Print it for a summary."""

    classes: NDArray[Any]  # the model's, then any that only a test file has
    rows: Ints  # positions among the rows that were given, rising
    y: Ints  # the true classes, as positions in `classes`
    scored: Scored
    informed: NDArray[np.bool_]  # the row holds something that its model had learned about
    temperature: Floats  # that the row's model had
    calibrated: bool  # the temperatures were fitted, each without the rows that it applies to
    majority: int  # the commonest class of the training rows

    @classmethod
    def joined(cls, pieces: Sequence[HeldOut], groups: Sequence[Ints], majority: int) -> HeldOut:
        """Results over the same classes as one, each given with the positions of its rows."""
        rows = np.concatenate(groups)
        order = np.argsort(rows)
        fields = ((piece.y, *piece.scored, piece.informed, piece.temperature) for piece in pieces)
        y, scores, neutral, informed, temperature = (
            np.concatenate(f)[order] for f in zip(*fields, strict=True)
        )
        classes, calibrated = pieces[0].classes, any(piece.calibrated for piece in pieces)
        return cls(
            classes, rows[order], y, Scored(scores, neutral), informed, temperature, calibrated, majority
        )

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def predicted(self) -> Ints:
        """Positions in `classes`; -1 where every class is impossible, which counts as wrong."""
        return self.scored.predicted()

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        return np.asarray(self.predicted == self.y)

    @cached_property
    def confidence(self) -> Floats:
        """The probability of the predicted class; 0 where every class is impossible."""
        return np.exp(self.scored.log_probability(self.predicted, self.temperature))

    @cached_property
    def uncalibrated_confidence(self) -> Floats:
        return np.exp(self.scored.log_probability(self.predicted, 1.0))

    def probability(self, c: int) -> Floats:
        """P(class c | row) for each row."""
        return np.exp(self.scored.log_probability(np.full(len(self), c), self.temperature))

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the accuracy."""
        return wilson_interval(int(self.right.sum()), len(self))

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the majority class."""
        return float((self.y == self.majority).mean())

    @cached_property
    def log_loss(self) -> float:
        return float(self.scored.losses(self.y, self.temperature).mean())

    @cached_property
    def uncalibrated_log_loss(self) -> float:
        return float(self.scored.losses(self.y, 1.0).mean())

    @cached_property
    def confusion(self) -> Ints:
        """Rows by true class (down) and predicted class (across). Rows with no prediction are in no cell."""
        k, answered = len(self.classes), self.predicted >= 0
        return np.bincount((self.y * k + self.predicted)[answered], minlength=k * k).reshape(k, k)

    @cached_property
    def per_class(self) -> PerClass:
        return per_class(self.y, self.predicted, len(self.classes))

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that occur among these rows or their predictions."""
        table = self.per_class
        return float(table.f1[table.support + table.answered > 0].mean())

    @property
    def impossible(self) -> int:
        """The number of rows in which every class was impossible."""
        return int((self.predicted < 0).sum())

    def __repr__(self) -> str:
        low, high = (percent(end, 1) for end in self.interval)
        return printable(
            f"Accuracy {percent(self.accuracy, 1)} (95% interval {low} to {high}) on "
            f"{counted(len(self), 'held-out row')}; log loss {fixed(self.log_loss)}; "
            f"macro F1 {fixed(self.macro_f1)}."
        )
