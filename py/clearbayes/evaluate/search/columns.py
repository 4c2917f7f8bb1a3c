"""How to model each number column, and which columns to keep."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...classifier.options import Options
from ...jobs import Job
from ...models.registry import default_model, models_of_any_number
from ...sparse import Floats
from .trials import ColumnSet, Search, Trial

SMOOTHINGS = (0.0, 1e-9, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 0.03, 0.1, 0.3)
BINS = (3, 5, 10, 20)
# A distribution that needs a model for each column is tried on no more columns than this. Bins are quicker.
MOST_COLUMNS, MOST_COLUMNS_OF = 100, {"binned": 1000}
MOST_WORK = 60_000_000  # scores to compute in one pass over the columns; each trial counts as 10,000 more
PASSES = 3
LEAST_GAIN = 2.0  # in summed log loss, to change one column. This is about the 5% level of a ratio test.
CHANGE_COST = 1.0  # In the end, the gain must be a standard error plus this much for each changed column.

ModelChoices = dict[ColumnSet, str | None]  # the name of each column's event model, or None to drop it
LogLikelihoods = dict[ColumnSet, dict[str, Floats]]  # for each column, under each of its event models


def searching_numbers(search: Search) -> Job[None]:
    """Try each variance smoothing and distribution on all the number columns at once."""
    start, names = search.best.options, _free_numbers(search)
    candidates = _variants(search, start, "var_smoothing", SMOOTHINGS)
    for model in models_of_any_number():
        most = MOST_COLUMNS_OF.get(model.name, MOST_COLUMNS)
        if model is not default_model("number") and 0 < len(names) <= most:
            alike = _with_models(start, {(name,): model.name for name in names})
            candidates += (model.uses("bins") and _variants(search, alike, "bins", BINS)) or [alike]
    trials = yield from _offering_the_best(search, candidates)
    # Bins may suit single columns even if they do not suit all of them, so keep the best number of bins.
    binned = [trial for trial in trials if uses_setting(trial.options, "bins")]
    if binned and not uses_setting(search.best.options, "bins"):
        bins = min(binned, key=Trial.loss).options.bins
        search.best = search.best._replace(options=replace(search.best.options, bins=bins))


def refining_numbers(search: Search) -> Job[None]:
    """Try the number of bins and the variance smoothing again, now that the columns are chosen."""
    for setting, values in ("bins", BINS), ("var_smoothing", SMOOTHINGS):
        yield from _offering_the_best(search, _variants(search, search.best.options, setting, values))


def searching_columns(search: Search) -> Job[None]:
    """Improve one column at a time, starting first from all of them and then from none.

    Naive Bayes counts the shared evidence of correlated columns twice, so fewer columns often do better.
    """
    before, start, numbers = search.best, search.best.options, _free_numbers(search)
    size = len(search.columns("text", "category", "number")) + bool(search.columns("count"))
    affordable = MOST_WORK // (search.log_prior.size + 10_000)
    # With more columns than rows, some would always look useful by chance.
    if size > min(affordable, len(search.y)) or (size < 2 and not numbers):
        return
    yield search.progress()
    own = search.by_column(start)
    present = {column: start.model_for(column[0], start.columns[column[0]]).name for column in own}
    logs = {column: {present[column]: log} for column, log in own.items()}
    for model in models_of_any_number() if 4 * size <= affordable and len(numbers) <= MOST_COLUMNS else ():
        if changed := {(name,): model.name for name in numbers if present[name,] != model.name}:
            yield search.progress()
            for column, log in search.by_column(_with_models(start, dict.fromkeys(own) | changed)).items():
                logs[column][model.name] = log
    order = sorted(own, key=lambda key: min(search.score(start, log).loss() for log in logs[key].values()))
    weakest_first: ModelChoices = {column: present[column] for column in reversed(order)}
    for done, first in enumerate([weakest_first, dict.fromkeys(order)]):
        chosen = yield from _improving(search, logs, first, done / 2)
        if any(chosen.values()) and (changes := sum(chosen[column] != present[column] for column in own)):
            (trial,) = yield from search.trying([_with_models(start, chosen)])
            # Each change could have fitted the noise in these folds, so more changes must show a larger gain.
            if trial.beats(before, 1, CHANGE_COST * changes):
                search.offer(trial)


def _improving(search: Search, logs: LogLikelihoods, chosen: ModelChoices, done: float) -> Job[ModelChoices]:
    """Go through the columns in order, and add, drop or change each one if that lowers the log loss."""
    options, nothing = search.best.options, np.zeros_like(search.log_prior)
    total = sum((logs[column][model] for column, model in chosen.items() if model), nothing)
    loss = search.score(options, total).loss()
    for number in range(PASSES):
        before = loss
        for place, (column, current) in enumerate(chosen.items()):
            search.fraction = done + (number + place / len(chosen)) / PASSES / 2
            yield search.progress()
            rest = total - logs[column][current] if current else total
            totals: dict[str | None, Floats] = {
                model: rest + log for model, log in logs[column].items() if model != current
            }
            if current and sum(map(bool, chosen.values())) > 1:
                totals[None] = rest
            losses = {model: search.score(options, log).loss() for model, log in totals.items()}
            if min(losses.values(), default=loss) < loss - LEAST_GAIN:
                chosen[column] = best = min(losses, key=losses.__getitem__)
                total, loss = totals[best], losses[best]
        if loss == before:
            break
    return chosen


def uses_setting(options: Options, setting: str) -> bool:
    used = ((name, kind) for name, kind in options.columns.items() if kind != "ignore")
    return any(options.model_for(name, kind).uses(setting) for name, kind in used)


def _variants(search: Search, options: Options, setting: str, values: tuple[float, ...]) -> list[Options]:
    """The options with each value of a setting. There are none if the setting is given or has no effect."""
    is_free = setting not in search.given and uses_setting(options, setting)
    return [options.changed(**{setting: value}) for value in values if is_free]


def _offering_the_best(search: Search, candidates: list[Options]) -> Job[list[Trial]]:
    trials = []
    for done, candidate in enumerate(candidates):
        search.fraction = done / len(candidates)
        trials += yield from search.trying([candidate])
    search.offer(min(trials, key=Trial.loss, default=search.best), 1)
    return trials


def _free_numbers(search: Search) -> list[str]:
    """The number columns whose distribution the search may change."""
    given = search.start.options.distributions if "distributions" in search.given else {}
    return [name for name in search.columns("number") if name not in given]


def _with_models(options: Options, choices: Mapping[ColumnSet, str | None]) -> Options:
    chosen = {**options.distributions, **{name: model for names, model in choices.items() for name in names}}
    columns = {name: kind if chosen.get(name, True) else "ignore" for name, kind in options.columns.items()}
    usual = default_model("number").name
    numbers = {name: model for name, model in chosen.items() if model != usual and columns[name] == "number"}
    return options.changed(columns=columns, distributions=numbers)
