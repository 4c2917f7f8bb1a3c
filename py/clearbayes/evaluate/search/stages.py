"""The whole search, stage by stage."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...classifier.inputs import take_rows
from ...classifier.options import Options
from ...columns.schema import Columns
from ...data.cells import texts
from ...jobs import Job, stage
from ...sparse import Ints
from ..calibration import LEAST_ROWS
from ..splits import hold_out
from .columns import refining_numbers, searching_columns, searching_numbers
from .state import Search
from .trials import Trials
from .words import searching_words

MOST_ROWS, MOST_CHARACTERS, MOST_CELLS = 30_000, 10_000_000, 3_000_000  # a larger table is sampled
LONGEST_TEXT = 100_000  # The search reads only the start of a text. The chosen model reads all of it.
CLEAR_GAIN = 2.0  # standard errors by which the choice must beat the options that were given
MARGIN = 7.0  # and by this much more summed log loss: one mistake at 99.9%, which few rows may not show


def can_search(y: Ints) -> bool:
    return len(y) >= LEAST_ROWS and bool(y.min() < y.max())


def choosing(
    cells: Columns, classes: NDArray[Any], y: Ints, options: Options, seed: int, held: Collection[str]
) -> Job[Options]:
    """The options with the lowest calibrated log loss, or those given unless others are clearly better.

    `options.columns` must give the kind of every column that is in use.
    """
    if not can_search(y):
        return options
    used = {name: cells[name] for name, kind in options.columns.items() if kind != "ignore"}
    characters = sum(sum(map(len, texts(used[name]))) for name in used if options.columns[name] == "text")
    growth = max(len(y) / MOST_ROWS, characters / MOST_CHARACTERS, len(y) * len(used) / MOST_CELLS)
    growth = max(1, min(growth, len(y) / 500))
    rows = np.flatnonzero(hold_out(y, 1 / growth, seed) == 0) if growth > 1 else np.arange(len(y))
    yield {"fraction": 0.0, "text": "Trying the present settings"}
    cells = take_rows(used, rows)
    for name in (name for name in used if options.columns[name] == "text"):
        cells[name] = [cell[:LONGEST_TEXT] if isinstance(cell, str) else cell for cell in cells[name]]
    # Other folds than calibration's, so that a choice which suits these by luck does not look surer there.
    search = Search(Trials(cells, classes, y[rows], options, seed + 1), options, held)

    words, table = bool(search.columns("text", "count")), len(search.columns("category", "number"))
    split = 0.9 if not table else 0.5 * words
    if words:
        yield from stage(searching_words(search, characters, growth), 0, split)
    if table:
        search.fraction = 0
        yield from stage(_smoothing(search), split, split)
        yield from stage(searching_numbers(search), split, split + 0.15)
        split += 0.15
    search.fraction = 0
    yield from stage(searching_columns(search), split, 0.97)
    if table:
        yield from stage(refining_numbers(search), 0.97, 0.97)
        yield from stage(_smoothing(search), 0.97, 0.97)
    if words and "alpha" not in search.held:
        best = search.best.options
        between = [replace(best, alpha=float(f"{best.alpha * factor:.1g}")) for factor in (0.6, 1.8)]
        for trial in (yield from stage(search.trying(between), 0.97, 0.97)):
            search.offer(trial)
    # The table's stages have each cleared a bar already, but the words' is the best of some dozens of tries.
    errors = CLEAR_GAIN if words else CLEAR_GAIN / 2
    return search.best.options if search.best.scores.beats(search.start.scores, errors, MARGIN) else options


def _smoothing(search: Search) -> Job[None]:
    best = search.best.options
    if any(
        best.model_for(name, kind).uses("alpha") for name, kind in best.columns.items() if kind != "ignore"
    ):
        search.offer((yield from search.descending(best, best.alpha)), 1)
