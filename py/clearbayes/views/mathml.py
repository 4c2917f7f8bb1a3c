"""Short ways to write MathML."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from ..numerals import MINUS, number
from .text import clipped

if TYPE_CHECKING:  # The models import this module, and should not have to wait for these.
    from fractions import Fraction

    from .shapes import Equation
    from .shapes import Math as Math
else:
    Math = dict

Step: TypeAlias = Math | str  # one part of an equation; a plain string is an operator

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


def symbols(text: str) -> Math:
    """Symbols as they are typed, between spaces: "N_w − N_wc", "σ^2"."""

    def symbol(token: str) -> Math:
        base, _, exponent = token.partition("^")
        name, _, index = base.partition("_")
        plain = num(name) if name.isdecimal() else var(name, index or None) if name.isalpha() else op(name)
        return power(plain, num(exponent)) if exponent else plain

    first, *rest = map(symbol, text.split())
    return row(first, *rest) if rest else first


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


def equation(first: Math, *others: Math) -> list[Step]:
    """first = second = third ..., without any step that would only repeat the one before it."""
    steps: list[Step] = [first]
    for before, step in zip((first, *others), others, strict=False):
        steps += [] if _look_alike(before, step) else ["=", step]
    return steps


def _look_alike(a: Math, b: Math) -> bool:
    ours, theirs = a.get("children", []), b.get("children", [])
    alike = (a["tag"], a.get("text"), len(ours)) == (b["tag"], b.get("text"), len(theirs))
    return alike and all(map(_look_alike, ours, theirs))


def formula(*children: Math | str, class_index: int | None = None) -> Equation:
    block: Equation = {"type": "formula", "math": row(*children)}
    if class_index is not None:
        block["class_index"] = int(class_index)
    return block
