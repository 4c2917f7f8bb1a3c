"""A document as a `Question`, for the handlers that try it under other conventions."""

from ..document import Document, options_for
from ..teach.question import Question
from .workbench import Workbench


def current_question(bench: Workbench) -> Question:
    """Later edits to the workbench do not change the question."""
    setup, classes = bench.setup, bench.labels.classes
    return Question(
        setup["settings"],
        lambda settings: options_for({**setup, "settings": settings}, classes),
        bench.fitted,
        bench.encoded,
        bench.labelled,
        bench.training[1],
        bench.query.cells,
    )


def question_from(document: Document) -> Question:
    bench = Workbench()
    bench.splice(0, 0, document["rows"])
    bench.set_up(document)
    return current_question(bench)
