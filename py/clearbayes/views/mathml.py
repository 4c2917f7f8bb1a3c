"""Short ways to write MathML."""

from collections.abc import Iterable
from fractions import Fraction

from ..numerals import MINUS, number
from .blocks import clipped
from .shapes import Formula, Math

_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", MINUS + "0123456789")


def row(*children: Math | str) -> Math:
    """A run of symbols, in which a plain string is an operator."""
    return {"tag": "mrow", "children": [op(child) if isinstance(child, str) else child for child in children]}


def op(text: str) -> Math:
    return {"tag": "mo", "text": text}


def var(name: str, index: Math | str | None = None) -> Math:
    symbol: Math = {"tag": "mi", "text": name}
    if index is None:
        return symbol
    return {"tag": "msub", "children": [symbol, var(index) if isinstance(index, str) else index]}


def word(text: object) -> Math:
    """A user's word, value or class."""
    return {"tag": "mtext", "text": clipped(str(text), 32)}


def num(value: float | str) -> Math:
    """A number, or the text that `numerals` made of one, with a real exponent where it has a power of ten."""
    text = value if isinstance(value, str) else number(value)
    mantissa, _, exponent = text.partition(" × 10")
    if exponent:
        return row(num(mantissa), "×", power(num("10"), num(exponent.translate(_LOWERED))))
    return {"tag": "mn", "text": text}


def frac(top: Math, bottom: Math) -> Math:
    return {"tag": "mfrac", "children": [top, bottom]}


def fraction(value: Fraction) -> Math:
    top = num(f"{value.numerator:,}")
    return top if value.denominator == 1 else frac(top, num(f"{value.denominator:,}"))


def power(base: Math, exponent: Math) -> Math:
    return {"tag": "msup", "children": [base, exponent]}


def root(radicand: Math) -> Math:
    return {"tag": "msqrt", "children": [radicand]}


def over_all(sign: str, index: Math) -> Math:
    """A sum or product sign with its index beneath."""
    return {"tag": "munder", "children": [op(sign), index]}


def brackets(*children: Math | str) -> Math:
    return row("(", *children, ")")


def call(name: str, *children: Math | str) -> Math:
    """P(...), exp(...), ln(...)."""
    return row(var(name), brackets(*children))


def given(event: Math, condition: Math, name: str = "P") -> Math:
    return call(name, event, "|", condition)


def joined(sign: str, parts: Iterable[Math]) -> list[Math]:
    children: list[Math] = []
    for part in parts:
        children += [op(sign), part] if children else [part]
    return children


def formula(*children: Math | str, tone: int | None = None) -> Formula:
    block: Formula = {"type": "formula", "math": row(*children)}
    if tone is not None:
        block["tone"] = int(tone)
    return block
