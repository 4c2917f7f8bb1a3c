"""From the document's columns and settings to the classifier's options."""

from collections.abc import Sequence
from typing import Any

from ..classifier.options import Options
from ..classifier.parameters import split_words
from ..document import Column, Setup
from ..models.registry import default_model


def column_names(columns: Sequence[Column]) -> list[str]:
    """The names that the model knows the columns by: as typed, unless blank or repeated."""
    names: dict[str, None] = {}
    for position, column in enumerate(columns, 1):
        name = column["name"].strip() or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def options_for(setup: Setup, classes: Sequence[str]) -> Options:
    settings: dict[str, Any] = dict(setup["settings"])
    columns = dict(zip(column_names(setup["columns"]), setup["columns"], strict=True))
    columns = {name: column for i, (name, column) in enumerate(columns.items()) if i != setup["label"]}
    prior, weights = settings.pop("prior"), dict(settings["class_prior"])
    # A class that is new since the prior was set starts with an even share.
    even = (sum(weights.values()) / len(weights) if weights else 0) or 1.0
    settings |= {
        "columns": {name: column["kind"] for name, column in columns.items()},
        "distributions": {
            name: column["distribution"]
            for name, column in columns.items()
            if column["kind"] == "number" and column["distribution"] != default_model("number").name
        },
        "fit_prior": prior != "uniform",
        "class_prior": {name: weights.get(name, even) for name in classes} if prior == "custom" else None,
        "stop_words": split_words(settings["stop_words"]),
        "temperature": 1.0 if settings["temperature"] is None else settings["temperature"],
    }
    return Options(**settings)
