"""Numbers as readers see them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

MINUS = "−"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, places: int = 3) -> str:
    """A log or a score.

    >>> fixed(-5.13971), fixed(-1e-9), fixed(-math.inf)
    ('−5.140', '0.000', '−∞')
    """
    if math.isinf(value):
        return "∞" if value > 0 else MINUS + "∞"
    if abs(value) >= 1e9:
        return number(value)
    return f"{value:z.{places}f}".replace("-", MINUS)


def signed(value: float, places: int = 3) -> str:
    text = fixed(value, places)
    return text if text.startswith(MINUS) or text == fixed(0, places) else "+" + text


def number(value: float, digits: int = 4) -> str:
    """A count or a measurement: whole numbers in full, others to `digits` significant figures.

    >>> number(12000), number(0.142857), number(0.0000123456), number(12345.678)
    ('12,000', '0.1429', '1.235 × 10⁻⁵', '12,346')
    >>> number(6.1275 - 1e-15)  # A final 5 rounds up, as on paper, even if the float falls just short.
    '6.128'
    """
    size = abs(value)
    if math.isinf(size):
        return fixed(value)
    if size == 0:
        return "0"
    if not 1e-4 <= size < 1e15:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return _scientific(float(mantissa), int(exponent), digits)
    places = max(0, digits - 1 - math.floor(math.log10(size)))
    text = f"{value * (1 + 1e-14) if places and digits < 12 else value:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", MINUS)


def from_log(log: float, digits: int = 4) -> str:
    """exp(log), even where a float would underflow.

    >>> from_log(math.log(0.25)), from_log(-3000.0)
    ('0.25', '1.308 × 10⁻¹³⁰³')
    """
    if abs(log) < 700 or math.isinf(log):
        return number(math.exp(log), digits)
    if abs(log) > 1e11:
        return f"exp({number(log)})"
    exponent, rest = divmod(log / math.log(10), 1)
    mantissa, carry = f"{10**rest:.{digits - 1}e}".split("e")  # 9.9999 rounds up into the next power
    return _scientific(float(mantissa), int(exponent) + int(carry), digits)


def _scientific(mantissa: float, exponent: int, digits: int) -> str:
    return f"{mantissa:.{digits}g} × 10{str(exponent).translate(SUPERSCRIPTS)}".replace("-", MINUS)


def percent(probability: float, places: int = 2, *, exact: bool = True) -> str:
    """Never 0% or 100% unless it is exactly that. `exact=False` says that a 0 or 1 came from rounding.

    >>> percent(0.93582), percent(0.999999), percent(1e-30), percent(1.0), percent(1.0, exact=False)
    ('93.58%', '>99.99%', '<0.01%', '100%', '>99.99%')
    """
    if exact and probability in (0, 1):
        return f"{probability:.0%}"
    step = 10.0**-places
    shown = round(100 * probability, places)
    if shown <= 0:
        return f"<{step:.{places}f}%"
    if shown >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"


def probability(value: float) -> str:
    """Four decimal places, or three significant figures where those would show too little.

    >>> probability(4 / 43), probability(0.0000123456), probability(0.99999), probability(1.0)
    ('0.0930', '1.23 × 10⁻⁵', '>0.9999', '1')
    """
    if value in (0, 1) or value < 0.001:
        return number(value, 3)
    return f"{value:.4f}".replace("1.0000", ">0.9999")


def simple_fraction(value: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one.

    >>> simple_fraction(0.01), simple_fraction(1 / 3), simple_fraction(2**0.5)
    (Fraction(1, 100), Fraction(1, 3), None)
    """
    from fractions import Fraction  # It is slow to import, and fitting and predicting do not need it.

    if value.is_integer():
        return Fraction(int(value))
    fraction = Fraction(value).limit_denominator(1_000_000)
    return fraction if math.isclose(fraction, value, rel_tol=1e-15) else None


def counted(count: float, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(2, "class", "classes")
    ('1 row', '2 classes')
    """
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"
