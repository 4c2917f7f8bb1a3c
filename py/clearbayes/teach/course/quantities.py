"""The quantities that a lesson may name in braces. A function's name and parameters are its placeholder."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ... import numerals
from ...errors import InputError
from ...explain.exact import exact_joint
from ...explain.verdict import winning
from ...formulas.normal import NormalDensity
from ...formulas.smoothed import SmoothedProbability
from ..example_format import one_of
from .scene import Scene
from .shapes import AnswerUnit

MOST_DENOMINATOR = 10**6  # of a score that is shown as a fraction


class Value(NamedTuple):
    value: float | str
    text: str
    unit: AnswerUnit = "number"
    class_index: int | None = None


QUANTITIES: dict[str, Callable[..., Value]] = {}


def quantity(function: Callable[..., Value]) -> Callable[..., Value]:
    QUANTITIES[function.__name__] = function
    return function


def _number(value: float, digits: int = 3) -> Value:
    return Value(float(value), numerals.number(float(value), digits))


def _count(value: float) -> Value:
    return Value(float(value), numerals.number(float(value)), "count")


def _share(value: float) -> Value:
    return Value(float(value), numerals.percent(float(value), 1).replace(".0%", "%"), "chance")


def _counted(scene: Scene, clue: str, label: str, part: str) -> Value:
    group, i = scene.clue(clue)
    if not isinstance(group.formula, SmoothedProbability):
        raise InputError(f"{clue} has a curve, not counts.")
    return _count(group.formula.at(part, scene.class_index(label), i))


def _curve(scene: Scene, column: str, label: str, part: str) -> float:
    group, i = scene.clue(column)
    if not isinstance(group.formula, NormalDensity):
        raise InputError(f"{column} has no bell curve.")
    return group.formula.at(part, scene.class_index(label), i)


def _size(people: str) -> int:
    if not people.isdecimal() or not 1 <= int(people) <= 2000:
        raise InputError(f"a crowd has from 1 to 2000 people, not {people!r}.")
    return int(people)


def _possible(scene: Scene) -> None:
    if not scene.explanation.possible:
        raise InputError("every class is impossible here, so there is no answer.")


@quantity
def posterior(scene: Scene, label: str) -> Value:
    _possible(scene)
    text = scene.explanation.percents[scene.class_index(label)].replace(".00%", "%")
    return Value(scene.explanation.posterior[label], text, "chance")


@quantity
def prediction(scene: Scene) -> Value:
    _possible(scene)
    first, *tied = winning(scene.explanation)
    return (
        Value("tie", "a tie")
        if tied
        else Value(scene.classes[first], scene.classes[first], class_index=first)
    )


@quantity
def prior(scene: Scene, label: str) -> Value:
    return _share(math.exp(scene.fitted.log_prior[scene.class_index(label)]))


@quantity
def likelihood(scene: Scene, clue: str, label: str) -> Value:
    """As the fraction that a student would write, before cancelling."""
    group, i = scene.clue(clue)
    value = math.exp(group.log[scene.class_index(label), i] / group.power[i])
    if isinstance(group.formula, SmoothedProbability) and not group.kind.of_other_classes:
        if whole := group.formula.unreduced(scene.class_index(label), i):
            return Value(value, "{:,.0f}/{:,.0f}".format(*whole), "chance")
        return _number(value)._replace(unit="chance")
    return _number(value)


@quantity
def score(scene: Scene, label: str) -> Value:
    exact, log = exact_joint(scene.explanation, scene.class_index(label)), scene.explanation.score[label]
    if exact is not None and 1 < exact.denominator <= MOST_DENOMINATOR:
        return Value(math.exp(log), f"{exact.numerator:,}/{exact.denominator:,}")
    return Value(math.exp(log), numerals.from_log(log, 3))


@quantity
def log_score(scene: Scene, label: str) -> Value:
    log = float(scene.explanation.logs[scene.class_index(label)].sum())
    return Value(log, numerals.fixed(log, 1))


@quantity
def product(scene: Scene, label: str) -> Value:
    return _number(scene.products(label)[-1])


@quantity
def factors(scene: Scene) -> Value:
    return _count(len(scene.logs(scene.classes[0])))


@quantity
def underflow(scene: Scene, label: str) -> Value:
    products = scene.products(label)
    if products[-1]:
        raise InputError("this product never reaches 0.")
    return _count(products.index(0) + 1)


@quantity
def count(scene: Scene, clue: str, label: str) -> Value:
    return _counted(scene, clue, label, "count")


@quantity
def total(scene: Scene, clue: str, label: str) -> Value:
    return _counted(scene, clue, label, "total")


@quantity
def outcomes(scene: Scene, clue: str) -> Value:
    return _counted(scene, clue, scene.classes[0], "outcomes")


@quantity
def rows(scene: Scene, label: str | None = None) -> Value:
    return _count(scene.rows(label))


@quantity
def matching(scene: Scene, label: str | None = None) -> Value:
    return _count(scene.rows(label, matching=True))


@quantity
def crowd(scene: Scene, people: str, label: str | None = None) -> Value:
    share = 1 if label is None else math.exp(scene.fitted.log_prior[scene.class_index(label)])
    return _count(round(_size(people) * share))


@quantity
def crowd_matching(scene: Scene, people: str, label: str | None = None) -> Value:
    if any(
        group.kind.event != "value" or not isinstance(group.formula, SmoothedProbability)
        for group in scene.explanation.factors[1:]
    ):
        raise InputError("a crowd can be counted only by categories.")
    scores = scene.explanation.logs.sum(axis=1)
    chosen = scores if label is None else [scores[scene.class_index(label)]]
    return _count(sum(round(_size(people) * math.exp(log)) for log in chosen))


@quantity
def mean(scene: Scene, column: str, label: str) -> Value:
    return _number(_curve(scene, column, label, "mean"))


@quantity
def deviation(scene: Scene, column: str, label: str) -> Value:
    return _number(_curve(scene, column, label, "deviation"), 2)


@quantity
def query(scene: Scene, column: str) -> Value:
    text = scene.document["query"]["cells"][scene.column(column)]
    return Value(text, text)


@quantity
def setting(scene: Scene, name: str) -> Value:
    numbers = {key: value for key, value in scene.document["settings"].items() if type(value) in (int, float)}
    return _number(numbers[one_of(name, "setting", numbers)], 6)


@quantity
def accuracy(scene: Scene) -> Value:
    return _share(scene.held_out.accuracy)


@quantity
def training_accuracy(scene: Scene) -> Value:
    return _share(scene.seen.accuracy)


@quantity
def baseline(scene: Scene) -> Value:
    return _share(scene.held_out.baseline)


@quantity
def confidence(scene: Scene) -> Value:
    return _share(scene.held_out.confidence.mean())


@quantity
def found(scene: Scene, label: str) -> Value:
    c = scene.class_index(label)
    return _count(scene.held_out.confusion[c, c])


@quantity
def false_alarms(scene: Scene, label: str) -> Value:
    c, confusion = scene.class_index(label), scene.held_out.confusion
    return _count(confusion[:, c].sum() - confusion[c, c])


@quantity
def best_alpha(scene: Scene) -> Value:
    return _number(scene.sweep.alphas[scene.sweep.best])


@quantity
def best_accuracy(scene: Scene) -> Value:
    return _share(scene.sweep.accuracy[scene.sweep.best])
