"""What is on screen, as text to paste elsewhere."""

from typing import Literal

from ...explain.export import to_latex, to_markdown
from ...views.shapes import Block
from ..dispatch import handler
from ..workbench import Workbench


@handler
def text(bench: Workbench, blocks: list[Block], notation: Literal["latex", "markdown"]) -> str:
    return to_latex(blocks) if notation == "latex" else to_markdown(blocks)
