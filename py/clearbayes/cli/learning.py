"""From a file and the command's options to labelled rows and a model: what train and evaluate share."""

from argparse import Namespace
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..classifier.encoded import encode_training
from ..classifier.inputs import take_rows
from ..classifier.options import Options
from ..classifier.parameters import SETTINGS
from ..columns.schema import Columns
from ..data.cells import read_labels
from ..data.characters import fold
from ..data.kinds import Kind, come_in_runs
from ..data.labels import check_label, giveaways, guess_kind, lookalike_notes, spelling_notes
from ..data.table import Table
from ..errors import InputError
from ..evaluate.dataset import Dataset
from ..numerals import counted
from ..sparse import Ints
from ..views.text import quoted, quoted_list
from .console import Console
from .files import problem_notes, read


@dataclass(frozen=True)
class Task:
    table: Table
    label: str
    dataset: Dataset  # the rows that have a label
    options: Options
    given: set[str]  # the options that the user set, which tuning leaves alone

    @property
    def cells(self) -> Columns:
        return self.dataset.data.cells


def read_task(args: Namespace, console: Console) -> Task:
    params = {name: getattr(args, name) for name in SETTINGS if getattr(args, name) is not None}
    options = Options(**params, fit_prior=not args.uniform_prior)

    table = read(args.file, args, console, label=args.label)
    label = table.find(args.label)
    cells, classes, y, rows = labelled_rows(table, label, console)
    params["distributions"] = {table.find(column): name for column, name in args.distribution}
    kinds = _kinds(table, label, args, come_in_runs(y))
    prior = _prior(args.prior, classes) if args.prior else None
    options = options.changed(columns=kinds, distributions=params["distributions"], class_prior=prior)
    dataset = Dataset(encode_training(cells, options), np.array(classes), y)
    dataset.check_classes()
    if not dataset.data.encoders:
        advice = f"{quoted_list(list(kinds))} would be ignored. Give a column its kind with --kind"
        raise InputError(
            f"There is nothing to learn from: {advice if kinds else 'the label is the only column'}."
        )

    console.note(
        f"Label: {quoted(label)}, with {counted(len(classes), 'class', 'classes')}: {quoted_list(classes)}."
    )
    for kind in dict.fromkeys(kinds.values()):
        names = quoted_list([name for name in kinds if kinds[name] == kind], 8)
        console.note(f"{'Ignored' if kind == 'ignore' else kind.capitalize()}: {names}.")
    console.note(*problem_notes(dataset.data.problems, rows.tolist()))
    console.note(*giveaways(table, kinds, label).values(), *lookalike_notes(table, kinds, label))
    return Task(table, label, dataset, options, set(params))


def labelled_rows(table: Table, label: str, console: Console) -> tuple[Columns, list[str], Ints, Ints]:
    """The other columns of the rows that have a label, the classes, each row's class, and its position."""
    check_label(label, table[label])
    labels = read_labels(table[label])
    rows, cells = np.flatnonzero(labels.codes >= 0), dict(table.drop(label).items())
    if not len(rows):
        raise InputError(f"No row has a label in the column {quoted(label)}.")
    if len(rows) < len(table):
        console.note(f"Left out {counted(len(table) - len(rows), 'row')} with no label.")
        cells = take_rows(cells, rows)
    console.note(*spelling_notes(labels))
    return cells, labels.classes, labels.codes[rows], rows


def _kinds(table: Table, label: str, args: Namespace, in_runs: bool) -> dict[str, Kind]:
    pairs = [(column, "number") for column, _ in args.distribution] + args.kind
    given: dict[str, Any] = {table.find(column): kind for column, kind in pairs}
    given |= {table.find(column): "ignore" for column in args.ignore}
    if label in given:
        raise InputError(f"{quoted(label)} is the label, so it takes no kind or distribution.")
    named = enumerate(table.names)
    return {
        name: given[name] if name in given else guess_kind(table, at, in_runs)
        for at, name in named
        if name != label
    }


def _prior(pairs: list[tuple[str, str]], classes: list[str]) -> dict[str, float]:
    spelling, prior = {fold(name): name for name in classes}, {}
    for name, weight in pairs:
        if fold(name.strip()) not in spelling:
            raise InputError(f"--prior names {quoted(name)}, but the classes are {quoted_list(classes)}.")
        try:
            prior[spelling[fold(name.strip())]] = float(weight)
        except ValueError:
            raise InputError(f"--prior needs a number for {quoted(name)}, not {quoted(weight)}.") from None
    if lacking := [name for name in classes if name not in prior]:
        raise InputError(f"--prior needs a weight for every class, and has none for {quoted_list(lacking)}.")
    return prior
