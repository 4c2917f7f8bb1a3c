"""Scoring rows with models that have not seen them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..classifier.options import Options
from ..classifier.table_model import TableModel
from ..data.cells import label_meaning
from ..errors import InputError
from ..jobs import Job, stage
from ..sparse import Floats, Ints
from .calibration import calibrating, can_calibrate
from .dataset import Dataset
from .held_out import HeldOut
from .scored import Scored, score, steps
from .splits import FOLDS, members

MOST_TEMPERATURES = 10  # with more folds than this, several share one


def validating(
    dataset: Dataset, options: Options, folds: Ints, *, calibrate: bool = True, seed: int = 0
) -> Job[HeldOut]:
    """Score each fold with the model of all the other rows. `folds` comes from `splits`.

    With `calibrate`, each model gets a temperature from its own training rows, if they are enough.
    Otherwise all have that of `options`.
    """
    dataset.check_classes()
    rows, end = np.flatnonzero(folds >= 0), 0.3 if calibrate else 1
    if folds.max() + 1 == len(dataset):
        from .leave_one_out import leaving_one_out

        scored, informed = yield from stage(leaving_one_out(dataset, options), 0, end)
    else:
        scored, informed = yield from stage(_scoring_folds(dataset, options, folds), 0, end)
    temperature, calibrated = np.full(len(dataset), options.temperature), False
    if calibrate:
        temperature, calibrated = yield from stage(_temperatures(dataset, options, folds, seed), end, 1)
    y, majority = dataset.y[rows], int(dataset.class_count.argmax())
    return HeldOut(dataset.classes, rows, y, scored, informed, temperature[rows], calibrated, majority)


def model_without(dataset: Dataset, options: Options, folds: Ints, row: int) -> TableModel:
    """The model that scored this row, to show its working."""
    return dataset.without(np.flatnonzero(folds == folds[row])).fit(options)


def testing(fitted: TableModel, test: Dataset, *, calibrated: bool = False) -> Job[HeldOut]:
    """Score separate rows, encoded by `fitted.encode`, at the model's own temperature.

    Their classes are matched to the model's whatever their case. One that the model lacks is always missed.
    """
    if not len(test):
        raise InputError("None of the test rows has a label, so there is nothing to measure.")
    classes, positions = _matched(fitted.classes, test.classes)
    scored, informed = Scored.empty(len(test), len(classes)), np.zeros(len(test), bool)
    known = scored._replace(scores=scored.scores[:, : len(fitted.classes)])
    for rows, data in steps(test.data, len(classes)):
        known.put(rows, score(fitted, data))
        informed[rows] = fitted.has_known_features(data)
        yield {"fraction": (int(rows[-1]) + 1) / len(test), "text": "Scoring the test rows"}
    temperature, majority = np.full(len(test), fitted.options.temperature), int(fitted.class_count.argmax())
    y = positions[test.y]
    return HeldOut(classes, np.arange(len(y)), y, scored, informed, temperature, calibrated, majority)


def _scoring_folds(dataset: Dataset, options: Options, folds: Ints) -> Job[tuple[Scored, NDArray[np.bool_]]]:
    groups, place = members(folds), np.cumsum(folds >= 0) - 1
    size, classes, done = int(place[-1]) + 1, len(dataset.classes), 0
    scored, informed = Scored.empty(size, classes), np.zeros(size, bool)
    for number, (fitted, held) in enumerate(dataset.models(options, groups)):
        for rows, data in steps(held.data, classes):
            places = place[groups[number][rows]]
            scored.put(places, score(fitted, data))
            informed[places] = fitted.has_known_features(data)
            done += len(rows)
            yield {"fraction": done / size, "text": f"Scoring fold {number + 1} of {len(groups)}"}
    return scored, informed


def _temperatures(dataset: Dataset, options: Options, folds: Ints, seed: int) -> Job[tuple[Floats, bool]]:
    groups = members(folds if folds.max() < MOST_TEMPERATURES else np.where(folds < 0, -1, folds % FOLDS))
    temperature, calibrated = np.ones(len(dataset)), False
    for i, group in enumerate(groups):
        training = dataset.without(group)
        job = calibrating(training, options, seed)
        temperature[group] = yield from stage(job, i / len(groups), (i + 1) / len(groups))
        calibrated |= can_calibrate(training)
    return temperature, calibrated


def _matched(known: NDArray[Any], given: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The known classes followed by any new ones, and where each given class is among them."""
    classes = known.tolist()
    exact = {label: c for c, label in enumerate(classes)}
    alike = {label_meaning(str(label)): c for c, label in enumerate(classes)}
    positions = []
    for label in given.tolist():
        positions.append(exact.get(label, alike.get(label_meaning(str(label)), len(classes))))
        if positions[-1] == len(classes):
            classes.append(label)
    return known if len(classes) == len(known) else np.array(classes), np.array(positions)
