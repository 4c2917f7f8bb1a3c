"""clearbayes evaluate"""

import json
from argparse import Namespace
from pathlib import Path

import numpy as np

from ..data.matching import match_columns
from ..errors import InputError
from ..evaluate import splits, terminal
from ..evaluate.calibration import can_calibrate, fitting_calibrated
from ..evaluate.dataset import Dataset
from ..evaluate.held_out import HeldOut
from ..evaluate.validation import testing, validating
from ..numerals import counted
from ..views.text import quoted, quoted_list
from .console import Console
from .files import check_output, problem_notes, read
from .learning import Task, labelled_rows, read_task
from .report import THRESHOLDS, as_data, as_text


def run(args: Namespace, console: Console) -> None:
    check_output(args.output, args.file, args.test)
    task = read_task(args, console)
    held, method = (_split if args.test is None else _test)(task, args, console)
    if held.impossible:
        console.note(
            f"Every class is impossible in {counted(held.impossible, 'row')}, counted as wrong. "
            "Use an alpha above 0."
        )
    thresholds = THRESHOLDS if args.threshold is None else [args.threshold]
    if args.json:
        data = as_data(held, thresholds) | {
            "method": method,
            "tuned": args.tune,
            "rows_read": len(task.table),
        }
        text = json.dumps(data, ensure_ascii=True, allow_nan=False)
    else:
        text = as_text(held, f"{method}{', tuned without the scored rows' * args.tune}", thresholds)
    if args.output:
        Path(args.output).write_text(text + "\n", encoding="utf-8", errors="replace")
    else:
        console.write([text + "\n"])


def _split(task: Task, args: Namespace, console: Console) -> tuple[HeldOut, str]:
    dataset, y = task.dataset, task.dataset.y
    if args.leave_one_out:
        folds, method = splits.leave_one_out(y), "leave-one-out"
    elif args.hold_out is not None:
        folds, method = splits.hold_out(y, args.hold_out, args.seed), "a hold-out split"
    else:
        folds = splits.k_fold(y, splits.FOLDS if args.folds is None else args.folds, args.seed)
        method = f"{folds.max() + 1}-fold cross-validation"
    if lone := dataset.classes[dataset.class_count == 1].tolist():
        console.note(
            f"A class with only one row is missed whenever that row is held out: {quoted_list(lone)}."
        )
    if args.tune:
        from ..evaluate.tuning import validating_tuned

        job = validating_tuned(task.cells, dataset.classes, y, task.options, folds, args.seed, task.given)
    else:
        job = validating(
            dataset, task.options, folds, calibrate="temperature" not in task.given, seed=args.seed
        )
    return terminal.run(job, console.progress), method


def _test(task: Task, args: Namespace, console: Console) -> tuple[HeldOut, str]:
    dataset, options, names = task.dataset, task.options, task.table.names
    ignored = [name for name, kind in options.columns.items() if kind == "ignore"]
    table = match_columns(read(args.test, args, console, expected=names), names, task.label, ignored)
    if task.label not in table:
        raise InputError(f"{args.test} has no column {quoted(task.label)} to check the predictions against.")
    console.note(*table.notes)
    cells, classes, y, rows = labelled_rows(table, task.label, console)

    calibrate = "temperature" not in task.given
    if args.tune:
        from ..evaluate.tuning import fitting_tuned
        from ..evaluate.wording import changes

        job = fitting_tuned(task.cells, dataset.classes, dataset.y, options, args.seed, task.given)
        fitted = terminal.run(job, console.progress)
        console.note(*changes(options, fitted.options))
    elif calibrate:
        fitted = terminal.run(fitting_calibrated(dataset, options, args.seed), console.progress)
    else:
        fitted = dataset.fit(options)
    test = Dataset(fitted.encode(cells), np.array(classes), y)
    held = terminal.run(
        testing(fitted, test, calibrated=calibrate and can_calibrate(dataset)), console.progress
    )
    console.note(*problem_notes(test.data.problems, rows.tolist()))
    if unseen := held.classes[len(fitted.classes) :].tolist():
        console.note(
            f"No training row is of the class {quoted_list(unseen)}, so such rows are always missed."
        )
    return held, "a separate test file"
