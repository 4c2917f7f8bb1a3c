"""The Working tab, and the training rows behind any count in it."""

from ...errors import InputError
from ...explain.working import working
from ...views.blocks import notice
from ...views.shapes import Block
from ..citation import printed_figures
from ..dispatch import handler
from ..sources import source_rows
from ..workbench import Workbench


@handler
def view(bench: Workbench, exact: bool) -> list[Block]:
    try:
        explanation = bench.explanation
    except InputError as error:
        return [notice("info", str(error))]
    return printed_figures(bench) + working(explanation, exact)


@handler
def rows(
    bench: Workbench, column: str, value: str | None, class_index: int, lacking: bool, others: bool
) -> list[Block]:
    return source_rows(bench, column, value, class_index, lacking, others)
