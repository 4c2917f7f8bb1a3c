"""The slips that people make on paper, commonest first. Each turns a right sheet into theirs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...formulas.normal import NormalDensity
from ...formulas.smoothed import SmoothedProbability
from ...models.event_model import WordModel
from ...sparse import Floats
from .misread_density import MisreadDensity
from .sheet import Sheet, SheetLine, SheetLines, normalised


class Slip(NamedTuple):
    id: str
    step: str  # two slips in one step exclude each other
    text: str  # a noun phrase, to follow "with"
    advice: str
    make: Callable[[Sheet], Sheet | None]  # None where it cannot be made


SheetChange = Callable[[Sheet], Sheet | None]
Chooser = Callable[[SheetLines], bool]


def _on(chosen: Chooser, change: Callable[[SheetLines, Sheet], SheetLines]) -> SheetChange:
    def make(sheet: Sheet) -> Sheet | None:
        if not any(map(chosen, sheet.groups)):
            return None
        return sheet.altered(lambda lines: change(lines, sheet) if chosen(lines) else lines)

    return make


def _counted(*events: str, own_class: bool = False) -> Chooser:
    """The smoothed probabilities of these events. With `own_class`, not those of the other classes."""

    def chosen(lines: SheetLines) -> bool:
        kind = lines.factors.kind
        is_counted = isinstance(lines.formula, SmoothedProbability)
        return is_counted and kind.event in events and not (own_class and kind.of_other_classes)

    return chosen


def _shares(chosen: Chooser, **new: Callable[[SheetLines, Sheet], Any]) -> SheetChange:
    """Replace some fields of a smoothed probability."""

    def change(lines: SheetLines, sheet: Sheet) -> SheetLines:
        assert isinstance(lines.formula, SmoothedProbability)
        return lines.remade(replace(lines.formula, **{name: of(lines, sheet) for name, of in new.items()}))

    return _on(chosen, change)


def _curves(change: Callable[[MisreadDensity], MisreadDensity]) -> SheetChange:
    """Replace some fields of a normal density."""

    def remade(lines: SheetLines, _: Sheet) -> SheetLines:
        right = lines.formula
        assert isinstance(right, NormalDensity)
        return lines.remade(
            change(MisreadDensity(right.x, right.mean, right.deviation, front=right.deviation))
        )

    return _on(lambda lines: isinstance(lines.formula, NormalDensity), remade)


def _right(lines: SheetLines) -> Any:
    """The smoothed probability as it should be."""
    return lines.factors.formula


def _word_counts(lines: SheetLines) -> Floats:
    """(classes, words): the whole table that these words' counts come from."""
    assert isinstance(lines.factors.model, WordModel)
    return lines.factors.model.probability.count


def _vocabulary(id: str, text: str, size: Callable[[SheetLines, Sheet], Any]) -> Slip:
    advice = "The vocabulary size is the number of different words in all the training rows, of every class."
    return Slip(id, "outcomes", text, advice, _shares(_WORDS, outcomes=size))


def _unknown(lines: SheetLines, sheet: Sheet) -> int:
    return sum(left.reason == "never seen" for left in sheet.explanation.left_out)


def _added(groups: list[SheetLines]) -> Floats:
    return np.asarray(np.log(sum(np.exp(lines.log) @ np.abs(lines.power) for lines in groups)))


def _odds(scores: Floats) -> Floats:
    return scores - scores[::-1]


def _other_base(base: int) -> Slip:
    return Slip(
        f"base_{base}",
        "finish",
        f"logs taken to base {base} but undone with e",
        "Any base gives the same posterior, as long as the same base undoes it.",
        lambda sheet: replace(sheet, finish=lambda scores: normalised(scores / np.log(base))),
    )


def left_out(line: SheetLine) -> Slip:
    """One factor missed."""

    def without(lines: SheetLines) -> SheetLines:
        if lines is not line.lines:
            return lines
        return replace(lines, power=lines.power * (np.arange(len(lines.power)) != line.at))

    name = line.lines.factors.name(line.at)
    text = f"the factor for {name if '“' in name else f'“{name}”'} left out"
    return Slip("missed", "missed", text, "Every line goes into the product.", lambda s: s.altered(without))


_EVENTS = "word", "presence", "absence", "value"
_WORDS, _COUNTED, _OF_OWN_CLASS = _counted("word"), _counted(*_EVENTS), _counted(*_EVENTS, own_class=True)
_DENOMINATOR = "Alpha is added once for each outcome, so the denominator gains alpha times their number."
_CONDITION = "A likelihood is a share of one class: divide by that class’s own total."
_SPREAD = (
    "The variance, σ², goes both under the root and in the exponent. The standard deviation is its root."
)

SLIPS = [
    Slip(
        "no_prior",
        "prior",
        "the prior left out",
        "Each class’s product starts with its prior.",
        _on(_counted("class"), lambda lines, _: replace(lines, power=np.zeros(1))),
    ),
    Slip(
        "once",
        "power",
        "a repeated word counted once",
        "A word’s probability is multiplied in once for each time that it appears in the query.",
        _on(_WORDS, lambda lines, _: replace(lines, power=np.sign(lines.power))),
    ),
    _vocabulary(
        "own_vocabulary",
        "each class’s own different words as the vocabulary size",
        lambda lines, sheet: np.count_nonzero(_word_counts(lines), axis=1)[:, None],
    ),
    _vocabulary(
        "all_words",
        "all the words, repeats included, as the vocabulary size",
        lambda lines, sheet: (
            _word_counts(lines).sum()
            / (max(len(lines.log) - 1, 1) if lines.factors.kind.of_other_classes else 1)
        ),
    ),
    _vocabulary(
        "query_vocabulary",
        "the query’s different words as the vocabulary size",
        lambda lines, _: len(lines.power),
    ),
    _vocabulary(
        "unknown_in_vocabulary",
        "the query’s unknown words counted in the vocabulary size",
        lambda lines, sheet: _right(lines).outcomes + _unknown(lines, sheet),
    ),
    Slip(
        "top_only",
        "outcomes",
        "alpha added to the counts but not to the denominator",
        _DENOMINATOR,
        _shares(_COUNTED, outcomes=lambda *_: 0),
    ),
    Slip(
        "alpha_once",
        "outcomes",
        "alpha added only once to the denominator",
        _DENOMINATOR,
        _shares(_COUNTED, outcomes=lambda *_: 1),
    ),
    Slip(
        "classes",
        "outcomes",
        "the number of classes in the denominator",
        _DENOMINATOR + " The outcomes are the words or a column’s values, not the classes.",
        _shares(_COUNTED, outcomes=lambda lines, _: len(lines.log)),
    ),
    Slip(
        "bernoulli_vocabulary",
        "outcomes",
        "the vocabulary size in a Bernoulli denominator",
        "A word is present or absent: two outcomes, so the denominator gains 2 × alpha.",
        _shares(
            _counted("presence", "absence"),
            outcomes=lambda lines, sheet: _word_counts(lines).shape[1],
        ),
    ),
    Slip(
        "no_absent",
        "absent",
        "the absent words left out",
        "In the Bernoulli model every word of the vocabulary has a factor, whether or not the query has it.",
        _on(_counted("absence"), lambda lines, _: replace(lines, power=0 * lines.power)),
    ),
    Slip(
        "absent_as_present",
        "absent",
        "P(word | class) in place of 1 − P(word | class) for an absent word",
        "For a word that the query lacks, count the rows that lack it too.",
        _shares(_counted("absence"), count=lambda lines, _: _right(lines).total - _right(lines).count),
    ),
    Slip(
        "zeros_only",
        "alpha",
        "only the zero counts smoothed",
        "Smoothing adds alpha to every count, so that the probabilities still sum to 1.",
        _shares(_COUNTED, alpha=lambda lines, _: _right(lines).alpha * (_right(lines).count == 0)),
    ),
    Slip(
        "rows_for_words",
        "total",
        "a word’s count divided by the class’s rows",
        "This model draws words, so divide by the number of words in the class, not by its rows.",
        _shares(_counted("word", own_class=True), total=lambda _, sheet: sheet.fitted.class_count[:, None]),
    ),
    Slip(
        "grand_total",
        "total",
        "counts divided by the total of all classes",
        _CONDITION,
        _shares(_OF_OWN_CLASS, total=lambda lines, _: _right(lines).total.sum(0, keepdims=True)),
    ),
    Slip(
        "reversed",
        "total",
        "P(class | value) in place of P(value | class)",
        _CONDITION,
        _shares(_OF_OWN_CLASS, total=lambda lines, _: _right(lines).count.sum(0, keepdims=True)),
    ),
    # This comes after the slips that alter a formula, because it leaves no formula to alter.
    Slip(
        "skip_zeros",
        "zeros",
        "a factor of zero skipped",
        "A factor of zero makes the whole product zero. Smoothing is the way to avoid that.",
        _on(_COUNTED, lambda lines, _: replace(lines, log=np.nan_to_num(lines.log, neginf=0), formula=None)),
    ),
    Slip(
        "complement_multiplied",
        "power",
        "the other classes’ probabilities multiplied in",
        "A word that fits the other classes well counts against this one, so divide by its probability.",
        _on(
            lambda lines: lines.factors.kind.of_other_classes,
            lambda lines, _: replace(lines, power=-lines.power),
        ),
    ),
    Slip(
        "deviation",
        "curve",
        "the standard deviation in place of the variance",
        _SPREAD,
        _curves(lambda c: replace(c, deviation=c.deviation**0.5, front=c.deviation**0.5)),
    ),
    Slip(
        "variance",
        "curve",
        "the variance in place of the standard deviation",
        _SPREAD,
        _curves(lambda c: replace(c, deviation=c.variance, front=c.variance)),
    ),
    Slip(
        "deviation_in_front",
        "curve",
        "the standard deviation in place of the variance under the root",
        _SPREAD,
        _curves(lambda c: replace(c, front=c.deviation**0.5)),
    ),
    Slip(
        "variance_in_front",
        "curve",
        "the variance outside the root",
        "In front of the exponential goes 1 / √(2πσ²), which is 1 / (σ√(2π)).",
        _curves(lambda c: replace(c, front=c.variance)),
    ),
    Slip(
        "no_front",
        "curve",
        "1 / √(2πσ²) left out",
        "That factor differs between the classes, so it does not cancel.",
        _curves(lambda c: replace(c, front=None)),
    ),
    Slip(
        "no_half",
        "curve",
        "the 2 left out of the exponent",
        "The exponent is −(x − μ)² / (2σ²).",
        _curves(lambda c: replace(c, halved=False)),
    ),
    Slip(
        "added",
        "combine",
        "the probabilities added",
        "Probabilities multiply. It is their logs that add.",
        lambda sheet: replace(sheet, combine=_added),
    ),
    Slip(
        "odds",
        "finish",
        "one score divided by the other",
        "That gives the odds. For the posterior, divide by the sum of both scores.",
        lambda sheet: replace(sheet, finish=_odds) if len(sheet.fitted.classes) == 2 else None,
    ),
    Slip(
        "logs_normalised",
        "finish",
        "the log scores divided by their sum",
        "Undo the logs first, and then divide each score by the sum.",
        lambda sheet: replace(sheet, finish=lambda scores: np.log(scores / scores.sum())),
    ),
    _other_base(10),
    _other_base(2),
]
