"""Lessons. Their steps are worked out when the site is built, so the page only needs to mark guesses."""

from ...teach.course.guesses import mark_number
from ...teach.course.shapes import GuessMark, NumberAnswer
from ..dispatch import handler
from ..workbench import Workbench


@handler
def mark(bench: Workbench, guess: str, answer: NumberAnswer) -> GuessMark:
    return mark_number(guess, answer)
