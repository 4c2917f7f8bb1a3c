"""Mark one blank of an exercise, with a hint from the slip finder where it is wrong."""

from typing import Literal, TypedDict

from ...errors import InputError
from ...jobs import finish
from ..by_hand.diagnosis import Diagnosis, diagnose
from ..by_hand.readings import LOG_SCORE, OTHER_BASES, PER_CENT, POSTERIOR, SCORE, Interpretation, Target
from ..by_hand.slips import Slip
from ..by_hand.typed import TypedNumber, read_typed
from ..by_hand.why import cause
from ..question import Question
from .steps import Blank, PracticeStep

NEAR = 0.02  # the relative error that an answer of only one good figure may have
DRIFT = 0.005  # the relative error that is put down to rounding, if no slip explains it


class Marked(TypedDict):
    mark: Literal["right", "wrong", "unread"]
    text: str


def mark(question: Question, step: PracticeStep, blank: Blank, text: str) -> Marked:
    """An answer is right if it is exact, or agrees to two or more figures after rounding on the way."""
    try:
        typed = read_typed(text)
    except InputError as error:
        return {"mark": "unread", "text": str(error) if text.strip() else "Type a fraction or a decimal."}
    reading = PER_CENT if step.reading is POSTERIOR and typed.value > 1 else step.reading
    found = finish(diagnose(question, typed, [reading], [blank.c], most=1))
    distance = abs(Target(typed).errors(reading, found.ours)[blank.c])
    fits = found.fits
    if found.is_exact:
        verdict = "Right."
    elif typed.tolerance and (not fits[0].departures if fits else distance <= DRIFT):
        verdict = "Right, allowing for rounding."
    else:
        return {"mark": "wrong", "text": _hint(question, step, blank, typed, found)}
    if typed.figures < 2 and distance > NEAR:
        return {"mark": "unread", "text": "That is close. Give a fraction, or more figures."}
    return {"mark": "right", "text": verdict}


def _hint(question: Question, step: PracticeStep, blank: Blank, typed: TypedNumber, found: Diagnosis) -> str:
    def is_ours(readings: list[Interpretation], classes: list[int]) -> bool:
        return typed.figures > 1 and bool(finish(diagnose(question, typed, readings, classes, most=0)).fits)

    if step.reading is POSTERIOR and is_ours([SCORE], [blank.c]):
        return "That is the score, not yet normalised. Divide it by the sum of all the scores."
    if step.reading in (SCORE, POSTERIOR) and is_ours([LOG_SCORE, *OTHER_BASES], [blank.c]):
        return "That is the log of the score. Undo the log."
    if step.reading is SCORE and is_ours([POSTERIOR], [blank.c]):
        return "That is the posterior, which comes next. Give the product itself."
    others = [other.c for other in step.blanks if other.c != blank.c]
    swapped = " It is also another class’s value." if is_ours([step.reading], others) else ""
    fits = [fit for fit in found.fits if fit.departures]
    # Alpha and the divisor are easily misread, but a slip is likelier than any other convention.
    fits.sort(key=lambda fit: bool(fit.changes.keys() - {"alpha", "ddof"}))
    if fits:
        [way] = fits[0].departures
        advice = way.advice if isinstance(way, Slip) else "See what the question asks for."
        also = f" It could also come from {cause(fits[1])}." if fits[1:] else swapped
        return f"You would get that with {cause(fits[0])}. {advice}{also}"
    if swapped:
        return "That is another class’s value."
    return "Not quite, and no common slip gives that. Work it through again, or show the step."
