"""A sheet's lines as formulas, and where two sheets part."""

import math
from typing import NamedTuple

import numpy as np

from ...explain.exact import simple
from ...explain.factors import symbol_of
from ...numerals import from_log, number
from ...sparse import Floats
from ...views.blocks import clipped
from ...views.mathml import brackets, call, frac, given, num, power, root, row, var, word
from ...views.shapes import Math
from .sheet import Curves, Line, Shares, Sheet

Equation = list[Math | str]


def symbol(line: Line, label: str) -> Math:
    """P(free | spam)."""
    factors = line.lines.factors
    if factors.role == "complement":
        return given(word(factors.name(line.at)), word(f"not {label}"))
    return symbol_of(factors, line.at, label)


def plain_symbol(line: Line, label: str) -> str:
    role, name = line.lines.factors.role, clipped(line.lines.factors.name(line.at))
    return f"P({label})" if role == "prior" else f"P({name} | {'not ' * (role == 'complement')}{label})"


def _at(values: Floats | float, line: Line, c: int) -> float:
    return float(np.broadcast_to(values, line.lines.log.shape)[c, line.at])


def _top_and_bottom(line: Line, c: int) -> tuple[float, float] | None:
    if not isinstance(shares := line.lines.parts, Shares):
        return None
    top, bottom = shares.count + shares.alpha, shares.total + shares.alpha * shares.outcomes
    return _at(top, line, c), _at(bottom, line, c)


def value(line: Line, c: int) -> Math:
    """A fraction of whole numbers, not reduced, where there is one, and otherwise a decimal."""
    top, bottom = _top_and_bottom(line, c) or (0.0, 0.0)
    ratio = simple(top / bottom) if bottom else None
    if ratio is None or ratio.denominator > 10_000 or not math.isclose(ratio, math.exp(line.log(c))):
        return num(decimal(line, c))
    whole = top.is_integer() and bottom.is_integer()
    return frac(*map(num, (top, bottom) if whole else ratio.as_integer_ratio()))


def decimal(line: Line, c: int) -> str:
    return from_log(line.log(c)) if line.log(c) < math.inf else "undefined"


def raised(line: Line, base: Math) -> Math:
    """A factor as often as it is multiplied in."""
    if line.power == 1:
        return base
    return power(base if base["tag"] == "mn" and line.power > 0 else brackets(base), num(line.power))


def filled_in(line: Line, c: int, label: str) -> Equation:
    """symbol = the rule with its numbers = value."""
    parts, steps = line.lines.parts, list[Math]()
    if isinstance(parts, Shares):
        count, total, alpha, outcomes = (
            num(_at(values, line, c)) for values in (parts.count, parts.total, parts.alpha, parts.outcomes)
        )
        if _at(parts.alpha, line, c):
            bottom = row(total, "+", alpha, "×", outcomes) if _at(parts.outcomes, line, c) else total
            steps.append(frac(row(count, "+", alpha), bottom))
    elif isinstance(parts, Curves):
        steps.append(_bell(parts, line, c))
    steps.append(value(line, c))
    if steps[-1]["tag"] == "mfrac":
        steps.append(num(decimal(line, c)))
    return [symbol(line, label), *(part for step in steps for part in ("=", step))]


def _bell(curves: Curves, line: Line, c: int) -> Math:
    x, mean, variance = (_at(values, line, c) for values in (curves.x, curves.mean, curves.variance))
    distance = brackets(num(number(x, 8)), "+" if mean < 0 else "−", num(abs(mean)))
    width = row(num(2), "×", num(variance)) if curves.twice == 2 else num(variance)
    bell = call("exp", "−", frac(power(distance, num(2)), width))
    if curves.front is None:
        return bell
    return row(frac(num(1), root(row(num(2), var("π"), "×", num(_at(curves.front, line, c))))), bell)


class Pair(NamedTuple):
    """The same line on two sheets; None where a sheet lacks it."""

    ours: Line | None
    theirs: Line | None

    @property
    def either(self) -> Line:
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
