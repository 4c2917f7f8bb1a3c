"""How to model each number column, and which columns to keep."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ...classifier.options import Options
from ...data.kinds import Kind
from ...jobs import Job
from ...models.registry import default_model, models_of_any_number
from ...sparse import Floats
from .state import Search
from .trials import Unit

SMOOTHINGS = (0.0, 1e-9, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 0.03, 0.1, 0.3)
BINS = (3, 5, 10, 20)
# Where each column is a model of its own, it is tried on no more columns than this. Bins are quick to score.
MOST_COLUMNS, MOST_COLUMNS_OF = 100, {"binned": 1000}
MOST_WORK = 60_000_000  # scores to compute in a pass over the columns, counting each trial as 10,000 more
PASSES = 3
LEAST_GAIN = 2.0  # in the summed log loss, for a change to one column: about the 5% level of a ratio test
CHANGE_COST = 1.0  # what each changed column must then repay, on top of a standard error

DistributionChoice = str | None  # None for a column that is not of numbers
KeptUnits = dict[Unit, DistributionChoice]


def searching_numbers(search: Search) -> Job[None]:
    """Try one smoothing or distribution for all the number columns at once."""
    start, names = search.best.options, _free_numbers(search)
    candidates = []
    if "var_smoothing" not in search.held and _uses(start, "var_smoothing"):
        candidates += [replace(start, var_smoothing=smoothing) for smoothing in SMOOTHINGS]
    for model in models_of_any_number():
        if model is not default_model("number") and 0 < len(names) <= MOST_COLUMNS_OF.get(
            model.name, MOST_COLUMNS
        ):
            alike = _with(start, dict.fromkeys(names, model.name))
            free = model.uses("bins") and "bins" not in search.held
            candidates += [replace(alike, bins=bins) for bins in BINS] if free else [alike]
    trials = []
    for done, candidate in enumerate(candidates):
        search.fraction = done / len(candidates)
        trials += yield from search.trying([candidate])
    if trials:
        search.offer(min(trials, key=lambda trial: trial.scores.loss), 1)
    # Bins may suit single columns even if they do not suit all of them, so keep the best number of bins.
    binned = [trial for trial in trials if _uses(trial.options, "bins")]
    if binned and not _uses(search.best.options, "bins"):
        bins = min(binned, key=lambda trial: trial.scores.loss).options.bins
        search.best = search.best._replace(options=replace(search.best.options, bins=bins))


def refining_numbers(search: Search) -> Job[None]:
    """Try the number of bins and the variance smoothing again, now that the columns are settled."""
    for name, values in ("bins", BINS), ("var_smoothing", SMOOTHINGS):
        trials = []
        for value in values if name not in search.held and _uses(search.best.options, name) else ():
            trials += yield from search.trying([search.best.options.changed(**{name: value})])
        search.offer(min(trials, key=lambda trial: trial.scores.loss, default=search.best), 1)


def searching_columns(search: Search) -> Job[None]:
    """Improve one column at a time, both from all of them and from none.

    Naive Bayes counts correlated columns' shared evidence twice, so fewer often do better.
    """
    (start, before), numbers = search.best, _free_numbers(search)
    units = len(search.columns("text", "category", "number")) + bool(search.columns("count"))
    affordable = MOST_WORK // (search.trials.size + 10_000)
    # With more columns than rows, some would always look useful by chance.
    if units > min(affordable, len(search.trials.labels)) or (units < 2 and not numbers):
        return
    yield search.progress()
    pool: dict[Unit, dict[DistributionChoice, Floats]] = {
        unit: {_choice(start, unit): evidence} for unit, evidence in search.trials.by_unit(start).items()
    }
    kept: KeptUnits = {unit: _choice(start, unit) for unit in pool}
    for model in models_of_any_number() if 4 * units <= affordable and len(numbers) <= MOST_COLUMNS else ():
        if names := [name for name in numbers if kept[name,] != model.name]:
            yield search.progress()
            alone = _with(start, dict.fromkeys(names, model.name), set(start.columns) - set(names))
            for unit, evidence in search.trials.by_unit(alone).items():
                pool[unit][model.name] = evidence
    alone_loss = {unit: min(search.trials.score(e).loss for e in pool[unit].values()) for unit in pool}
    strongest = sorted(pool, key=alone_loss.__getitem__)
    for done, (first, order) in enumerate([(kept, strongest[::-1]), ({}, strongest)]):
        found = yield from _improving(search, {unit: pool[unit] for unit in order}, first, done / 2)
        if found and found != kept:
            dropped = [name for unit in pool if unit not in found for name in unit]
            options = _with(start, {unit[0]: choice for unit, choice in found.items() if choice}, dropped)
            # Each change had its chance to fit the folds' noise, so more changes must show a larger gain.
            changed = sum(found.get(unit, False) != choice for unit, choice in kept.items())
            (trial,) = yield from search.trying([options])
            if trial.scores.beats(before, 1, CHANGE_COST * changed):
                search.offer(trial)


def _improving(
    search: Search, pool: dict[Unit, dict[DistributionChoice, Floats]], first: KeptUnits, fraction: float
) -> Job[KeptUnits]:
    trials, kept = search.trials, dict(first)
    total = sum((pool[unit][choice] for unit, choice in kept.items()), trials.no_evidence())
    loss = trials.score(total).loss
    for number in range(PASSES):
        before = loss
        for place, (unit, choices) in enumerate(pool.items()):
            search.fraction = fraction + (number + place / len(pool)) / PASSES / 2
            yield search.progress()
            rest = total - choices[kept[unit]] if unit in kept else total
            moves: dict[DistributionChoice | bool, Floats] = {
                choice: rest + evidence
                for choice, evidence in choices.items()
                if kept.get(unit, False) != choice
            }
            if unit in kept and len(kept) > 1:
                moves[False] = rest
            losses = {move: trials.score(evidence).loss for move, evidence in moves.items()}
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


def _uses(options: Options, setting: str) -> bool:
    numbers = (name for name, kind in options.columns.items() if kind == "number")
    return any(options.model_for(name, "number").uses(setting) for name in numbers)


def _choice(options: Options, unit: Unit) -> DistributionChoice:
    return options.model_for(unit[0], "number").name if options.columns[unit[0]] == "number" else None


def _with(options: Options, choices: Mapping[str, str], dropped: Collection[str] = ()) -> Options:
    ignored: dict[str, Kind] = dict.fromkeys(dropped, "ignore")
    columns, usual = options.columns | ignored, default_model("number").name
    chosen = {**options.distributions, **choices}
    distributions = {
        name: choice for name, choice in chosen.items() if choice != usual and columns[name] == "number"
    }
    return replace(options, columns=columns, distributions=distributions)
