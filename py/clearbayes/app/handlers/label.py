"""The Label tab."""

from typing import Literal, TypedDict

import numpy as np

from ...classifier.explanation import Explanation
from ...classifier.inputs import take_rows
from ...classifier.storage import dumps
from ...data.write import writing_csv
from ...errors import InputError
from ...evaluate.calibration import ENOUGH_ROWS, LEAST_ROWS, can_calibrate
from ...evaluate.export import labelled_columns
from ...evaluate.metrics import Curve
from ...explain.analysis.labels import acceptance, claimed_accuracy, measured_accuracy, predictions
from ...explain.analysis.other_model import other_working
from ...jobs import Job, stage
from ...models.posterior import posterior
from ...numerals import counted, number, percent
from ...views.blocks import notice, prose
from ...views.shapes import Block, Line
from ...views.text import clipped, quoted
from ..analysis.attached import Attached, Sheets, attached_model, sheets_of
from ..analysis.measuring import USUAL, calibrated_model, dataset_of, fresh_dataset, measuring
from ..analysis.tuned import calibrates, is_tuned
from ..analysis.unlabelled import LabelledBatch, Sources, batching, blank_rows, model_for, reading_second
from ..dispatch import handler
from ..outbox import outgoing
from ..workbench import Workbench

PAGE_ROWS, MOST_COLUMNS = 20, 3
QUEUE_ROWS, MOST_FIELDS, MOST_CHARACTERS = 40, 40, 4000
MOST_KEYS, LIKELIEST = 9, 5  # up to 9 classes each keep a key; of more, the likeliest few get one

Showing = Literal["all", "least_sure", "to_review", "flagged"]


class Predictions(TypedDict):
    notices: list[Block]
    accepted: Line
    table: list[Block]
    extent: str  # "Rows 1 to 20 of 3,080"
    pages: int
    unreviewed: int


class Labelling(TypedDict):
    model: str  # a sentence about it; blank if there cannot be one
    empty: list[Block]  # why there are no predictions
    predictions: Predictions | None
    sheets: Sheets | None  # even without predictions, as another sheet may give some


class Choice(TypedDict):
    key: str
    label: str
    class_index: int
    text: str  # its probability


class Card(TypedDict):
    """A row in the review queue."""

    place: int
    fields: list[tuple[str, str]]
    cells: list[str]  # as a row of the training table, without a label; empty under a saved model
    prediction: str | None
    why: str
    choices: list[Choice]


class Queue(TypedDict):
    cards: list[Card]
    last: bool
    checksum: int | None  # of the second file
    classes: list[str]


@handler
def view(bench: Workbench, sources: Sources, threshold: float, showing: Showing, page: int) -> Job[Labelling]:
    result: Labelling = {"model": "", "empty": [], "predictions": None, "sheets": None}
    file, saved = sources["file"], bool(sources["model"])
    try:
        result["model"] = _about_model(bench, sources)
        if file:
            reading = reading_second(bench, file, model_for(bench, sources), saved)
            result["sheets"] = sheets_of((yield from stage(reading, 0, 0.3))[0])
        elif not len(blank_rows(bench)):
            result["empty"] = [prose(_NOTHING_SAVED if saved else _NOTHING), *_kept_reviews(bench)]
            return result
        batch = yield from stage(batching(bench, sources), 0.3, 1)
    except InputError as error:
        if saved and result["model"] and not file:  # the table on show has nothing to do with this model
            result["empty"] = [prose(_NOTHING_SAVED), *_kept_reviews(bench)]
        else:
            result["empty"] = [notice("warning" if file and result["model"] else "info", str(error))]
        return result
    result["predictions"] = _page(
        batch, batch.reviews(bench.setup.get("reviews", [])), threshold, showing, page
    )
    return result


@handler
def accuracy(bench: Workbench, sources: Sources, threshold: float) -> Job[Line]:
    """How accurate the rows that a threshold accepts are."""
    if sources["model"]:
        labelled = (yield from batching(bench, sources)).labelled
        return claimed_accuracy(labelled.confidence[labelled.accepted(threshold)])
    size, method = len(bench.labelled), USUAL.copy()
    if size > 5 * ENOUGH_ROWS:
        method["kind"], method["percent"] = "hold_out", 100 * ENOUGH_ROWS / size
    held = (yield from measuring(bench, method)).held
    curve = bench.remember("acceptance", (held,), None, lambda: Curve(held.right, held.confidence))
    caution = " They also served to tune the model, so this may be a little high." * is_tuned(bench.setup)
    return [*measured_accuracy(curve, threshold), caution]


@handler
def working(bench: Workbench, sources: Sources, row: int) -> Job[list[Block]]:
    batch = yield from batching(bench, sources)
    if row >= len(batch.places):
        raise InputError("The rows have changed since this one was listed.")
    fitted = batch.fitted
    explanation = Explanation(fitted, fitted.encode(take_rows(batch.data.cells, np.array([row]))))
    text = "; ".join(f"{name} = {cell}" for name, cell in _fields(batch, row))
    return [prose({"text": clipped(text, 600)}), *other_working(explanation)]


@handler
def queue(bench: Workbench, sources: Sources, skip: list[int]) -> Job[Queue]:
    """The least sure rows that are neither reviewed nor, by their places, already in the queue."""
    batch = yield from batching(bench, sources)
    left = batch.unreviewed(batch.reviews(bench.setup.get("reviews", [])))
    left &= ~np.isin(batch.places, skip)
    rows = batch.least_sure[left[batch.least_sure]]
    columns = [] if sources["model"] else bench.names
    cards = [_card(batch, row, columns, bench.setup["label"]) for row in rows[:QUEUE_ROWS].tolist()]
    classes = list(map(str, batch.fitted.classes.tolist()))
    return {"cards": cards, "last": len(rows) <= QUEUE_ROWS, "checksum": batch.checksum, "classes": classes}


@handler
def export(bench: Workbench, sources: Sources, threshold: float) -> Job[str]:
    """Write every row and column with the new columns after them, and return the file's path.

    A label that the user gave stands in for the prediction, so that one column has every row's class.
    """
    batch = yield from stage(batching(bench, sources), 0, 0.5)
    yield {"fraction": 0.5, "text": "Writing the reasons"}
    table = batch.table
    names, added = labelled_columns(table.names, batch.labelled, reasons=True, threshold=threshold)
    given, note = batch.reviews(bench.setup.get("reviews", [])), "reviewed"
    if not sources["file"]:
        spread = np.full((len(added), len(table)), "", object)
        spread[:, batch.places] = np.array(added, object)
        added, labels, note = spread.tolist(), bench.labels, "already labelled"
        given = {row: labels.classes[code] for row, code in enumerate(labels.codes.tolist()) if code >= 0}
    for row, label in given.items():
        for column, cell in zip(added, (label, "", "yes", "", note), strict=True):
            column[row] = cell
    path = outgoing("labelled.csv")
    yield from stage(writing_csv(path, table.names + names, table.columns + added), 0.6, 1)
    return str(path)


@handler
def save_model(bench: Workbench) -> Job[str]:
    """Write the calibrated model as `clearbayes train` does, and return the file's path."""
    options = (yield from stage(calibrated_model(bench), 0, 0.6)).options
    yield {"fraction": 0.6, "text": "Writing the model"}
    path = outgoing("model.json")
    path.write_bytes(dumps(fresh_dataset(bench, options).fit(options)).encode())
    return str(path)


@handler
def check_model(bench: Workbench, file: Attached) -> None:
    """Refuse a model file that is damaged or too new."""
    attached_model(bench, file)


_NOTHING = (
    "Every row of the training data has a label, so there is nothing to label yet. "
    "Choose a file of new rows, or add rows to the table and leave their labels blank."
)
_NOTHING_SAVED = "The model is ready. Choose a file of rows for it to label, or drop one on the page."


def _kept_reviews(bench: Workbench) -> list[Block]:
    kept = len(bench.setup.get("reviews", []))
    text = f"Your reviews ({counted(kept, 'row')}) are kept. Choose the same file again to carry on"
    text += ", and the saved model if you used one."
    return [notice("info", text)] if kept else []


def _about_model(bench: Workbench, sources: Sources) -> str:
    fitted = model_for(bench, sources)
    size = f"{counted(fitted.class_count.sum(), 'row')} in {counted(len(fitted.classes), 'class', 'classes')}"
    temperature = number(fitted.options.temperature, 3)
    if sources["model"]:
        columns = ", ".join(map(quoted, fitted.schema.used[:5])) + ", …" * (len(fitted.schema.used) > 5)
        tempered = "is not calibrated" if temperature == "1" else f"has a temperature of {temperature}"
        return f"Learned from {size}. It reads {columns}, and {tempered}."
    if not calibrates(bench.setup):
        return f"Learned from {size}. Confidences use the temperature set by hand, {temperature}."
    if can_calibrate(dataset_of(bench)):
        return f"Learned from {size}. Confidences are calibrated."
    return f"Learned from {size}. Confidences are not calibrated: that takes {LEAST_ROWS} labelled rows."


def _page(
    batch: LabelledBatch, reviews: dict[int, str], threshold: float, showing: Showing, page: int
) -> Predictions:
    labelled, left = batch.labelled, batch.unreviewed(reviews)
    accepted = labelled.accepted(threshold)
    rows = np.arange(len(left)) if showing == "all" else batch.least_sure
    if showing == "to_review":
        rows = rows[(left & ~accepted)[rows]]
    elif showing == "flagged":
        rows = rows[np.fromiter(map(bool, batch.flags), bool, len(left))[rows]]
    pages = max(1, -(-len(rows) // PAGE_ROWS))
    page = min(max(page, 0), pages - 1)
    shown = rows[page * PAGE_ROWS :][:PAGE_ROWS]
    names = sorted(batch.fitted.schema.used, key=lambda name: batch.fitted.schema.kinds[name] != "text")[
        :MOST_COLUMNS
    ]
    cells = {name: batch.data.cells[name] for name in names}
    table = predictions(labelled, shown, batch.places, cells, batch.flags, reviews, threshold)

    notices: list[Block] = [notice("info", note) for note in batch.notes]
    if unknown := int((left & ~labelled.informed).sum()):
        has = f"{counted(unknown, 'row')} {'has' if unknown == 1 else 'have'}"
        notices.append(
            notice("warning", f"⚑ {has} no known evidence: nothing there was in the training data.")
        )
    if impossible := int((left & (labelled.predicted < 0)).sum()):
        text = f"⚑ In {counted(impossible, 'row')} every class is impossible, as alpha is 0."
        notices.append(notice("warning", text))
    line = acceptance(int((accepted & left).sum()), int(left.sum()), threshold) if left.any() else []
    first = page * PAGE_ROWS + 1
    return {
        "notices": notices,
        "accepted": line + [f" You have reviewed {counted(len(reviews), 'row')}."] * bool(reviews),
        "table": [table if len(shown) else prose("There are no such rows.")],
        "extent": f"{first:,} to {first + len(shown) - 1:,} of {len(rows):,}" if len(shown) else "",
        "pages": pages,
        "unreviewed": int(left.sum()),
    }


def _fields(batch: LabelledBatch, row: int) -> list[tuple[str, str]]:
    """The columns that the model reads, then those that it ignores but a reviewer may not."""
    cells, fitted = batch.data.cells, batch.fitted
    names = [name for name in dict.fromkeys(fitted.schema.used + fitted.schema.names) if name in cells]
    return [(name, clipped(cells[name][row], MOST_CHARACTERS)) for name in names[:MOST_FIELDS]]


def _card(batch: LabelledBatch, row: int, columns: list[str], label: int) -> Card:
    labelled, cells, best = batch.labelled, batch.data.cells, int(batch.labelled.predicted[row])
    names = list(map(str, labelled.classes.tolist()))
    shares = np.zeros(len(names))
    if best >= 0:
        shares = posterior(batch.fitted.scores(batch.data.take(np.array([row]))))[0]
    # Classes that are digits are their own keys: pressing 1 must not give the label 0.
    digits = set(names) <= set("0123456789")
    offered = list(range(len(names)))
    if len(names) > MOST_KEYS and not digits:
        offered = np.argsort(-shares, kind="stable")[:LIKELIEST].tolist()

    def choice(place: int, c: int) -> Choice:
        text = percent(shares[c], 1, exact=bool(labelled.certain[row])) if best >= 0 else ""
        return {
            "key": names[c] if digits else str(place + 1),
            "label": names[c],
            "class_index": c,
            "text": text,
        }

    reasons = " · ".join(labelled.reasons(row))
    return {
        "place": int(batch.places[row]),
        "fields": _fields(batch, row),
        "cells": [
            cells[name][row] if at != label and name in cells else "" for at, name in enumerate(columns)
        ],
        "prediction": names[best] if best >= 0 else None,
        "why": " ".join(
            [f"Top reasons: {reasons}"] * bool(reasons) + [f"⚑ {batch.flags[row]}"] * bool(batch.flags[row])
        ),
        "choices": [choice(place, c) for place, c in enumerate(offered)],
    }
