"""Presets, their comparison, and “Why is my answer different?”."""

from typing import Any, TypedDict

from ...document import column_types
from ...errors import InputError
from ...jobs import Job
from ...teach.by_hand.why import explaining
from ...teach.comparison import comparing
from ...teach.presets import PRESETS, kinds_in_words, summary
from ...views.blocks import notice
from ...views.shapes import Block
from ..dispatch import handler
from ..questions import current_question
from ..workbench import Workbench


class PresetChoice(TypedDict):
    id: str
    name: str
    group: str
    settings: dict[str, Any]
    text: str  # what it sets, and what that rests on
    checked: bool  # on every kind of column in this table
    matches: bool  # it would change nothing for this table


@handler
def presets(bench: Workbench) -> list[PresetChoice]:
    kinds = column_types(bench.setup)
    choices: list[PresetChoice] = []
    for preset in PRESETS:
        unchecked = kinds_in_words(preset.unchecked(kinds), "or")
        caveat = f" Not checked on {unchecked}." if unchecked else ""
        choices.append(
            {
                "id": preset.id,
                "name": preset.name,
                "group": preset.group,
                "settings": preset.settings_for(bench.setup["settings"], kinds),
                "text": f"Uses {summary(preset)}, and resets all else but the model. {preset.source}{caveat}",
                "checked": not unchecked,
                "matches": not preset.changes(bench.setup["settings"], kinds),
            }
        )
    return choices


@handler
def compare(bench: Workbench) -> Job[list[Block]]:
    try:
        return (yield from comparing(current_question(bench)))
    except InputError as error:
        return [notice("info", str(error))]


@handler
def why(bench: Workbench, answer: str, label: str | None) -> Job[list[Block]]:
    try:
        return (yield from explaining(current_question(bench), answer, label))
    except InputError as error:
        return [notice("warning", str(error))]
