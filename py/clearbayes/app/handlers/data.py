"""The training data: what it holds, what is wrong with it, and the query that it allows."""

from collections import Counter
from functools import partial

import numpy as np

from ...classifier.table_model import TableModel
from ...classifier.word_group import WordGroup
from ...data.cells import categories
from ...data.characters import fold
from ...data.labels import label_problem
from ...data.limits import MAX_CLASSES
from ...data.tokens import TextOptions, tokens
from ...errors import InputError
from ...numerals import counted, number
from ...views.blocks import listed, notice
from ...views.shapes import Notice
from ...views.text import quoted
from ..controls import KINDS, controls, distributions, is_smoothed
from ..dispatch import handler
from ..replies import ClassInfo, Description, Field, Problem
from ..workbench import Workbench

MOST_PROBLEMS, MOST_CHOICES, SAMPLE = 300, 50, 5000


@handler
def describe(bench: Workbench) -> Description:
    setup, labels = bench.setup, bench.labels
    sizes = np.bincount(labels.codes + 1, minlength=len(labels.classes) + 1)[1:].tolist()
    classes: list[ClassInfo] = [
        {"name": name, "class_index": c, "rows": sizes[c], "spellings": labels.spellings[c]}
        for c, name in enumerate(labels.classes if len(sizes) <= MAX_CLASSES else [])
    ]
    fitted, notices = None, []
    try:
        fitted = bench.fitted
        notices = _advice(bench, fitted)
    except InputError as error:
        notices = [notice("warning" if labels.classes else "info", str(error))]
    counts = [
        name for name, column in zip(bench.names, setup["columns"], strict=True) if column["kind"] == "count"
    ]
    return {
        "summary": _summary(bench, fitted),
        "classes": classes,
        "problems": _problems(bench, fitted),
        "notices": notices,
        "fields": _fields(bench, fitted),
        "takes_words": _are_words(counts)
        and not any(column["kind"] == "text" for column in setup["columns"]),
        "uses_alpha": is_smoothed(setup) and setup["settings"]["m"] is None,
        "controls": controls(setup),
        "kinds": KINDS,
        "distributions": distributions(),
    }


@handler
def search(bench: Workbench, text: str) -> list[int]:
    """The positions of the rows that hold the text in some cell, whatever its case."""
    rows, wanted = bench.rows, fold(text.strip())
    folded = bench.remember("searchable", (rows,), None, lambda: [fold("\t".join(row)) for row in rows])
    return [position for position, row in enumerate(folded) if wanted in row]


def _are_words(names: list[str]) -> bool:
    return bool(names) and all(
        tokens(name, TextOptions()) == [fold(name)] and not any(map(str.isdigit, name)) for name in names
    )


def _summary(bench: Workbench, fitted: TableModel | None) -> str:
    unlabelled = len(bench.rows) - len(bench.labelled)
    rows = counted(len(bench.rows), "row") + (f" ({unlabelled:,} without a label)" if unlabelled else "")
    facts = [rows, counted(len(bench.labels.classes), "class", "classes")]
    words = (
        sum(group.lexicon.size for group in fitted.groups if isinstance(group, WordGroup)) if fitted else 0
    )
    if words:
        plain = bench.setup["settings"]["features"] == "words"
        facts.append(counted(words, "word" if plain else "feature"))
    return ", ".join(facts)


def _advice(bench: Workbench, fitted: TableModel) -> list[Notice]:
    notices = []
    if len(fitted.classes) == 1:
        notices.append(
            notice("info", "There is only one class. Add a row with another label to compare with.")
        )
    label, sparse = bench.setup["label"], 2 * len(fitted.classes) > len(bench.labelled)
    if sparse and (problem := label_problem(bench.names[label], bench.columns[label])):
        notices.append(notice("warning", problem))
    if not fitted.groups:
        notices.append(notice("info", "No column is in use. Add one, or change a column’s kind from Ignore."))
    merged = (sorted({cell.strip() for cell in cells}) for cells in bench.labels.spellings)
    if varied := [cells for cells in merged if len(cells) > 1]:
        others = f" So do the spellings of {counted(len(varied) - 1, 'other class', 'other classes')}."
        ways = listed(list(map(quoted, varied[0][:4])))
        notices.append(notice("info", *ways, " count as one class." + others * (len(varied) > 1)))
    return notices


def _problems(bench: Workbench, fitted: TableModel | None) -> list[Problem]:
    problems: list[Problem] = [
        {"column": position, "text": f"Another column has this name, so this one is called {quoted(name)}."}
        for position, (name, column) in enumerate(zip(bench.names, bench.setup["columns"], strict=True))
        if column["name"].strip() not in ("", name)
    ]
    if fitted:
        positions = {name: position for position, name in enumerate(bench.names)}
        problems += [
            {"column": positions[column], "row": row, "text": f"{text}, so it is left out."}
            for column, row, text in bench.encoded.problems[:MOST_PROBLEMS]
        ]
    unlabelled = np.flatnonzero(bench.labels.codes < 0)[:MOST_PROBLEMS].tolist()
    return problems + [
        {"column": bench.setup["label"], "row": row, "text": "No label yet, so this row is not learned from."}
        for row in unlabelled
        if any(bench.rows[row])
    ]


def _fields(bench: Workbench, fitted: TableModel | None) -> list[Field]:
    fields: list[Field] = []
    ranges = bench.remember("ranges", (bench.encoded,), None, lambda: _ranges(bench)) if fitted else {}
    for position, (name, column) in enumerate(zip(bench.names, bench.setup["columns"], strict=True)):
        if position == bench.setup["label"] or column["kind"] == "ignore":
            continue
        field: Field = {"column": position, "input": "number", "choices": [], "hint": ranges.get(name, "")}
        if column["kind"] == "text":
            field["input"] = "text"
        elif column["kind"] == "category":
            cells = bench.columns[position]
            field["input"] = "choice"
            field["choices"] = bench.remember(f"choices {position}", (cells,), None, partial(_choices, cells))
        fields.append(field)
    return fields


def _choices(cells: list[str]) -> list[str]:
    seen = Counter(filter(None, categories(cells[:SAMPLE])))
    return sorted(dict(seen.most_common(MOST_CHOICES)))


def _ranges(bench: Workbench) -> dict[str, str]:
    ranges: dict[str, str] = {}
    data = bench.encoded
    for encoder, rows in data.by_encoder():
        if encoder.kind == "number":
            ends = zip(encoder.names, np.fmin.reduce(rows), np.fmax.reduce(rows), strict=True)
            ranges |= {name: f"{number(low)} to {number(high)}" for name, low, high in ends if low <= high}
    return ranges
