"""A document as a `Question`, for the handlers that try it under other conventions."""

from ..document import Document
from ..teach.question import Question
from .workbench import Workbench


def current_question(bench: Workbench) -> Question:
    """Later edits to the workbench do not change the question."""
    y, query = bench.training[1], bench.query.cells
    return Question(bench.setup, bench.fitted, bench.encoded, bench.labelled, y, query)


def question_from(document: Document) -> Question:
    bench = Workbench()
    bench.splice(0, 0, document["rows"])
    bench.set_up(document)
    return current_question(bench)
