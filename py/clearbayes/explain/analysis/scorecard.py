"""How well a model does, in sentences and small tables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...evaluate.calibration import LEAST_ROWS
from ...evaluate.held_out import HeldOut
from ...evaluate.metrics import wilson_interval
from ...numerals import counted, fixed, percent
from ...views.blocks import cell, fold, grid, listed, muted, named, notice, prose, section, strong
from ...views.shapes import Action, Block, Cell, Grid, Line, Span, Styled
from ...views.text import clipped

MOST_LISTED = 12


class Rival(NamedTuple):
    """One of the models set side by side. It has no action if it is the one in use."""

    name: str
    action: Action | None
    right: int
    rows: int
    macro_f1: float
    log_loss: float


def share(part: float) -> str:
    return percent(part, 1)


def span_of(right: int, rows: int) -> str:
    return " to ".join(map(share, wilson_interval(right, rows)))


def class_name(held: HeldOut, c: int, most: int = 40) -> Styled:
    return named(clipped(str(held.classes[c]), most), c) if c >= 0 else muted("no answer")


def headline(right: int, rows: int, which: str, majority: Span, baseline: float) -> Line:
    return [
        "Accuracy is ",
        strong(share(right / rows)),
        f" on {counted(rows, 'row')} {which} (95% interval {span_of(right, rows)}). Always answering ",
        majority,
        f" would score {share(baseline)}.",
    ]


def measures(held: HeldOut) -> Line:
    line: Line = ["Log loss ", strong(fixed(held.log_loss))]
    if held.calibrated:
        line.append(f" once calibrated ({fixed(held.uncalibrated_log_loss)} before)")
    return [*line, ", where lower is better. Macro F1 ", strong(fixed(held.macro_f1)), "."]


def cautions(held: HeldOut, lone: Sequence[int]) -> list[Block]:
    """What a reader should know before trusting the score. `lone` are classes with no row to learn from."""
    blocks: list[Block] = []
    if len(held) < LEAST_ROWS:
        few = f"With only {counted(len(held), 'row')} scored, this is a rough guide: the interval is wide."
        blocks.append(notice("info", few))
    elif held.interval[0] <= held.baseline:
        level = "is below" if held.interval[1] < held.baseline else "is not clearly above"
        advice = "It may still rank the rows well: see the ROC curve."
        blocks.append(notice("warning", f"The accuracy {level} that of always giving one answer. {advice}"))
    if lone:
        names: Line = [class_name(held, c) for c in lone[:3]]
        names += [counted(len(lone) - 3, "other")] * (len(lone) > 3)
        has = " has" if len(lone) == 1 else " each have"
        blocks.append(
            notice("info", *listed(names), f"{has} one row, so holding it out leaves none to learn from.")
        )
    if held.impossible:
        rows = counted(held.impossible, "row")
        blocks.append(
            notice(
                "warning",
                f"In {rows} every class was impossible, which counts as wrong. Raise alpha above 0.",
            )
        )
    return blocks


def class_scores(held: HeldOut) -> Block:
    table = held.per_class
    key = prose(
        muted(
            "Precision: how often it is right when it gives this answer. "
            "Recall: how many of the class’s rows it finds. F1 balances the two."
        )
    )
    if len(held.classes) <= MOST_LISTED:
        return section("Class by class", _class_grid(held, "Scores by class", range(len(held.classes))), key)
    weakest = np.lexsort((table.f1, table.support == 0))[:MOST_LISTED].tolist()
    return section(
        "The weakest classes",
        _class_grid(held, "The weakest classes", weakest),
        key,
        fold(
            f"All {len(held.classes):,} classes", _class_grid(held, "Scores by class", range(len(table.f1)))
        ),
    )


def side_by_side(what: str, rivals: Sequence[Rival]) -> list[Block]:
    rows: list[list[Cell | str]] = []
    for rival in rivals:
        use = muted("in use")
        if rival.action:
            use = {"text": "use this", "hint": f"Use {rival.name}", "action": rival.action}
        accuracy: Cell = {"line": [share(rival.right / rival.rows)], "bar": rival.right / rival.rows}
        scores = span_of(rival.right, rival.rows), fixed(rival.log_loss), fixed(rival.macro_f1)
        rows.append([rival.name, accuracy, *scores, cell(use)])
    table = grid(f"Each {what}", [what, "accuracy", "95% interval", "log loss", "macro F1", "choice"], rows)
    if current := [i for i, rival in enumerate(rivals) if not rival.action]:
        table["current"] = current[0]
    lowest = min(rivals, key=lambda rival: rival.log_loss)
    lead = prose(
        "On the same rows, with the other settings as they are, ",
        strong(lowest.name),
        " has the lowest log loss.",
    )
    return [lead, table]


def _class_grid(held: HeldOut, title: str, classes: Sequence[int]) -> Grid:
    table = held.per_class
    rows: list[list[Cell | str]] = [
        [
            cell(class_name(held, c, 32)),
            f"{table.support[c]:,}",
            share(table.precision[c]) if table.answered[c] else cell(muted("never given")),
            share(table.recall[c]) if table.support[c] else cell(muted("no rows")),
            {"line": [fixed(table.f1[c])], "bar": float(table.f1[c]), "class_index": c},
        ]
        for c in classes
    ]
    return grid(title, ["class", "rows", "precision", "recall", "F1"], rows)
