"""The training rows that a count came from."""

import numpy as np

from ..classifier.parts.bags import BagPart
from ..classifier.parts.numbers import BinnedPart
from ..classifier.terms import Role
from ..numerals import counted, number
from ..sparse import Floats
from ..views.blocks import cell, clipped, grid, muted, named, prose, quoted
from ..views.shapes import Block, Cell, Styled
from .workbench import Workbench

MOST_ROWS, MOST_COLUMNS = 100, 6


def source_rows(bench: Workbench, role: Role, column: str, value: str | None, c: int) -> list[Block]:
    """The rows of class c (for "complement", of the others) that have `value` in `column`, or all of them."""
    y = bench.training[1]
    chosen = y != c if role == "complement" else y == c
    times = np.ones(len(y)) if value is None else _occurrences(bench, column, value)
    rows = np.flatnonzero(chosen & (times == 0 if role == "absent" else times > 0))
    has = "" if value is None else f" {'without' if role == 'absent' else 'with'} {quoted(value)}"
    outside = " outside " if role == "complement" else " of "
    blocks: list[Block] = [prose(counted(len(rows), "row"), outside, named(bench.classes[c], c), has, ".")]
    if not len(rows):
        return blocks

    names = [column] if column and bench.fitted.kinds[column] == "text" else bench.fitted.used
    names = list(dict.fromkeys([column] * bool(column) + names))[:MOST_COLUMNS]
    repeats = role in ("word", "complement") and value is not None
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
    if repeats and bench.options.tally != "counts":
        once = "Each row counts once, however often it holds the word."
        weighted = {"scaled": "Each is scaled by its row's length.", "tfidf": "Each is weighted by tf-idf."}
        blocks.append(prose(muted(weighted.get(bench.options.tally, once))))
    return blocks


def _occurrences(bench: Workbench, column: str, value: str) -> Floats:
    """How often each labelled row holds a word, category or bin."""
    at = bench.fitted.locate(column)
    part, rows = bench.fitted.parts[at], bench.training[0].arrays[at]
    if isinstance(part, BinnedPart):
        return np.asarray(part.likelihood.bin(rows) == part.bin_names().index(value), dtype=float)
    code = part.vocabulary.index.get(value, -2)
    if isinstance(part, BagPart):
        times: Floats = rows.counts.row_sums(np.where(rows.counts.indices == code, rows.counts.data, 0))
        return np.where(rows.present, times, np.nan)
    return np.asarray(rows == code, dtype=float)
