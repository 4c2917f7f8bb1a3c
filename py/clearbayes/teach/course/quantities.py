"""The quantities that a lesson may name in braces. A method's name and parameters are its placeholder."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ... import numerals
from ...errors import InputError
from ...explain.exact import exact_joint
from ...explain.verdict import winning
from ...formulas.normal import NormalDensity
from ...formulas.smoothed import SmoothedProbability
from ..toml_input import one_of
from .scene import Scene
from .shapes import AnswerUnit

MOST_DENOMINATOR = 10**6  # A score with a larger denominator is shown as a decimal.


class Value(NamedTuple):
    value: float | str
    text: str
    unit: AnswerUnit = "number"
    class_index: int | None = None


def _number(value: float, digits: int = 3) -> Value:
    return Value(float(value), numerals.number(float(value), digits))


def _count(value: float) -> Value:
    return Value(float(value), numerals.number(float(value)), "count")


def _percentage(value: float) -> Value:
    return Value(float(value), numerals.percent(float(value), 1).replace(".0%", "%"), "chance")


def _crowd_size(people: str) -> int:
    if not people.isdecimal() or not 1 <= int(people) <= 2000:
        raise InputError(f"a crowd has from 1 to 2000 people, not {people!r}.")
    return int(people)


class Quantities(Scene):
    """Each public method is a quantity. docs/authoring.md says what they mean."""

    def posterior(self, label: str) -> Value:
        self._check_possible()
        text = self.explanation.percents[self.class_index(label)].replace(".00%", "%")
        return Value(self.explanation.posterior[label], text, "chance")

    def prediction(self) -> Value:
        self._check_possible()
        first, *tied = winning(self.explanation)
        name = self.classes[first]
        return Value("tie", "a tie") if tied else Value(name, name, class_index=first)

    def prior(self, label: str) -> Value:
        return _percentage(math.exp(self.fitted.log_prior[self.class_index(label)]))

    def likelihood(self, clue: str, label: str) -> Value:
        """It is shown as the fraction that a student would write, before cancelling."""
        group, i = self.clue(clue)
        value = math.exp(group.log[self.class_index(label), i] / group.power[i])
        if isinstance(group.formula, SmoothedProbability) and not group.kind.of_other_classes:
            if whole := group.formula.unreduced(self.class_index(label), i):
                return Value(value, "{:,.0f}/{:,.0f}".format(*whole), "chance")
            return _number(value)._replace(unit="chance")
        return _number(value)

    def score(self, label: str) -> Value:
        exact, log = exact_joint(self.explanation, self.class_index(label)), self.explanation.score[label]
        if exact is not None and 1 < exact.denominator <= MOST_DENOMINATOR:
            return Value(math.exp(log), f"{exact.numerator:,}/{exact.denominator:,}")
        return Value(math.exp(log), numerals.from_log(log, 3))

    def log_score(self, label: str) -> Value:
        log = float(self.explanation.logs[self.class_index(label)].sum())
        return Value(log, numerals.fixed(log, 1))

    def product(self, label: str) -> Value:
        return _number(self.products(label)[-1])

    def factors(self) -> Value:
        return _count(len(self.logs(self.classes[0])))

    def underflow(self, label: str) -> Value:
        products = self.products(label)
        if products[-1]:
            raise InputError("this product never reaches 0.")
        return _count(products.index(0) + 1)

    def count(self, clue: str, label: str) -> Value:
        return self._counted(clue, label, "count")

    def total(self, clue: str, label: str) -> Value:
        return self._counted(clue, label, "total")

    def outcomes(self, clue: str) -> Value:
        return self._counted(clue, self.classes[0], "outcomes")

    def rows(self, label: str | None = None) -> Value:
        return _count(self.count_rows(label))

    def matching(self, label: str | None = None) -> Value:
        return _count(self.count_rows(label, matching=True))

    def crowd(self, people: str, label: str | None = None) -> Value:
        share = 1 if label is None else float(self.prior(label).value)
        return _count(round(_crowd_size(people) * share))

    def crowd_matching(self, people: str, label: str | None = None) -> Value:
        for group in self.explanation.factors[1:]:
            if group.kind.event != "value" or not isinstance(group.formula, SmoothedProbability):
                raise InputError("a crowd can be counted only by categories.")
        scores = self.explanation.logs.sum(axis=1)
        chosen = scores if label is None else [scores[self.class_index(label)]]
        return _count(sum(round(_crowd_size(people) * math.exp(log)) for log in chosen))

    def mean(self, column: str, label: str) -> Value:
        return _number(self._curve(column, label, "mean"))

    def deviation(self, column: str, label: str) -> Value:
        return _number(self._curve(column, label, "deviation"), 2)

    def query(self, column: str) -> Value:
        text = self.document["query"]["cells"][self.column(column)]
        return Value(text, text)

    def setting(self, name: str) -> Value:
        settings = self.document["settings"]
        numeric = [key for key, value in settings.items() if type(value) in (int, float)]
        return _number(settings[one_of(name, "setting", numeric)], 6)

    def accuracy(self) -> Value:
        return _percentage(self.held_out.accuracy)

    def training_accuracy(self) -> Value:
        return _percentage(self.on_training_rows.accuracy)

    def baseline(self) -> Value:
        return _percentage(self.held_out.baseline)

    def confidence(self) -> Value:
        return _percentage(self.held_out.confidence.mean())

    def found(self, label: str) -> Value:
        c = self.class_index(label)
        return _count(self.held_out.confusion[c, c])

    def false_alarms(self, label: str) -> Value:
        c, confusion = self.class_index(label), self.held_out.confusion
        return _count(confusion[:, c].sum() - confusion[c, c])

    def best_alpha(self) -> Value:
        return _number(self.sweep.alphas[self.sweep.best])

    def best_accuracy(self) -> Value:
        return _percentage(self.sweep.accuracy[self.sweep.best])

    def _counted(self, clue: str, label: str, part: str) -> Value:
        group, i = self.clue(clue)
        if not isinstance(group.formula, SmoothedProbability):
            raise InputError(f"{clue} has a curve, not counts.")
        return _count(group.formula.at(part, self.class_index(label), i))

    def _curve(self, column: str, label: str, part: str) -> float:
        group, i = self.clue(column)
        if not isinstance(group.formula, NormalDensity):
            raise InputError(f"{column} has no bell curve.")
        return group.formula.at(part, self.class_index(label), i)

    def _check_possible(self) -> None:
        if not self.explanation.possible:
            raise InputError("every class is impossible here, so there is no answer.")


QUANTITIES: dict[str, Callable[..., Value]] = {
    name: method for name, method in vars(Quantities).items() if not name.startswith("_")
}
