"""Held-out results, for programs and for people."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..evaluate.held_out import HeldOut
from ..evaluate.metrics import Curve, reliability
from ..numerals import counted, fixed, percent
from ..views.text import quoted, shorten

THRESHOLDS = (0.5, 0.8, 0.9, 0.95, 0.99)
MOST_CLASSES, MOST_IN_MATRIX, MOST_CONFUSIONS = 20, 8, 10  # in the text


def as_data(held: HeldOut, thresholds: Sequence[float]) -> dict[str, Any]:
    classes = held.classes.tolist()
    columns = (column.tolist() for column in held.per_class[:4])
    return {
        "rows": len(held),
        "accuracy": held.accuracy,
        "accuracy_interval": held.interval,
        "baseline": held.baseline,
        "macro_f1": held.macro_f1,
        "log_loss": held.log_loss,
        "uncalibrated_log_loss": held.uncalibrated_log_loss,
        "calibrated": held.calibrated,
        "calibration_error": reliability(held.right, held.confidence).error,
        "roc_auc": _area(held),
        "impossible": held.impossible,
        "no_evidence": int((~held.informed).sum()),
        "classes": classes,
        "per_class": [
            dict(zip(("class", "precision", "recall", "f1", "rows"), row, strict=True))
            for row in zip(classes, *columns, strict=True)
        ],
        "confusion": held.confusion.tolist(),
        "thresholds": _at_thresholds(held, thresholds),
    }


def as_text(held: HeldOut, method: str, thresholds: Sequence[float]) -> str:
    raw = f"calibrated; {fixed(held.uncalibrated_log_loss)} before" if held.calibrated else "not calibrated"
    lines = [
        f"{counted(len(held), 'row')} scored by {method}",
        "",
        f"Accuracy  {held.accuracy_text}",
        f"Baseline  {percent(held.baseline, 1)} (always {quoted(str(held.classes[held.majority]))})",
        f"Macro F1  {fixed(held.macro_f1)}",
        f"Log loss  {fixed(held.log_loss)} ({raw})",
    ]
    if (area := _area(held)) is not None:
        lines.append(f"ROC area  {fixed(area)}")
    names = [shorten(str(name)) for name in held.classes.tolist()]
    tables = _classes(held, names), _confusions(held, names), _thresholds(held, thresholds)
    return "\n\n".join(["\n".join(lines), *(_laid_out(table) for table in tables if len(table) > 1)])


def _area(held: HeldOut) -> float | None:
    return Curve(held.y == 1, held.probability(1)).area if len(held.classes) == 2 else None


def _at_thresholds(held: HeldOut, thresholds: Sequence[float]) -> list[dict[str, Any]]:
    decisions = zip(thresholds, map(Curve(held.right, held.confidence).at, thresholds), strict=True)
    return [{"threshold": p, "accepted": at.accepted, "accuracy": at.precision} for p, at in decisions]


def _classes(held: HeldOut, names: list[str]) -> list[list[str]]:
    precision, recall, f1, support, answered = held.per_class
    shown, title = np.flatnonzero(support + answered), "Class"
    if len(shown) > MOST_CLASSES:
        title = f"Weakest {MOST_CLASSES} of {len(shown):,} classes"
        shown = shown[np.argsort(f1[shown], kind="stable")[:MOST_CLASSES]]
    table = [[title, "Precision", "Recall", "F1", "Rows"]]
    for c in shown:
        shares = _share(precision[c], answered[c]), _share(recall[c], support[c])
        table.append([names[c], *shares, fixed(f1[c]), f"{support[c]:,}"])
    return table


def _share(value: float, rows: int) -> str:
    return percent(value, 1) if rows else "-"


def _confusions(held: HeldOut, names: list[str]) -> list[list[str]]:
    if len(names) <= MOST_IN_MATRIX:
        rows = zip(names, held.confusion.tolist(), strict=True)
        head = ["True \\ predicted", *(shorten(name, 14) for name in names)]
        return [head, *([name, *map("{:,}".format, counts)] for name, counts in rows)]
    mistakes = held.confusion * ~np.eye(len(names), dtype=bool)
    cells = (divmod(at, len(names)) for at in np.argsort(-mistakes.ravel(), kind="stable")[:MOST_CONFUSIONS])
    return [["Commonest mistakes", "Rows"]] + [
        [f"{names[true]}, taken for {names[guess]}", f"{mistakes[true, guess]:,}"]
        for true, guess in cells
        if mistakes[true, guess]
    ]


def _thresholds(held: HeldOut, thresholds: Sequence[float]) -> list[list[str]]:
    table = [["Confidence", "Accepted", "Of all", "Accuracy"]]
    for threshold, rows, accuracy in map(dict.values, _at_thresholds(held, thresholds)):
        shares = percent(rows / len(held), 1), _share(accuracy, rows)
        table.append([f"{threshold:g} or more", f"{rows:,}", *shares])
    return table


def _laid_out(table: list[list[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]))
    return "\n".join(lines)


def _width(text: str) -> int:
    """How many columns of a terminal the text fills."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)
