"""The Model tab."""

from itertools import groupby
from typing import TypedDict

from ...errors import InputError
from ...explain.learned import column_blocks, prior_blocks
from ...views.blocks import across, muted, notice, prose, section
from ...views.shapes import Block
from ...views.text import clipped
from ..dispatch import handler
from ..replies import Option
from ..workbench import Workbench

MOST_COLUMNS, MOST_CLASSES = 6, 4  # shown together


class ModelView(TypedDict):
    blocks: list[Block]
    columns: list[Option]  # to choose from, where there are too many to show together
    classes: list[Option]


@handler
def view(bench: Workbench, column: int | None, class_index: int | None) -> ModelView:
    try:
        fitted, explanation = bench.fitted, bench.explanation
    except InputError as error:
        return {"blocks": [notice("info", str(error))], "columns": [], "classes": []}
    counts = [name for name in fitted.schema.used if fitted.schema.kinds[name] == "count"]
    titles = {
        name: "Counts" if name in counts[:1] else clipped(name)
        for name in fitted.schema.used
        if name not in counts[1:]
    }
    positions = {name: position for position, name in enumerate(bench.names)}
    columns: list[Option] = []
    if len(titles) > MOST_COLUMNS:
        columns = [{"value": positions[name], "text": title} for name, title in titles.items()]
        name = next((name for name in titles if positions[name] == column), next(iter(titles)))
        titles = {name: titles[name]}

    labels = [clipped(label, 28) for label in explanation.classes]
    shown, classes = list(range(len(labels))), list[Option]()
    blocks = prior_blocks(fitted)
    if len(labels) > MOST_CLASSES:
        classes = [{"value": c, "text": label} for c, label in enumerate(labels)]
        chosen = [class_index] if class_index in shown else []
        shown = list(dict.fromkeys([*chosen, *explanation.likeliest(MOST_CLASSES - 1)]))[: MOST_CLASSES - 1]
        which = (
            "the class that you chose and the query’s likeliest"
            if chosen
            else "the query’s likeliest classes"
        )
        blocks.append(prose(muted(f"Below are {which}.")))
    cards = [
        section(title, *column_blocks(fitted, name, bench.query, {c: labels[c] for c in shown}))
        for name, title in titles.items()
    ]
    for curves, run in groupby(cards, lambda card: card["blocks"][0]["type"] == "plot"):
        alike = list(run)
        blocks += [across(*alike)] if curves else alike
    return {"blocks": blocks, "columns": columns, "classes": classes}
