"""The training rows that a count came from."""

import numpy as np

from ..classifier.groups import NumberGroup
from ..classifier.word_group import WordGroup
from ..models.event_model import WordModel
from ..numerals import counted, number
from ..sparse import Floats
from ..views.blocks import cell, grid, muted, named, prose
from ..views.shapes import Block, Cell, Styled
from ..views.text import clipped, quoted
from .workbench import Workbench

MOST_ROWS, MOST_COLUMNS = 100, 6


def source_rows(
    bench: Workbench, column: str, value: str | None, c: int, lacking: bool, others: bool
) -> list[Block]:
    """The rows of class c (or of the `others`) that have `value` in `column` (or are `lacking` it).

    With no value, it is all the rows of those classes.
    """
    y = bench.training[1]
    chosen = y != c if others else y == c
    times = np.ones(len(y)) if value is None else _occurrences(bench, column, value)
    rows = np.flatnonzero(chosen & (times == 0 if lacking else times > 0))
    has = "" if value is None else f" {'without' if lacking else 'with'} {quoted(value)}"
    outside = " outside " if others else " of "
    blocks: list[Block] = [prose(counted(len(rows), "row"), outside, named(bench.classes[c], c), has, ".")]
    if not len(rows):
        return blocks

    names = [column] if column and bench.fitted.schema.kinds[column] == "text" else bench.fitted.schema.used
    names = list(dict.fromkeys([column] * bool(column) + names))[:MOST_COLUMNS]
    repeats = value is not None and not lacking and bench.fitted.schema.kinds[column] in WordModel.kinds
    cells, table = bench.cells, list[list[Cell | str]]()
    for row in rows[:MOST_ROWS].tolist():
        position = int(bench.labelled[row])
        link: Styled = {"text": f"{position + 1:,}", "hint": f"Try row {position + 1}"}
        link["action"] = {"do": "change", "row": position}
        shown = [clipped(cells[name][position], 200) for name in names]
        table.append([cell(link), *shown, *[number(times[row])] * repeats])
    head = ["row", *map(clipped, names), *["times"] * repeats]
    blocks.append(grid("Training rows", head, table, words=1 + len(names)))
    if len(rows) > MOST_ROWS:
        blocks.append(prose(muted(f"These are the first {MOST_ROWS}.")))
    if repeats and (note := bench.options.word_weighting.note):
        blocks.append(prose(muted(note)))
    return blocks


def _occurrences(bench: Workbench, column: str, value: str) -> Floats:
    """How often each labelled row holds a word, category or bin."""
    at = bench.fitted.locate(column)
    group, rows = bench.fitted.groups[at], bench.training[0].arrays[at]
    if isinstance(group, NumberGroup):
        names = group.number_model.value_names(rows[:, group.columns.index(column)])
        return np.fromiter(map(value.__eq__, names), float, len(names))
    code = group.encoder.vocabulary.index.get(value, -2)
    if isinstance(group, WordGroup):
        times: Floats = rows.counts.row_sums(np.where(rows.counts.indices == code, rows.counts.data, 0))
        return np.where(rows.present, times, np.nan)
    return np.asarray(rows[:, 0] == code, dtype=float)
