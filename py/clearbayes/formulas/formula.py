"""What every formula can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..immutable import Immutable
from ..sparse import Floats
from ..views.mathml import Math, num

if TYPE_CHECKING:
    from fractions import Fraction

# Given the name and the value of one number in a formula, this writes it. The working makes it a link.
Writer = Callable[[str, float], Math]


def plainly(name: str, value: float) -> Math:
    return num(value)


class Formula(Immutable, ABC):
    """A probability or a density, with the numbers that it is made from.

    Each field broadcasts to the shape (classes, factors).
    """

    is_density: ClassVar[bool] = False
    # The fields that come from the training rows, each with a phrase for what it is.
    learned: ClassVar[Mapping[str, str]] = {}

    @cached_property
    @abstractmethod
    def log(self) -> Floats:
        """The natural log of its value, of shape (classes, factors)."""

    @staticmethod
    @abstractmethod
    def typeset(parts: Mapping[str, Math]) -> Math:
        """The formula as a book prints it, with a symbol or a number in each named place."""

    def at(self, name: str, c: int, i: int) -> float:
        """The number that a field holds for class c and factor i."""
        return float(np.broadcast_to(getattr(self, name), self.log.shape)[c, i])

    def filled_in(self, c: int, i: int, write: Writer = plainly) -> Math:
        """The formula with the numbers of class c and factor i."""
        return self.typeset({f.name: write(f.name, self.at(f.name, c, i)) for f in fields(self)})

    def earlier_steps(self, c: int, i: int) -> list[Math]:
        """Equations that show where a number in `filled_in` came from, if a reader could not tell."""
        return []

    def exact(self, c: int, i: int) -> Fraction | None:
        """Its value as a fraction, if it is one."""
        return None
