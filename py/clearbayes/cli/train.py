"""clearbayes train"""

from argparse import Namespace
from pathlib import Path

from ..classifier.storage import dumps, save
from ..evaluate import terminal
from ..evaluate.calibration import LEAST_ROWS, can_calibrate, fitting_calibrated
from ..evaluate.wording import about_temperature
from ..numerals import counted
from .console import Console
from .files import check_output
from .learning import read_task


def run(args: Namespace, console: Console) -> None:
    check_output(args.output, args.file)
    task = read_task(args, console)
    dataset, options = task.dataset, task.options
    if args.tune:
        from ..evaluate.tuning import tuning

        job = tuning(task.cells, dataset.classes, dataset.y, options, args.seed, task.given)
        tuned = terminal.run(job, console.progress)
        fitted = tuned.fitted
        console.note(*tuned.choices, tuned.summary)
    elif "temperature" in task.given:
        fitted = dataset.fit(options)
    else:
        fitted = terminal.run(fitting_calibrated(dataset, options, args.seed), console.progress)
        too_few = f"Confidences are not calibrated, which takes at least {LEAST_ROWS} labelled rows."
        console.note(about_temperature(fitted.options.temperature) if can_calibrate(dataset) else too_few)

    target = Path(args.output)
    if target.exists() and not target.is_file():
        # Saving replaces the file, which must not happen to a pipe or a device.
        target.write_text(dumps(fitted), encoding="utf-8")
    else:
        save(fitted, target.resolve())
    console.note(f"Saved a model of {counted(len(dataset), 'row')} as {args.output}.")
