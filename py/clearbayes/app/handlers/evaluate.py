"""The Evaluate tab, and the cross-validated score in the Smoothing tab."""

from collections.abc import Iterator
from typing import TypedDict, cast

import numpy as np

from ...classifier.options import Options
from ...data.labels import giveaways
from ...document import Setup, affects, column_types
from ...errors import InputError
from ...evaluate.calibration import LEAST_ROWS
from ...evaluate.metrics import Curve
from ...evaluate.splits import k_fold
from ...evaluate.sweep import sweeping
from ...explain.analysis.confusion import cell_rows, held_confidence, mistakes
from ...explain.analysis.other_model import other_working
from ...explain.analysis.score_plots import reliability_plot, sweep_plots, threshold_curves
from ...explain.analysis.scorecard import (
    Rival,
    cautions,
    class_name,
    headline,
    measures,
    share,
    side_by_side,
)
from ...jobs import Job, stage
from ...models.registry import models_for, models_of_any_number
from ...views.blocks import button, muted, named, notice, prose
from ...views.shapes import Action, Block, Line
from ...views.text import clipped, quoted
from ..analysis.attached import Sheets, reading_attached, sheets_of
from ..analysis.measuring import Measured, Method, dataset_of, measuring, measuring_with
from ..analysis.sharing import sharing
from ..analysis.tuned import account, calibrates, is_as_tuned, is_tuned
from ..controls import is_smoothed
from ..dispatch import handler
from ..replies import Option
from ..settings import options_for
from ..workbench import Workbench

MOST_COLUMNS = 6


class Evaluation(TypedDict):
    headline: Line  # empty if nothing could be measured, and then `summary` says why
    summary: list[Block]
    mistakes: list[Block]
    confidence: list[Block]
    tuning: list[Block]  # the account of the last tuning, if any
    untunable: str  # why Tune cannot run; blank if it can
    sheets: Sheets | None  # of the test file


class ThresholdCurves(TypedDict):
    classes: list[Option]
    chosen: int
    blocks: list[Block]


@handler
def view(bench: Workbench, method: Method) -> Job[Evaluation]:
    enough = len(bench.labelled) >= LEAST_ROWS and len(bench.labels.classes) > 1
    result: Evaluation = {
        "headline": [],
        "summary": [],
        "mistakes": [],
        "confidence": [],
        "tuning": _account(bench),
        "untunable": ""
        if enough
        else f"Tuning takes at least {LEAST_ROWS} labelled rows, of two classes or more.",
        "sheets": None,
    }
    try:
        if method["file"]:
            table, _ = yield from reading_attached(bench, method["file"], bench.names)
            result["sheets"] = sheets_of(table)
        measured = yield from measuring(bench, method)
    except InputError as error:
        result["summary"] = [notice("warning" if method["file"] else "info", str(error))]
        return result
    held, tested = measured.held, method["kind"] == "file"
    result["headline"], honesty = _headline(bench, measured, tested)
    lone = [] if tested else np.flatnonzero(dataset_of(bench).class_count == 1).tolist()
    result["summary"] = [
        *_giveaways(bench),
        *honesty,
        prose(f"{measured.how} ", *measures(held)),
        *cautions(held, lone),
        *(notice("info", note) for note in measured.notes),
    ]
    result["mistakes"] = mistakes(held)
    result["confidence"] = reliability_plot(held)
    return result


@handler
def rows(bench: Workbench, method: Method, pair: tuple[int, int] | None, start: int) -> Job[list[Block]]:
    """The rows with this true and predicted class, or all the mistakes."""
    measured = yield from measuring(bench, method)
    names = bench.fitted.schema.used[:MOST_COLUMNS]
    return cell_rows(measured.held, pair, start, measured.cells, names, measured.places)


@handler
def working(bench: Workbench, method: Method, scored: int) -> Job[list[Block]]:
    """A scored row's working, under the model that scored it."""
    measured = yield from measuring(bench, method)
    if scored >= len(measured.places):
        raise InputError("The rows have changed since this one was listed.")
    held, place = measured.held, int(measured.places[scored])
    cells = [(name, measured.cells[name][place]) for name in bench.fitted.schema.used[:MOST_COLUMNS]]
    text = quoted(cells[0][1], 600) if len(cells) == 1 else clipped("; ".join(map(" = ".join, cells)), 600)
    line: Line = [
        "Its label is ",
        class_name(held, int(held.y[scored])),
        ". A model that had not seen it gave ",
    ]
    line.append(class_name(held, int(held.predicted[scored])))
    if confidence := held_confidence(held, scored):
        line.append(f", with {confidence} confidence")
    blocks: list[Block] = [prose({"text": text}), prose(*line, ". This is that model’s working.")]
    if method["kind"] != "file":
        blocks.append(button("Find this row in the table", {"do": "change", "row": place}))
    return blocks + other_working(measured.explanation(scored))


@handler
def curves(
    bench: Workbench, method: Method, class_index: int | None, threshold: float
) -> Job[ThresholdCurves]:
    """For one class against the rest; by default the rarest."""
    held = (yield from measuring(bench, method)).held
    support = held.per_class.support
    rarest = int(np.where(support > 0, support, len(held) + 1).argmin())
    c = class_index if class_index is not None and class_index < len(support) else rarest
    curve = bench.remember("curve", (held,), c, lambda: Curve(held.y == c, held.probability(c)))
    return {
        "classes": [{"value": i, "text": clipped(name)} for i, name in enumerate(held.classes.tolist())],
        "chosen": c,
        "blocks": threshold_curves(held, c, curve, threshold),
    }


@handler
def compare(bench: Workbench, method: Method) -> Job[list[Block]]:
    """The event models side by side: those for words, and those for numbers."""
    groups = {"event model": list(_word_models(bench)), "model of numbers": list(_number_models(bench))}
    total = sum(map(len, groups.values()))
    if not total:
        return [notice("info", "Category columns have one event model, so there is nothing to compare.")]

    def comparing() -> Job[list[Block]]:
        blocks, done = list[Block](), 0
        for what, variants in groups.items():
            rivals = []
            for name, options, action in variants:
                used = options == bench.options
                kept = used and calibrates(bench.setup)
                job = measuring(bench, method) if kept else measuring_with(bench, method, options, True)
                held = (yield from stage(job, done / total, (done + 1) / total, f"Measuring: {name}")).held
                scores = int(held.right.sum()), len(held), held.macro_f1, held.log_loss
                rivals.append(Rival(name, None if used else action, *scores))
                done += 1
            blocks += side_by_side(what, rivals) if rivals else []
        note = "Each is calibrated, given enough rows. Tune also gives each an alpha of its own."
        return [*blocks, prose(muted(note))]

    inputs = bench.options, bench.setup["columns"], method
    return (yield from sharing(bench, "compared", (bench.training,), inputs, comparing))


@handler
def sweep(bench: Workbench) -> Job[list[Block]]:
    """The cross-validated score against alpha; nothing where alpha does nothing."""
    if not is_smoothed(bench.setup):
        return []
    try:
        dataset, options = dataset_of(bench), bench.options
    except InputError:
        return []  # the plot above this one says why
    try:
        others = options.changed(alpha=1, m=None, temperature=1)
        swept = yield from sharing(
            bench, "sweep", (bench.training,), others, lambda: sweeping(dataset, others, k_fold(dataset.y))
        )
    except InputError as error:
        return [notice("info", str(error))]
    return sweep_plots(swept, options.alpha if options.m is None else None)


def _headline(bench: Workbench, measured: Measured, tested: bool) -> tuple[Line, list[Block]]:
    """After tuning, the table's own rows flatter the model, so the lead is the score that they do not."""
    held, setup = measured.held, bench.setup
    right, majority = int(held.right.sum()), class_name(held, held.majority)
    if tested or not is_tuned(setup):
        return headline(right, len(held), "that the model had not seen", majority, held.baseline), []
    record = setup["tuning"]
    honest, size = record["tuned"]["right"], record["rows"]
    if is_as_tuned(bench):
        majority = named(clipped(record["majority"]), held.majority)
        caution = (
            "The figures below use rows that helped to choose the settings, so they may be optimistic. "
            f"Their accuracy is {share(held.accuracy)}."
        )
        line = headline(honest, size, "that took no part in tuning", majority, record["baseline"])
        return line, [notice("info", caution)]
    caution = (
        "This score is optimistic: the settings were tuned on these rows. On rows that took no part in "
        f"tuning it was {share(honest / size)}, before your latest changes. "
        "Tune again, or use a test file."
    )
    line = headline(right, len(held), "that also served to tune the model", majority, held.baseline)
    return line, [notice("warning", caution)]


def _account(bench: Workbench) -> list[Block]:
    record = bench.setup.get("tuning")
    if not record:
        return []
    changed = notice("info", "The rows or settings have changed since this tuning.")
    return account(record) if is_as_tuned(bench) else [changed, *account(record)]


def _giveaways(bench: Workbench) -> list[Block]:
    columns, names, setup = bench.columns, bench.names, bench.setup

    def find() -> dict[str, str]:
        return giveaways(dict(zip(names, columns, strict=True)), bench.options.columns, names[setup["label"]])

    blocks: list[Block] = []
    for name, sentence in list(bench.remember("giveaways", (bench.training,), None, find).items())[:3]:
        without = [column.copy() for column in setup["columns"]]
        without[names.index(name)]["kind"] = "ignore"
        action: Action = {"do": "change", "setup": {"columns": without}}
        blocks.append(notice("warning", f"{sentence} ", {"text": f"Ignore {quoted(name)}", "action": action}))
    return blocks


def _word_models(bench: Workbench) -> Iterator[tuple[str, Options, Action]]:
    for model in models_for("text") if affects("event_model", column_types(bench.setup)) else []:
        change = {"event_model": model.name}
        yield model.title, bench.options.changed(**change), {"do": "change", "settings": change}


def _number_models(bench: Workbench) -> Iterator[tuple[str, Options, Action]]:
    """Every number column under each distribution that takes any number, and the present mixture."""
    variants: list[tuple[str, Options, Action]] = []
    for model in models_of_any_number() if "number" in bench.options.columns.values() else []:
        change = {"distribution": model.name}
        columns = [
            column | change if column["kind"] == "number" else column for column in bench.setup["columns"]
        ]
        setup = cast(Setup, {**bench.setup, "columns": columns})
        action: Action = {"do": "change", "setup": {"columns": columns}}
        variants.append((model.title, options_for(setup, bench.labels.classes), action))
    if variants and all(options != bench.options for _, options, _ in variants):
        yield "As now set", bench.options, {"do": "change"}
    yield from variants
