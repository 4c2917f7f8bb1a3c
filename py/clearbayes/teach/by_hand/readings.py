"""What a typed number may be meant as, and how near a sheet comes to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ...numerals import from_log, number
from ...sparse import Floats
from .sheet import Sheet, product
from .typed import TypedNumber

EXACT = 1e-9  # the relative error that floats may put into an exact answer


@dataclass(frozen=True)
class Interpretation:
    """A quantity that can be read off a sheet."""

    name: str  # "posterior"
    of: Callable[[Sheet], Floats]  # gives its value for each class
    logged: bool = True  # `of` gives the log of the value, so that it cannot underflow

    def text(self, sheet: Sheet, c: int, digits: int = 4) -> str:
        with np.errstate(all="ignore"):
            value = float(self.of(sheet)[c])
        if math.isnan(value):
            return "undefined"
        if not self.logged:
            return number(value, digits)
        text = from_log(value, digits)
        return f"1 − {number(-value, 2)}" if text == "1" and value < -1e-14 else text


def _log_score(name: str, base: float, sign: int) -> Interpretation:
    return Interpretation(name, lambda sheet: sign * sheet.scores / math.log(base), logged=False)


POSTERIOR = Interpretation("posterior", lambda sheet: sheet.posterior)
PER_CENT = Interpretation("posterior in per cent", lambda sheet: sheet.posterior + math.log(100))
SCORE = Interpretation("score", lambda sheet: sheet.scores)
LIKELIHOOD = Interpretation("likelihood", lambda sheet: sheet.scores - product(sheet.groups[:1]))
_BASES = {"log score": math.e, "base-10 log score": 10, "base-2 log score": 2}
LOG_SCORE, *OTHER_BASES = (_log_score(name, base, 1) for name, base in _BASES.items())
_NEGATED = [_log_score(f"negative {name}", base, -1) for name, base in _BASES.items()]
_LOG_POSTERIOR = Interpretation("log posterior", lambda sheet: sheet.posterior, logged=False)


def readings_for(typed: TypedNumber) -> list[Interpretation]:
    """What a final answer of this sign and size could be."""
    if typed.value < 0:
        return [LOG_SCORE, *OTHER_BASES, _LOG_POSTERIOR]
    # Odds, densities and the complement model's scores can all exceed 1.
    return [POSTERIOR, SCORE] + ([PER_CENT, LOG_SCORE, *_NEGATED] if typed.value > 1 else [])


class Target:
    """A typed number, to be compared with many sheets. An error within `tolerance` is a match."""

    def __init__(self, typed: TypedNumber) -> None:
        self.figures = typed.figures
        size = abs(typed.value)
        self._sign = int(typed.value.compare(0))
        self._log_size = float((size or typed.tolerance or Decimal(1)).ln())
        self.tolerance = (
            min(float(typed.tolerance / size), 1e9) + EXACT if size else float(typed.tolerance > 0)
        )

    def errors(self, reading: Interpretation, sheet: Sheet) -> Floats:
        """For each class, (the sheet's value - the typed value) / the typed value."""
        values = reading.of(sheet)
        signs, logs = (1, values) if reading.logged else (np.sign(values), np.log(np.abs(values)))
        scaled = signs * np.exp(logs - self._log_size)
        if self._sign:
            return np.asarray(self._sign * scaled - 1)
        return np.asarray(scaled) if self.tolerance else np.where(np.isneginf(logs), 0.0, np.inf)
