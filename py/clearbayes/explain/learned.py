"""The model itself: its prior, and what it has learned about each column."""

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.groups import NumberGroup
from ..classifier.table_model import AnyGroup, TableModel
from ..classifier.word_group import WordGroup
from ..models.event_model import ProbabilityTable
from ..numerals import counted, number, probability
from ..views.blocks import cell, fold, grid, muted, named, prose, section
from ..views.shapes import Block, Cell
from ..views.text import clipped, quoted
from .number_plots import curve_blocks
from .word_tables import MOST_ROWS, bag_blocks, probability_blocks

MOST_PRIORS_OPEN = 6


def prior_blocks(fitted: TableModel) -> list[Block]:
    shares = np.exp(fitted.log_prior)
    rows: list[list[Cell | str]] = [
        [
            cell(named(clipped(str(label)), c)),
            number(fitted.class_count[c]),
            {"line": [probability(shares[c])], "bar": shares[c] / shares.max(), "class_index": c},
        ]
        for c, label in enumerate(fitted.classes.tolist())
    ]
    table = grid("Priors", ["class", "rows", "prior"], rows)
    return [section("Priors", table) if len(rows) <= MOST_PRIORS_OPEN else fold("Priors", table)]


def column_blocks(fitted: TableModel, column: str, query: Encoded, classes: dict[int, str]) -> list[Block]:
    """One column's tables or curves, for the given classes. Any count column stands for them all."""
    at = fitted.locate(column)
    group, row = fitted.groups[at], query.arrays[at]
    if isinstance(group, WordGroup):
        return bag_blocks(group, group.words_of(query.cells, row)[0], classes)
    j = group.columns.index(column)
    summary = group.model.summary(j)
    if summary is None:
        return [prose("This column is the same for all classes, so it carries no evidence.")]
    if isinstance(summary, ProbabilityTable):
        blocks = _table_blocks(group, column, summary, classes)
    else:
        assert isinstance(group, NumberGroup)
        blocks = curve_blocks(group, column, summary, float(row[0, j]), classes)
    return blocks + [prose(muted(remark)) for remark in group.model.remarks(j, quoted(column), classes)]


def _table_blocks(
    group: AnyGroup, column: str, table: ProbabilityTable, classes: dict[int, str]
) -> list[Block]:
    """Rows that have an order of their own keep it. Categories are listed commonest first."""
    rows = table.probability.count.sum(axis=0)
    order = (
        np.arange(len(rows)) if table.names else np.argsort(-rows, kind="stable")[: np.count_nonzero(rows)]
    )
    if not len(order):
        return [prose("This column has no values yet.")]
    shown, names = order[:MOST_ROWS], table.names or group.encoder.vocabulary.terms
    values, p = [names[i] for i in shown.tolist()], table.probability.take(shown)
    blocks = probability_blocks(
        clipped(column), group.model.factor_kind, [column] * len(values), values, p, classes
    )
    if len(order) > MOST_ROWS:
        which = "first" if table.names else "commonest"
        blocks.append(prose(muted(f"These are the {which} {MOST_ROWS} of {counted(len(order), 'value')}.")))
    return blocks
