"""Lessons. They are replayed as the site is built, so all that is left for the page is to mark a guess."""

from ...teach.course.guesses import mark_number
from ...teach.course.shapes import GuessMark, NumberAnswer
from ..dispatch import handler
from ..workbench import Workbench


@handler
def mark(bench: Workbench, guess: str, answer: NumberAnswer) -> GuessMark:
    return mark_number(guess, answer)
