"""An exercise as a run of steps, each with blanks to fill and a worked solution."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...document import Document
from ...explain.exact import exact_joint
from ...explain.factors import readable, rule
from ...numerals import number
from ...sparse import Floats
from ...views.blocks import cell, grid, muted, named, prose, quoted, strong
from ...views.mathml import call, formula, frac, fraction, given, joined, num, power, row, var, word
from ...views.shapes import Block, Cell, Math
from ..by_hand.readings import POSTERIOR, SCORE, Reading
from ..by_hand.sheet import Curves, Line, Shares, Sheet
from ..by_hand.sheet_view import Equation, filled_in, plain_symbol, raised, value


@dataclass(frozen=True)
class Blank:
    name: str  # the symbol as plain text
    solution: Equation  # the symbol first
    c: int
    of_class: bool = True


@dataclass(frozen=True)
class Step:
    title: str
    help: list[Block]
    reading: Reading  # what every blank holds, for its class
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
        how = f"{_MODELS[settings['event_model']]} and {alpha}. Leave out any word that no row holds"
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


_MODELS = {
    "multinomial": "the multinomial model",
    "binary": "the binary multinomial model (a word counts once in a row, and once in the query)",
    "bernoulli": "the Bernoulli model",
    "complement": "the complement model (with the prior)",
}


def steps(document: Document, sheet: Sheet) -> list[Step]:
    return list(_Steps(document, sheet))


def _on_line(line: Line, of: Callable[[Line], Floats | float]) -> Callable[[Sheet], Floats]:
    """Read one line off any sheet, or NaN off one that lacks it."""

    def read(sheet: Sheet) -> Floats:
        found = next((of(other) for other in sheet if other.key == line.key), np.nan)
        return np.broadcast_to(found, len(sheet.fitted.classes)).astype(float)

    return read


def _part(line: Line, name: str) -> Reading:
    def of(other: Line) -> Floats:
        values = getattr(other.lines.parts, name, np.nan)
        return np.broadcast_to(values, other.lines.log.shape)[:, other.at]

    return Reading(name, _on_line(line, of), logged=False)


def _help(text: str, *equation: Math | str) -> list[Block]:
    return [formula(*equation), prose(muted(text))] if equation else [prose(muted(text))]


class _Steps:
    def __init__(self, document: Document, sheet: Sheet) -> None:
        self.document, self.sheet = document, sheet
        self.labels = list(enumerate(map(str, sheet.fitted.classes)))
        self.model = document["settings"]["event_model"]

    def __iter__(self) -> Iterator[Step]:
        prior, *lines = self.sheet
        yield self.factor(prior, "The prior", _help("Each class’s share of the rows."))
        if self.document["columns"][0]["kind"] == "text" and self.model != "bernoulli":
            yield self.vocabulary(lines[0])
        for line in lines:
            role, column, word = line.key
            if role == "gaussian":
                yield from (self.mean(line), self.variance(line))
            found = rule(line.lines.factors.role, self.model == "bernoulli")
            assert found
            equation, text = found
            if role == "absent":
                equation, text = [], "1 − P(word | class): count the rows of the class that lack the word."
            elif self.model == "binary":
                text += " Count a word once in each row."
            titles = {
                "word": f"The word {quoted(word)}",
                "absent": f"The absence of {quoted(word)}",
                "gaussian": f"The density at {column} = {word}",
            }
            title = titles.get(role, f"The likelihood of {column} = {word}")
            yield self.factor(line, title, _help(text, *equation))
        yield from (self.score(), self.posterior())

    def factor(self, line: Line, title: str, help: list[Block]) -> Step:
        reading = Reading("factor", _on_line(line, lambda other: other.lines.log[:, other.at]))
        blanks = [Blank(plain_symbol(line, label), filled_in(line, c, label), c) for c, label in self.labels]
        return Step(title, help, reading, blanks)

    def vocabulary(self, line: Line) -> Step:
        assert isinstance(line.lines.parts, Shares)
        words = ", ".join(sorted(self.sheet.fitted.parts[0].features))
        solution: Equation = [var("V"), "=", num(float(line.lines.parts.outcomes))]
        solution += [{"tag": "mtext", "text": f"\xa0({words})"}]
        help = _help("How many different words do the training rows hold?")
        return Step(
            "The vocabulary", help, _part(line, "outcomes"), [Blank("V", solution, 0, of_class=False)]
        )

    def _values(self, line: Line, label: str) -> list[int]:
        j = [column["name"] for column in self.document["columns"]].index(line.key[1])
        return [int(row[j]) for row in self.document["rows"] if row[-1] == label]

    def mean(self, line: Line) -> Step:
        reading, blanks = _part(line, "mean"), []
        for c, label in self.labels:
            values = self._values(line, label)
            average = frac(row(*joined("+", map(num, values))), num(len(values)))
            solution: Equation = [var("μ", word(label)), "=", average, "=", num(reading.text(self.sheet, c))]
            blanks.append(Blank(f"Mean for {label}", solution, c))
        return Step(f"The mean of {line.key[1]}", _help("The average within each class."), reading, blanks)

    def variance(self, line: Line) -> Step:
        curves = line.lines.parts
        assert isinstance(curves, Curves)
        reading, blanks, ddof = _part(line, "variance"), [], self.document["settings"]["ddof"]
        for c, label in self.labels:
            distances = [round(abs(x - curves.mean[c, line.at])) for x in self._values(line, label)]
            squares = row(*joined("+", (power(num(distance), num(2)) for distance in distances)))
            divisor = row(num(len(distances)), "−", num(1)) if ddof else num(len(distances))
            name = power(var("σ", word(label)), num(2))
            solution: Equation = [name, "=", frac(squares, divisor), "=", num(reading.text(self.sheet, c))]
            blanks.append(Blank(f"Variance for {label}", solution, c))
        help = _help(f"Add the squared distances from the mean, and divide by {'n − 1' if ddof else 'n'}.")
        return Step(f"The variance of {line.key[1]}", help, reading, blanks)

    def score(self) -> Step:
        blanks = []
        for c, label in self.labels:
            factors = joined("×", (raised(line, value(line, c)) for line in self.sheet))
            exact = readable(exact_joint(self.sheet.explanation, c))
            solution: Equation = [call("score", word(label)), "=", *factors]
            solution += ["=", fraction(exact)] if exact else []
            blanks.append(Blank(f"score({label})", [*solution, "≈", num(SCORE.text(self.sheet, c))], c))
        texts = {
            "multinomial": "Multiply the prior by each word’s probability, as often as the word appears.",
            "complement": "Divide the prior by each word’s probability, as often as the word appears.",
        }
        is_text = self.document["columns"][0]["kind"] == "text"
        text = texts.get(self.model if is_text else "", "Multiply the prior by every factor.")
        return Step("The scores", _help(f"{text} You can type the whole product."), SCORE, blanks)

    def posterior(self) -> Step:
        scores = [num(SCORE.text(self.sheet, c)) for c, _ in self.labels]
        blanks = []
        for c, label in self.labels:
            share = frac(scores[c], row(*joined("+", scores)))
            solution: Equation = [given(word(label), word("query")), "=", share]
            blanks.append(
                Blank(f"P({label} | query)", [*solution, "≈", num(POSTERIOR.text(self.sheet, c))], c)
            )
        return Step("The posterior", _help("Divide each score by the sum of them all."), POSTERIOR, blanks)


def conclusion(sheet: Sheet) -> list[Block]:
    explanation = sheet.explanation
    shares = list(explanation.posterior.values())
    c = int(np.argmax(shares))
    if shares.count(shares[c]) > 1:
        return [prose(f"It is a tie, at {explanation.percents[c]} each.")]
    return [prose("The answer is ", named(explanation.classes[c], c), f", at {explanation.percents[c]}.")]
