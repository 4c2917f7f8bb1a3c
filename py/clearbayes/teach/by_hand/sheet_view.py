"""A sheet's lines as formulas, and where two sheets part."""

import math
from typing import NamedTuple

from ...explain.factors import probability_symbol
from ...formulas.smoothed import SmoothedProbability
from ...numerals import from_log
from ...views.mathml import Step, brackets, equation, frac, num, power
from ...views.shapes import Math
from ...views.text import clipped
from .sheet import Sheet, SheetLine


def symbol(line: SheetLine, label: str) -> Math:
    """P(free | spam)."""
    return probability_symbol(line.lines.factors, line.at, label)


def plain_symbol(line: SheetLine, label: str) -> str:
    kind, name = line.lines.factors.kind, clipped(line.lines.factors.name(line.at))
    return f"P({label})" if kind.event == "class" else f"P({name} | {'not ' * kind.of_other_classes}{label})"


def value(line: SheetLine, c: int) -> Math:
    """A fraction of whole numbers, not reduced, where there is one, and otherwise a decimal."""
    formula = line.lines.formula
    exact = formula.exact(c, line.at) if formula else None
    if exact is None or exact.denominator > 10_000 or not math.isclose(exact, math.exp(line.log(c))):
        return num(decimal(line, c))
    whole = formula.unreduced(c, line.at) if isinstance(formula, SmoothedProbability) else None
    return frac(*map(num, whole or exact.as_integer_ratio()))


def decimal(line: SheetLine, c: int) -> str:
    return from_log(line.log(c)) if line.log(c) < math.inf else "undefined"


def raised(line: SheetLine, base: Math) -> Math:
    """A factor as often as it is multiplied in."""
    if line.power == 1:
        return base
    return power(base if base["tag"] == "mn" and line.power > 0 else brackets(base), num(line.power))


def filled_in(line: SheetLine, c: int, label: str) -> list[Step]:
    """symbol = the rule with its numbers = value."""
    formula, result = line.lines.formula, value(line, c)
    steps = [formula.filled_in(c, line.at)] if formula else []
    return equation(symbol(line, label), *steps, result, num(decimal(line, c)))


class Pair(NamedTuple):
    """The same line on two sheets; None where a sheet lacks it."""

    ours: SheetLine | None
    theirs: SheetLine | None

    @property
    def either(self) -> SheetLine:
        line = self.ours or self.theirs
        assert line
        return line

    def differs(self, c: int) -> bool:
        if self.ours is None or self.theirs is None or self.ours.power != self.theirs.power:
            return True
        return not math.isclose(self.ours.log(c), self.theirs.log(c), rel_tol=1e-7, abs_tol=1e-7)


def paired(ours: Sheet, theirs: Sheet) -> list[Pair]:
    """Our lines in order, then any that only they have."""
    unmatched = {line.key: line for line in theirs}
    pairs = [Pair(line, unmatched.pop(line.key, None)) for line in ours]
    return pairs + [Pair(None, line) for line in unmatched.values()]


def first_difference(pairs: list[Pair], classes: list[int]) -> tuple[Pair, int] | None:
    """The first line that differs for the first class that has one."""
    return next(((pair, c) for c in classes for pair in pairs if pair.differs(c)), None)
