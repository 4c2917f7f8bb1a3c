"""An exercise as a run of steps, each with blanks to fill and a worked solution."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...document import Document
from ...explain.exact import exact_joint
from ...explain.factors import readable, rule
from ...formulas.normal import NormalDensity
from ...numerals import number
from ...sparse import Floats
from ...views.blocks import cell, grid, muted, named, prose, strong
from ...views.mathml import call, formula, frac, fraction, given, joined, num, power, row, var, word
from ...views.shapes import Block, Cell, Math
from ...views.text import quoted
from ..by_hand.readings import POSTERIOR, SCORE, Interpretation
from ..by_hand.sheet import Sheet, SheetLine
from ..by_hand.sheet_view import filled_in, plain_symbol, raised, value
from .exercises import TEXT_EXERCISES


@dataclass(frozen=True)
class Blank:
    name: str  # the symbol as plain text
    solution: list[Math | str]  # the symbol first
    c: int
    of_class: bool = True


@dataclass(frozen=True)
class PracticeStep:
    title: str
    help: list[Block]
    reading: Interpretation  # what every blank holds, for its class
    blanks: list[Blank]


def statement(document: Document) -> list[Block]:
    """The training rows, the question, and every convention that the answer depends on."""
    settings, columns = document["settings"], document["columns"]
    *names, label = (column["name"] for column in columns)
    classes = sorted({row[-1] for row in document["rows"]})
    rows: list[list[Cell | str]] = [
        [*row[:-1], cell(named(row[-1], classes.index(row[-1])))] for row in document["rows"]
    ]
    kind, query = columns[0]["kind"], document["query"]["cells"]
    alpha = f"α\xa0=\xa0{number(settings['alpha'])}" if settings["alpha"] else "no smoothing"
    if kind == "text":
        asked = f"the {names[0]} ", strong(quoted(query[0], 80))
        how = f"{TEXT_EXERCISES[settings['event_model']].model} and {alpha}"
        how += ". Ignore words that are not in the training data"
    else:
        asked = (
            "",
            strong(", ".join(f"{name}\xa0=\xa0{value}" for name, value in zip(names, query, strict=False))),
        )
        divisor = "n − 1" if settings["ddof"] else "n"
        how = (
            f"the categorical model and {alpha}"
            if kind == "category"
            else f"bell curves, dividing by {divisor}"
        )
        how += " for each variance" * (kind == "number")
    return [
        grid("Training rows", [*names, label], rows, words=len(columns)),
        prose("Classify ", *asked, f", with {how}."),
    ]


def steps(document: Document, sheet: Sheet) -> list[PracticeStep]:
    return list(_ExerciseSteps(document, sheet))


def _on_line(line: SheetLine, of: Callable[[SheetLine], Floats | float]) -> Callable[[Sheet], Floats]:
    """Read one line off any sheet, or NaN off one that lacks it."""

    def read(sheet: Sheet) -> Floats:
        found = next((of(other) for other in sheet if other.key == line.key), np.nan)
        return np.broadcast_to(found, len(sheet.fitted.classes)).astype(float)

    return read


def _part(line: SheetLine, name: str) -> Interpretation:
    def of(other: SheetLine) -> Floats:
        values = getattr(other.lines.formula, name, np.nan)
        return np.broadcast_to(values, other.lines.log.shape)[:, other.at]

    return Interpretation(name, _on_line(line, of), logged=False)


def _help(text: str, *equation: Math | str) -> list[Block]:
    return [formula(*equation), prose(muted(text))] if equation else [prose(muted(text))]


class _ExerciseSteps:
    def __init__(self, document: Document, sheet: Sheet) -> None:
        self.document, self.sheet = document, sheet
        self.labels = list(enumerate(map(str, sheet.fitted.classes)))
        is_text = document["columns"][0]["kind"] == "text"
        self.recipe = TEXT_EXERCISES[document["settings"]["event_model"]] if is_text else None

    def __iter__(self) -> Iterator[PracticeStep]:
        prior, *lines = self.sheet
        yield self.factor(prior, "The prior", _help(prior.lines.factors.kind.meaning))
        if lines[0].lines.factors.kind.event == "word":
            yield self.vocabulary(lines[0])
        for line in lines:
            kind, (event, column, value) = line.lines.factors.kind, line.key
            title, help = f"The likelihood of {column} = {value}", _help(kind.meaning, *rule(kind))
            if isinstance(line.lines.formula, NormalDensity):
                yield from (self.mean(line), self.variance(line))
                title = f"The density at {column} = {value}"
            elif event == "word":
                title = f"The word {quoted(value)}"
            elif event == "absence":
                title = f"The absence of {quoted(value)}"
                help = _help("1 − P(word | class): count the rows of the class that lack the word.")
            yield self.factor(line, title, help)
        yield from (self.score(), self.posterior())

    def factor(self, line: SheetLine, title: str, help: list[Block]) -> PracticeStep:
        reading = Interpretation("factor", _on_line(line, lambda other: other.lines.log[:, other.at]))
        blanks = [Blank(plain_symbol(line, label), filled_in(line, c, label), c) for c, label in self.labels]
        return PracticeStep(title, help, reading, blanks)

    def vocabulary(self, line: SheetLine) -> PracticeStep:
        assert line.lines.formula
        words = ", ".join(sorted(self.sheet.fitted.groups[0].encoder.vocabulary.terms))
        solution: list[Math | str] = [var("V"), "=", num(line.lines.formula.at("outcomes", 0, line.at))]
        solution += [{"tag": "mtext", "text": f"\xa0({words})"}]
        help = _help("How many different words do the training rows hold?")
        return PracticeStep(
            "The vocabulary", help, _part(line, "outcomes"), [Blank("V", solution, 0, of_class=False)]
        )

    def _values(self, line: SheetLine, label: str) -> list[int]:
        j = [column["name"] for column in self.document["columns"]].index(line.key[1])
        return [int(row[j]) for row in self.document["rows"] if row[-1] == label]

    def mean(self, line: SheetLine) -> PracticeStep:
        reading, blanks = _part(line, "mean"), []
        for c, label in self.labels:
            values = self._values(line, label)
            average = frac(row(*joined("+", map(num, values))), num(len(values)))
            solution: list[Math | str] = [
                var("μ", word(label)),
                "=",
                average,
                "=",
                num(reading.text(self.sheet, c)),
            ]
            blanks.append(Blank(f"Mean for {label}", solution, c))
        return PracticeStep(
            f"The mean of {line.key[1]}", _help("The average within each class."), reading, blanks
        )

    def variance(self, line: SheetLine) -> PracticeStep:
        curves = line.lines.formula
        assert curves
        reading, blanks, ddof = _part(line, "variance"), [], self.document["settings"]["ddof"]
        for c, label in self.labels:
            distances = [round(abs(x - curves.at("mean", c, line.at))) for x in self._values(line, label)]
            squares = row(*joined("+", (power(num(distance), num(2)) for distance in distances)))
            divisor = row(num(len(distances)), "−", num(1)) if ddof else num(len(distances))
            name = power(var("σ", word(label)), num(2))
            solution: list[Math | str] = [
                name,
                "=",
                frac(squares, divisor),
                "=",
                num(reading.text(self.sheet, c)),
            ]
            blanks.append(Blank(f"Variance for {label}", solution, c))
        help = _help(f"Add the squared distances from the mean, and divide by {'n − 1' if ddof else 'n'}.")
        return PracticeStep(f"The variance of {line.key[1]}", help, reading, blanks)

    def score(self) -> PracticeStep:
        blanks = []
        for c, label in self.labels:
            factors = joined("×", (raised(line, value(line, c)) for line in self.sheet))
            exact = readable(exact_joint(self.sheet.explanation, c))
            solution: list[Math | str] = [call("score", word(label)), "=", *factors]
            solution += ["=", fraction(exact)] if exact else []
            blanks.append(Blank(f"score({label})", [*solution, "≈", num(SCORE.text(self.sheet, c))], c))
        text = self.recipe.scoring if self.recipe else "Multiply the prior by every factor."
        return PracticeStep("The scores", _help(f"{text} You can type the whole product."), SCORE, blanks)

    def posterior(self) -> PracticeStep:
        scores = [num(SCORE.text(self.sheet, c)) for c, _ in self.labels]
        blanks = []
        for c, label in self.labels:
            share = frac(scores[c], row(*joined("+", scores)))
            solution: list[Math | str] = [given(word(label), word("query")), "=", share]
            blanks.append(
                Blank(f"P({label} | query)", [*solution, "≈", num(POSTERIOR.text(self.sheet, c))], c)
            )
        return PracticeStep(
            "The posterior", _help("Divide each score by the sum of them all."), POSTERIOR, blanks
        )


def conclusion(sheet: Sheet) -> list[Block]:
    explanation = sheet.explanation
    shares = list(explanation.posterior.values())
    c = int(np.argmax(shares))
    if shares.count(shares[c]) > 1:
        return [prose(f"It is a tie, at {explanation.percents[c]} each.")]
    return [prose("The answer is ", named(explanation.classes[c], c), f", at {explanation.percents[c]}.")]
