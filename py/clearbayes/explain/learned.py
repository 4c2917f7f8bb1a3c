"""The model itself: its prior, and what it has learned about each column."""

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.fitted import Fitted
from ..classifier.parts.bags import BagPart
from ..classifier.parts.category import CategoryPart
from ..classifier.parts.numbers import BinnedPart, GaussianPart, KernelPart, PoissonPart
from ..numerals import counted, number, probability
from ..views.blocks import cell, clipped, fold, grid, muted, named, prose, section
from ..views.shapes import Block, Cell
from .number_plots import bell_curves, kernel_curves, poisson_curves
from .word_tables import MOST_ROWS, bag_blocks, ratio_blocks

MOST_PRIORS_OPEN = 6


def prior_blocks(fitted: Fitted) -> list[Block]:
    shares = np.exp(fitted.log_prior)
    rows: list[list[Cell | str]] = [
        [
            cell(named(clipped(str(label)), c)),
            number(fitted.class_count[c]),
            {"line": [probability(shares[c])], "bar": shares[c] / shares.max(), "tone": c},
        ]
        for c, label in enumerate(fitted.classes.tolist())
    ]
    table = grid("Priors", ["class", "rows", "prior"], rows)
    return [section("Priors", table) if len(rows) <= MOST_PRIORS_OPEN else fold("Priors", table)]


def column_blocks(fitted: Fitted, column: str, query: Encoded, classes: dict[int, str]) -> list[Block]:
    """One column's tables or curves, for the given classes. Any count column stands for them all."""
    at = fitted.locate(column)
    part, row = fitted.parts[at], query.arrays[at]
    if isinstance(part, BagPart):
        return bag_blocks(part, part.named(query.cells, row)[0], classes)
    if isinstance(part, GaussianPart):
        return bell_curves(part, column, float(row[0, part.columns.index(column)]), classes)
    if isinstance(part, KernelPart):
        return kernel_curves(part, float(row[0]), classes)
    if isinstance(part, PoissonPart):
        return poisson_curves(part, float(row[0]), classes)
    if isinstance(part, BinnedPart):
        names = part.bin_names()[:MOST_ROWS]
        ratio = part.likelihood.categories.ratio.take(np.arange(len(names)))
        return ratio_blocks(clipped(column), "bin", [column] * len(names), names, ratio, classes)
    if isinstance(part, CategoryPart):
        return _category_blocks(part, classes)
    raise TypeError(f"No view for a {type(part).__name__}.")


def _category_blocks(part: CategoryPart, classes: dict[int, str]) -> list[Block]:
    ratio, column = part.likelihood.ratio, part.columns[0]
    if not ratio.outcomes:
        return [prose("This column has no values yet.")]
    shown = np.argsort(-ratio.count.sum(axis=0), kind="stable")[: min(MOST_ROWS, ratio.outcomes)]
    values = [part.vocabulary.terms[code] for code in shown.tolist()]
    blocks = ratio_blocks(
        clipped(column), "category", [column] * len(values), values, ratio.take(shown), classes
    )
    if ratio.outcomes > MOST_ROWS:
        blocks.append(prose(muted(f"The commonest {MOST_ROWS} of {counted(ratio.outcomes, 'value')}.")))
    return blocks
