"""The Tune button."""

from typing import TypedDict

from ...classifier.inputs import take_rows
from ...document import Column, Tuning
from ...evaluate.tuning import tuning
from ...jobs import Job
from ...views.shapes import Block
from ..analysis.tuned import account, recorded, untuned
from ..dispatch import handler
from ..settings import options_for
from ..workbench import Workbench


class Proposal(TypedDict):
    """What to put in the document. The settings are `tuning.after`."""

    columns: list[Column]
    tuning: Tuning
    account: list[Block]


@handler
def run(bench: Workbench) -> Job[Proposal]:
    start, y = untuned(bench.setup), bench.training[1]
    options = options_for(start, bench.labels.classes)
    tuned = yield from tuning(take_rows(bench.cells, bench.labelled), bench.classes, y, options)
    columns, record = recorded(bench, start, tuned)
    return {"columns": columns, "tuning": record, "account": account(record)}
