"""One factor of the working: its rule in symbols, and the rule with its numbers filled in."""

from fractions import Fraction

from ..classifier.explanation import Explanation
from ..classifier.factors import NamedFactors
from ..formulas.formula import Writer, plainly
from ..formulas.smoothed import SmoothedProbability
from ..models.event_model import FactorKind
from ..numerals import from_log, number
from ..views.blocks import SPACE, spelt
from ..views.mathml import Step, call, equation, frac, fraction, given, num, symbols, var, word
from ..views.shapes import Math, Reveal
from ..views.text import clipped
from .exact import exact_factor

MOST_DIGITS = 12  # in a fraction's denominator, before it is shown as a decimal


def readable(value: Fraction | None) -> Fraction | None:
    return value if value is not None and max(value.numerator, value.denominator) < 10**MOST_DIGITS else None


def value_of(group: NamedFactors, i: int, c: int, exact: bool) -> Math:
    """The number that the score is multiplied by, each time that the factor occurs."""
    ratio = readable(exact_factor(group, i, c)) if exact else None
    return num(from_log(group.log[c, i] / group.power[i])) if ratio is None else fraction(ratio)


def probability_symbol(group: NamedFactors, i: int, label: object) -> Math:
    """P(spam), P(free | spam) or P(free | not spam)."""
    if group.kind.event == "class":
        return call("P", word(label))
    condition = word(f"not {label}" if group.kind.of_other_classes else label)
    return given(word(spelt(group.name(i))), condition, "p" if group.formula.is_density else "P")


def symbol_of(group: NamedFactors, i: int, label: object) -> Math:
    """The factor in symbols: its probability, or 1 over that."""
    symbol = probability_symbol(group, i, label)
    return frac(num(1), symbol) if group.kind.of_other_classes else symbol


def worked(group: NamedFactors, i: int, c: int, label: object, exact: bool) -> list[Step]:
    """symbol = the rule with numbers = value."""
    steps = [group.formula.filled_in(c, i, _linking(group, i, c, label))]
    if exact and isinstance(group.formula, SmoothedProbability) and (whole := group.formula.unreduced(c, i)):
        steps.append(frac(*map(num, whole)))
    if group.kind.of_other_classes:
        steps = [frac(*step["children"][::-1]) for step in steps]
    return equation(symbol_of(group, i, label), *steps, value_of(group, i, c, exact))


def _linking(group: NamedFactors, i: int, c: int, label: object) -> Writer:
    """Write each learned number as a link to the training rows that it came from."""
    kind, name = group.kind, clipped(spelt(group.name(i)))

    def write(field: str, value: float) -> Math:
        shown = plainly(field, value)
        if field not in group.formula.learned or (kind.event, field) == ("class", "total"):
            return shown
        hint, title, counted = group.formula.learned[field], f"The rows behind {label}", None
        if field == "count" and kind.event == "class":
            hint = f"rows of {label}"
        elif field == "count":
            hint, title, counted = f"the count of {group.name(i)}", f"{name} in {label}", group.values[i]
        shown["action"] = rows_behind(title, kind, group.columns[i], counted, c)
        shown["hint"] = f"{number(value)}: {hint}. Show the rows"
        return shown

    return write


def rows_behind(title: str, kind: FactorKind, column: str, value: str | None, c: int) -> Reveal:
    """On a click, list the rows of class c that have a value, or all its rows."""
    lacking = kind.event == "absence" and value is not None
    args = {"column": column, "value": value, "class_index": c, "others": kind.of_other_classes}
    return {"do": "reveal", "title": title, "op": "working.rows", "args": args | {"lacking": lacking}}


def rule(kind: FactorKind) -> list[Step]:
    """A kind of factor's formula in symbols."""
    condition = word("not c") if kind.of_other_classes else var("c")
    parts = {name: symbols(text) for name, text in kind.symbols.items()}
    symbol = given(var(kind.letter), condition, "p" if kind.formula.is_density else "P")
    return equation(symbol, kind.formula.typeset(parts))


def remarks(explanation: Explanation, term: int, classes: list[int]) -> list[str]:
    """Whatever a reader needs to know about a factor beyond its rule."""
    (group, i), said = explanation.locate(term), explanation.model_remarks(term, classes)
    if term and (group.formula.log[:, i] == -float("inf")).all():
        said.append(f"{clipped(group.name(i))} has probability 0 in every class, so it is left out.")
    if spelt(group.name(i)) != group.name(i):
        said.append(f"{SPACE} stands for the space at the start or end of a word.")
    return said
