"""Many rows' predictions: a page of them, and what a threshold on their confidence would accept."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...columns.schema import Columns
from ...evaluate.labelling import Labelled
from ...evaluate.metrics import Curve
from ...numerals import counted, percent
from ...sparse import Floats, Ints
from ...views.blocks import cell, grid, muted, named, strong
from ...views.shapes import Cell, Grid, Line
from ...views.text import clipped
from .confusion import row_link
from .score_plots import as_typed
from .scorecard import share, span_of


def predictions(
    labelled: Labelled,
    rows: Ints,
    places: Ints,
    cells: Columns,
    flags: Sequence[str],
    reviews: Mapping[int, str],
    threshold: float,
) -> Grid:
    """`cells` has the columns to show, and `places` each row's position in the user's table."""
    accepted, body = labelled.accepted(threshold), list[list[Cell | str]]()
    for row in rows.tolist():
        c = int(labelled.predicted[row])
        answer, sure = cell(muted("none")), cell()
        if c >= 0:
            answer = cell(named(clipped(str(labelled.classes[c])), c))
            text = percent(labelled.confidence[row], 1, exact=bool(labelled.certain[row]))
            sure = {"line": [text], "bar": float(labelled.confidence[row]), "class_index": c}
        status = cell(muted("accepted") if accepted[row] else strong("to\N{NO-BREAK SPACE}review"))
        if row in reviews:
            answer, sure, status = cell(strong(clipped(reviews[row]))), cell(), cell("your label")
        why: Line = [" · ".join(labelled.reasons(row))]
        if flags[row]:
            why += [" " * bool(why[0]), strong(f"⚑ {clipped(flags[row], 120)}")]
        link = cell(row_link(int(places[row]), "label.working", {"row": row}))
        shown = (clipped(column[row], 160 if len(cells) == 1 else 60) for column in cells.values())
        body.append([link, answer, sure, *shown, cell(*why), status])
    head = ["row", "prediction", "confidence", *map(clipped, cells), "top reasons", "status"]
    table = grid("Predictions", head, body, words=len(head))
    table["align"][2] = "end"
    return table


def acceptance(accepted: int, rows: int, threshold: float) -> Line:
    line: Line = [f"With a confidence of at least {as_typed(threshold)}, "]
    line += [
        strong(f"{accepted:,} of {counted(rows, 'row')}"),
        " is" if accepted == 1 else " are",
        " accepted",
    ]
    return [*line, f", leaving {rows - accepted:,} to review." if accepted < rows else "."]


def measured_accuracy(curve: Curve, threshold: float) -> Line:
    """From labelled rows that were held out, as a curve of being right against confidence."""
    at = curve.at(max(threshold, np.finfo(float).tiny))  # a row with no answer has a confidence of 0
    if at.precision is None:
        return [
            "No held-out training row was that confident, so there is no telling how accurate such rows are."
        ]
    return [
        "Of the held-out training rows that were as confident, ",
        strong(share(at.precision)),
        f" were right ({at.true_positives:,} of {at.accepted:,}; ",
        f"95% interval {span_of(at.true_positives, at.accepted)}).",
    ]


def claimed_accuracy(confidences: Floats) -> Line:
    if not len(confidences):
        return []
    return [
        "By its own confidences, the model expects ",
        strong(percent(float(confidences.mean()), 1, exact=False)),
        " of those to be right. Checking that takes its training data.",
    ]
