"""One factor of the working: its rule in symbols, and the rule with its numbers filled in."""

from fractions import Fraction

import numpy as np

from ..classifier.terms import Factors, Role
from ..models.gaussian import Gaussian
from ..models.kernel import Kernel
from ..models.likelihood import Ratio
from ..models.poisson import Poisson
from ..numerals import from_log, number
from ..views.blocks import SPACE, clipped, spelt
from ..views.mathml import brackets, call, frac, fraction, given, num, over_all, power, root, row, var, word
from ..views.shapes import Math
from .exact import Filled, exact_factor, exact_ratio, filled, simple

MOST_DIGITS = 12  # in a fraction's denominator, before it is shown as a decimal

ALPHA, CLASS = var("α"), var("c")


def readable(value: Fraction | None) -> Fraction | None:
    return value if value is not None and max(value.numerator, value.denominator) < 10**MOST_DIGITS else None


def value_of(group: Factors, i: int, c: int, exact: bool) -> Math:
    """What the factor multiplies in each time that it occurs."""
    ratio = readable(exact_factor(group, i, c)) if exact else None
    return num(from_log(group.log[c, i] / group.power[i])) if ratio is None else fraction(ratio)


def symbol_of(group: Factors, i: int, label: object) -> Math:
    if group.role == "prior":
        return call("P", word(label))
    event = word(spelt(group.name(i)))
    if group.role == "complement":
        return frac(num(1), given(event, word(f"not {label}")))
    return given(event, word(label), "p" if group.role in ("gaussian", "kernel") else "P")


def worked(group: Factors, i: int, c: int, label: object, exact: bool) -> list[Math | str]:
    """symbol = the rule with numbers = value."""

    def counted(value: float, of: str, hint: str) -> Math:
        role = "prior" if of == "class" and group.role != "complement" else group.role
        args = {"role": role, "column": group.columns[i], "value": group.values[i] if of == "value" else None}
        title = f"{clipped(spelt(group.name(i)))} in {label}" if of == "value" else f"The rows behind {label}"
        shown = num(value)
        shown["action"] = {"do": "reveal", "title": title, "op": "working.rows", "args": args | {"tone": c}}
        shown["hint"] = f"{number(value)}: {hint}. Show the rows"
        return shown

    source, steps = group.source, list[Math]()
    if isinstance(source, Ratio):
        numbers = filled(source, c, i)
        if group.role == "prior":
            hits, total = counted(numbers.hits, "class", f"rows of {label}"), num(numbers.total)
        else:
            hits = counted(numbers.hits, "value", f"the count of {group.name(i)}")
            total = counted(numbers.total, "class", "the total")
        steps = _ratio_steps(numbers, hits, total, exact, flipped=group.role == "complement")
    elif isinstance(source, Gaussian) and group.positions is not None:
        at = c, group.positions[i]
        mean, variance = counted(source.mean[at], "column", "the mean"), num(source.variance[at])
        if not 1e-300 < source.variance[at] < 1e300:  # the square does not fit in a float
            variance = power(brackets(num(source.deviation[at])), num(2))
        steps = [bell(_typed(group.values[i]), brackets(mean) if source.mean[at] < 0 else mean, variance)]
    elif isinstance(source, Kernel):
        rows = counted(source.rows[c], "column", "values")
        steps = [kernel_sum(_typed(group.values[i]), rows, num(source.bandwidth[c]))]
    elif isinstance(source, Poisson):
        steps = [poisson_mass(_typed(group.values[i]), counted(source.rate[c], "column", "the rate"))]

    line: list[Math | str] = [symbol_of(group, i, label)]
    for step in steps:
        line += ["=", step]
    value = value_of(group, i, c, exact)
    return line if steps and _same_digits(steps[-1], value) else [*line, "=", value]


def _ratio_steps(numbers: Filled, hits: Math, total: Math, exact: bool, flipped: bool) -> list[Math]:
    def over(top: Math, bottom: Math) -> Math:
        return frac(bottom, top) if flipped else frac(top, bottom)

    if numbers.alpha == 0:
        return [over(hits, total)]
    short = simple(numbers.alpha)
    recurring = exact and short is not None and 10**6 % short.denominator and short.denominator < 1000
    alpha = fraction(short) if short and recurring else num(number(numbers.alpha, 6))
    steps = [over(row(hits, "+", alpha), row(total, "+", alpha, "×", num(numbers.outcomes)))]
    top, bottom = numbers.hits + numbers.alpha, numbers.total + numbers.alpha * numbers.outcomes
    if exact and top.is_integer() and bottom.is_integer() and exact_ratio(numbers) is not None:
        steps.append(over(num(top), num(bottom)))
    return steps


def _same_digits(a: Math, b: Math) -> bool:
    ours, theirs = a.get("children", []), b.get("children", [])
    alike = (a["tag"], a.get("text"), len(ours)) == (b["tag"], b.get("text"), len(theirs))
    return alike and all(map(_same_digits, ours, theirs))


def _typed(value: str) -> Math:
    return num(number(float(value), 10))


def bell(x: Math, mean: Math, variance: Math) -> Math:
    height = frac(num(1), root(row(num(2), var("π"), "×", variance)))
    exponent = frac(power(brackets(x, "−", mean), num(2)), row(num(2), "×", variance))
    return row(height, "×", call("exp", "−", exponent))


def kernel_sum(x: Math, rows: Math, bandwidth: Math) -> Math:
    return row(frac(num(1), rows), over_all("∑", var("v")), bell(x, var("v"), power(bandwidth, num(2))))


def poisson_mass(x: Math, rate: Math) -> Math:
    return frac(row(power(rate, x), "×", call("exp", "−", rate)), row(x, "!"))


def _smoothed(hits: Math, total: Math, outcomes: Math) -> Math:
    return frac(row(hits, "+", ALPHA), row(total, "+", ALPHA, outcomes))


def rule(role: Role, bernoulli: bool) -> tuple[list[Math | str], str] | None:
    """A role's formula in symbols, and what the symbols mean."""
    w, x, v = var("w"), var("x"), var("v")
    if role == "absent" or (role == "word" and bernoulli):
        return (
            [given(w, CLASS), "=", _smoothed(var("n", "wc"), var("n", "c"), row("×", num(2)))],
            "Rows of the class that hold the word, over all its rows. A word that is absent counts the rest.",
        )
    rules: dict[Role, tuple[list[Math | str], str]] = {
        "word": (
            [given(w, CLASS), "=", _smoothed(var("N", "wc"), var("N", "c"), var("V"))],
            "The word’s count in the class, over all the class’s words. V is the size of the vocabulary.",
        ),
        "complement": (
            [
                given(w, word("not c")),
                "=",
                _smoothed(
                    row(var("N", "w"), "−", var("N", "wc")), row(var("N"), "−", var("N", "c")), var("V")
                ),
            ],
            "Words are counted in all other classes, and the score is divided by their probability there.",
        ),
        "category": (
            [given(v, CLASS), "=", _smoothed(var("n", "vc"), var("n", "c"), var("K"))],
            "Rows of the class with this value, over its rows with any. K is the number of values seen.",
        ),
        "bin": (
            [given(var("b"), CLASS), "=", _smoothed(var("n", "bc"), var("n", "c"), var("B"))],
            "The column is cut at its quantiles into B bins, which are counted like categories.",
        ),
        "gaussian": (
            [given(x, CLASS, "p"), "=", bell(x, var("μ"), power(var("σ"), num(2)))],
            "The height of the class’s bell curve, with mean μ and variance σ². A density may exceed 1.",
        ),
        "kernel": (
            [given(x, CLASS, "p"), "=", kernel_sum(x, var("n"), var("h"))],
            "The average of small bell curves of width h, one on each of the class’s n values v.",
        ),
        "poisson": (
            [given(x, CLASS), "=", poisson_mass(x, var("λ"))],
            "λ is the class’s mean count, after adding α rows at the mean of the whole column.",
        ),
    }
    return rules.get(role)


def remarks(group: Factors, i: int, classes: list[int], labels: list[object]) -> list[str]:
    """Whatever the model did for this factor beyond its rule."""
    source, name = group.source, f"“{clipped(group.columns[i])}”"
    if isinstance(source, Gaussian) and group.positions is not None:
        j = group.positions[i]
        said = [] if source.informative[j] else [f"{name} is the same for all classes, so it cancels."]
        for c in classes:
            if source.borrowed[c, j]:
                said.append(f"{labels[c]} has only one value of {name}, so it borrows the pooled variance.")
            elif not source.measured[c, j]:
                said.append(f"{labels[c]} has no value of {name}, so it uses the curve of the whole column.")
        return said
    if isinstance(source, Kernel) and source.grouped[classes].any():
        return [f"{name} has many values, so those within a quarter of h share one curve, at their mean."]
    if isinstance(source, Ratio) and group.role != "prior" and np.isneginf(source.log[:, i]).all():
        return [f"{clipped(group.name(i))} has probability 0 in every class, so it is left out."]
    if spelt(group.name(i)) != group.name(i):
        return [f"{SPACE} stands for the space at the start or end of a word."]
    return []
