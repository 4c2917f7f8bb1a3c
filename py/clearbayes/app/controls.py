"""The settings that the page offers, each only where it applies."""

from typing import Any

from ..classifier.setting import Setting
from ..document import PAGE_SETTINGS, Setup, affects, column_types, setting_types
from ..models.registry import models_for
from .replies import Control, Option

_KINDS = {"text": "Text", "count": "Count", "category": "Category", "number": "Number", "ignore": "Ignore"}
KINDS: list[Option] = [{"value": value, "text": text} for value, text in _KINDS.items()]


def distributions() -> list[Option]:
    return [{"value": model.name, "text": model.title} for model in models_for("number")]


def is_smoothed(setup: Setup) -> bool:
    return affects("alpha", column_types(setup), setup["settings"]["event_model"])


def controls(setup: Setup) -> list[Control]:
    """Alpha has a control of its own."""
    types, settings, value_types = column_types(setup), setup["settings"], setting_types()
    return [
        _control(key, setting, value_types[key])
        for key, setting in PAGE_SETTINGS.items()
        if key != "alpha" and affects(key, types, settings["event_model"]) and setting.has_effect(settings)
    ]


def _control(key: str, setting: Setting, value_type: Any) -> Control:
    choices: list[Option] = [{"value": value, "text": text} for value, text in setting.choice_texts().items()]
    typed: Any = {str: "text", float | None: "optional_number"}.get(value_type, "number")
    return {
        "key": key,
        "name": setting.title,
        "help": setting.help_text(),
        "input": "choice" if choices else typed,
        "options": choices,
        "group": setting.group,
    }
