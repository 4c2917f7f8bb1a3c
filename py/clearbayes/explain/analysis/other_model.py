"""The working for a row under a model other than the one on screen: a fold's, or a saved one."""

from typing import Any

from ...classifier.explanation import Explanation
from ...views.blocks import prose
from ...views.shapes import Block
from ..verdict import verdict
from ..working import working


def other_working(explanation: Explanation) -> list[Block]:
    """Its counts are not those of the training table, so they do not open its rows."""
    blocks: list[Block] = _inert([prose(*verdict(explanation)), *working(explanation, False)])
    return blocks


def _inert(view: Any) -> Any:
    if isinstance(view, dict):
        dropped = ("action", "hint") if "action" in view else ()
        return {key: _inert(value) for key, value in view.items() if key not in dropped}
    return list(map(_inert, view)) if isinstance(view, list) else view
