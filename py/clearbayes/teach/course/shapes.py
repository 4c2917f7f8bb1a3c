"""A replayed lesson, as the page gets it."""

from typing import Literal, TypeAlias, TypedDict

from ...document import Setup
from ...views.shapes import Block, Line

AnswerUnit: TypeAlias = Literal["chance", "count", "number"]


class LessonEntry(TypedDict):
    id: str
    title: str
    about: str


class NumberAnswer(TypedDict):
    value: float
    text: str
    unit: AnswerUnit


class GuessMark(TypedDict):
    mark: Literal["right", "close", "wrong"]
    text: str


class LessonChoice(TypedDict):
    text: str
    marked: GuessMark


class LessonStep(TypedDict):
    title: str
    setup: Setup
    table: int  # its rows, as a position in the lesson's `tables`
    hide: list[str]
    tab: str | None  # a tab that the reveal points to
    say: list[Block]
    ask: Line
    choices: list[LessonChoice]  # empty where the guess is a number
    answer: NumberAnswer | None
    reveal: list[Block]


class Lesson(LessonEntry):
    tables: list[list[list[str]]]
    steps: list[LessonStep]
