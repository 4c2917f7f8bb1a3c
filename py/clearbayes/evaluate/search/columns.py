"""How to model each number column, and which columns to keep."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...classifier.options import Distribution, Options
from ...data.kinds import Kind
from ...jobs import Job
from ...sparse import Floats
from .state import Search
from .trials import Unit

SMOOTHINGS = (1e-12, 1e-9, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 0.03, 0.1, 0.3)
BINS = (3, 5, 10, 20)
MOST_COLUMNS: dict[Distribution, int] = {"binned": 1000, "kernel": 100}  # each is a model of its own
MOST_WORK = 60_000_000  # scores to mark in a pass over the columns, counting each trial as 10,000 more
PASSES = 3
LEAST_GAIN = 2.0  # in the summed log loss, for a change to one column: about the 5% level of a ratio test
CHANGE_COST = 1.0  # what each changed column must then repay, on top of a standard error

Way = Distribution | None  # None for a column that is not of numbers
Ways = dict[Unit, Way]  # the units that are kept


def searching_numbers(search: Search) -> Job[None]:
    """Try one smoothing or distribution for all the number columns at once."""
    start, names = search.best.options, _free_numbers(search)
    candidates = []
    if "var_smoothing" not in search.held and _has_gaussian(search):
        candidates += [replace(start, var_smoothing=smoothing) for smoothing in SMOOTHINGS]
    for way, most in MOST_COLUMNS.items():
        if 0 < len(names) <= most:
            alike = _with(start, dict.fromkeys(names, way))
            free = way == "binned" and "bins" not in search.held
            candidates += [replace(alike, bins=bins) for bins in BINS] if free else [alike]
    trials = []
    for done, candidate in enumerate(candidates):
        search.fraction = done / len(candidates)
        trials += yield from search.trying([candidate])
    if trials:
        search.offer(min(trials, key=lambda trial: trial.marks.loss), 1)
    # Single columns may take to bins even where all of them together do not.
    binned = [trial for trial in trials if "binned" in trial.options.distributions.values()]
    if binned and "binned" not in search.best.options.distributions.values():
        bins = min(binned, key=lambda trial: trial.marks.loss).options.bins
        search.best = search.best._replace(options=replace(search.best.options, bins=bins))


def refining_numbers(search: Search) -> Job[None]:
    """Try the number of bins and the variance smoothing again, now that the columns are settled."""
    binned = "binned" in search.best.options.distributions.values()
    settings: list[tuple[str, Sequence[Any]]] = [("bins", BINS)] if binned else []
    for name, values in settings + [("var_smoothing", SMOOTHINGS)] * _has_gaussian(search):
        trials = []
        for value in () if name in search.held else values:
            trials += yield from search.trying([replace(search.best.options, **{name: value})])
        search.offer(min(trials, key=lambda trial: trial.marks.loss, default=search.best), 1)


def searching_columns(search: Search, countable: Collection[str]) -> Job[None]:
    """Improve one column at a time, both from all of them and from none.

    Naive Bayes counts correlated columns' shared evidence twice, so fewer often do better.
    `countable` are the columns that a Poisson distribution could take.
    """
    (start, before), numbers = search.best, _free_numbers(search)
    units = len(search.columns("text", "category", "number")) + bool(search.columns("count"))
    affordable = MOST_WORK // (search.trials.size + 10_000)
    # With more columns than rows, some would always look useful by chance.
    if units > min(affordable, len(search.trials.labels)) or (units < 2 and not numbers):
        return
    yield search.progress()
    pool: dict[Unit, dict[Way, Floats]] = {
        unit: {_way(start, unit): evidence} for unit, evidence in search.trials.by_unit(start).items()
    }
    kept: Ways = {unit: _way(start, unit) for unit in pool}
    ways: tuple[Distribution, ...] = ("gaussian", "binned", "kernel", "poisson")
    for way in ways if 4 * units <= affordable and len(numbers) <= MOST_COLUMNS["kernel"] else ():
        names = [name for name in numbers if kept[name,] != way and (way != "poisson" or name in countable)]
        if names:
            yield search.progress()
            others = {name: "ignore" for name in start.columns if name not in names}
            alone = _with(start, dict.fromkeys(names, way), others)
            for unit, evidence in search.trials.by_unit(alone).items():
                pool[unit][way] = evidence

    alone_loss = {unit: min(search.trials.mark(e).loss for e in pool[unit].values()) for unit in pool}
    strongest = sorted(pool, key=alone_loss.__getitem__)
    for done, (first, order) in enumerate([(kept, strongest[::-1]), ({}, strongest)]):
        found = yield from _improving(search, {unit: pool[unit] for unit in order}, first, done / 2)
        if found and found != kept:
            dropped = [name for unit in pool if unit not in found for name in unit]
            options = _with(start, {unit[0]: way for unit, way in found.items() if way}, dropped)
            # Each change had its chance to fit the folds' noise, so the bar rises with their number.
            changed = sum(found.get(unit, False) != way for unit, way in kept.items())
            (trial,) = yield from search.trying([options])
            if trial.marks.beats(before, 1, CHANGE_COST * changed):
                search.offer(trial)


def _improving(
    search: Search, pool: dict[Unit, dict[Way, Floats]], first: Ways, fraction: float
) -> Job[Ways]:
    trials, kept = search.trials, dict(first)
    total = sum((pool[unit][way] for unit, way in kept.items()), trials.no_evidence())
    loss = trials.mark(total).loss
    for number in range(PASSES):
        before = loss
        for place, (unit, ways) in enumerate(pool.items()):
            search.fraction = fraction + (number + place / len(pool)) / PASSES / 2
            yield search.progress()
            rest = total - ways[kept[unit]] if unit in kept else total
            moves: dict[Way | bool, Floats] = {
                way: rest + evidence for way, evidence in ways.items() if kept.get(unit, False) != way
            }
            if unit in kept and len(kept) > 1:
                moves[False] = rest
            losses = {move: trials.mark(evidence).loss for move, evidence in moves.items()}
            move = min(losses, key=losses.__getitem__, default=False)
            if losses and losses[move] < loss - LEAST_GAIN:
                total, loss = moves[move], losses[move]
                if isinstance(move, bool):
                    del kept[unit]
                else:
                    kept[unit] = move
        if loss == before:
            break
    return kept


def _free_numbers(search: Search) -> list[str]:
    given = search.start.options.distributions if "distributions" in search.held else {}
    return [name for name in search.columns("number") if name not in given]


def _has_gaussian(search: Search) -> bool:
    return any(_way(search.best.options, (name,)) == "gaussian" for name in search.columns("number"))


def _way(options: Options, unit: Unit) -> Way:
    return options.distributions.get(unit[0], "gaussian") if options.columns[unit[0]] == "number" else None


def _with(options: Options, ways: Mapping[str, Distribution], dropped: Collection[str] = ()) -> Options:
    ignored: dict[str, Kind] = dict.fromkeys(dropped, "ignore")
    columns = options.columns | ignored
    distributions: dict[str, Distribution] = {
        name: way
        for name, way in {**options.distributions, **ways}.items()
        if way != "gaussian" and columns[name] == "number"
    }
    return replace(options, columns=columns, distributions=distributions)
