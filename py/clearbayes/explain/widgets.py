"""Short ways to make the notes, links and table cells that many views share."""

from ..views.blocks import muted, prose
from ..views.shapes import Action, Block, Cell, Styled

GridRows = list[list[Cell | str]]  # the body of a table


def footnote(text: str) -> Block:
    return prose(muted(text))


def link(text: str, hint: str, action: Action) -> Styled:
    return {"text": text, "hint": hint, "action": action}


def bar_cell(text: str, length: float, class_index: int) -> Cell:
    """A cell with a bar in a class's colour behind its text. `length` is from 0 to 1."""
    return {"line": [text], "bar": float(length), "class_index": class_index}
