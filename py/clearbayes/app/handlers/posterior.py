"""The answer to the query."""

from ...classifier.explanation import Explanation
from ...data.tokens import TextOptions
from ...errors import InputError
from ...explain.verdict import MOST_IN_CLASS_ORDER, impossibilities, tinted, verdict, winning
from ...numerals import number
from ...views.blocks import notice
from ..dispatch import handler
from ..replies import Answer, Share, Tinted
from ..workbench import Workbench


@handler
def answer(bench: Workbench) -> Answer:
    cells = bench.query_cells(bench.setup["query"])
    try:
        explanation = bench.explanation
    except InputError as error:
        return Answer(shares=[], verdict=[str(error)], notices=[], tinted=[], problems=[], cells=cells)
    notices = impossibilities(explanation)
    if explanation.temperature != 1:
        temperature = number(explanation.temperature)
        notices.append(notice("info", f"This uses a temperature of {temperature}. Change it under More."))
    return {
        "shares": _shares(explanation) if explanation.possible else [],
        "verdict": verdict(explanation),
        "notices": notices,
        "tinted": _tinted(bench, explanation),
        "problems": [
            {"column": bench.names.index(column), "text": f"{text}, so it is left out."}
            for column, _, text in bench.query.problems
        ],
        "cells": cells,
    }


def _shares(explanation: Explanation) -> list[Share]:
    count, winners = len(explanation.classes), winning(explanation)
    order = range(count) if count <= MOST_IN_CLASS_ORDER else explanation.likeliest(count)
    return [
        {
            "name": explanation.classes[c],
            "class_index": c,
            "probability": explanation.posterior[explanation.classes[c]],
            "text": "impossible" if explanation.percents[c] == "0%" else explanation.percents[c],
            "winner": c in winners,
        }
        for c in order
    ]


def _tinted(bench: Workbench, explanation: Explanation) -> list[Tinted]:
    query, fitted = bench.setup["query"], bench.fitted
    lines: list[Tinted] = [
        {"column": position, "line": tinted(text, fitted.options.text, explanation, {name})}
        for position, (name, text) in enumerate(zip(bench.names, query["cells"], strict=False))
        if fitted.schema.kinds.get(name) == "text" and text.strip()
    ]
    if query["words"].strip():
        counts = {name for name, kind in fitted.schema.kinds.items() if kind == "count"}
        lines.append({"column": None, "line": tinted(query["words"], TextOptions(), explanation, counts)})
    return lines
