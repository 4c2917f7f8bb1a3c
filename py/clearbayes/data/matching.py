"""Finding a model's columns in a second file."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from ..errors import InputError
from ..numerals import counted
from ..views.text import quoted, quoted_list
from .cells import label_meaning, read_labels
from .characters import fold
from .kinds import infer_kind, sample
from .table import Table


def match_columns(
    table: Table, names: Sequence[str], label: str | None, ignored: Collection[str] = ()
) -> Table:
    """The columns of `table` that match the training table's `names`, under those names and in that order.

    Columns are matched by name or, where either file has no header, by position. The label and the `ignored`
    columns are left out if the file lacks them; any other that it lacks is blank, with a note.
    """
    needed = [name for name in names if name != label and name not in ignored]
    unnamed = not table.reading.header or all(re.fullmatch(r"column \d+", name) for name in names)
    places = {} if not table.reading.header else places_by_name(table.names, names)
    notes = []
    if len(needed) == 1 and needed[0] not in places and (at := _only_choice(table, places)) is not None:
        places[needed[0]] = at
        if table.names[at] != needed[0]:
            notes.append(f"The column {quoted(table.names[at])} is used as {quoted_list(needed)}.")
        if unnamed and label and len(table.names) == len(names) and names.index(needed[0]) == at:
            places.setdefault(label, names.index(label))
    elif unnamed and not (places and places.keys() >= set(needed)):
        places = _by_position(table, names, label, needed)
        notes.append("The columns are matched by position, as one of the files has no header.")

    absent = [name for name in needed if name not in places]
    if needed and absent == needed:
        raise InputError(
            f"This file has none of the model's columns ({quoted_list(needed)}), "
            f"only {quoted_list(table.names)}."
        )
    if absent:
        notes.append(f"This file lacks {quoted_list(absent)}, so its rows are judged on the other columns.")
    kept = [name for name in names if name in places or name in absent]
    columns = [table.columns[places[name]] if name in places else [""] * len(table) for name in kept]
    return Table(kept, columns, notes, table.reading)


def match_model(table: Table, names: list[str], used: Collection[str], classes: Sequence[object]) -> Table:
    """As `match_columns`, for a saved model, which does not record where its label stood."""
    label = next(name for name in map("column {}".format, count(1)) if name not in names)
    place = int(label.removeprefix("column ")) - 1
    if not all(name.startswith("column ") for name in names):
        place = len(names)
        if len(table.names) == len(names) + 1:
            known = {label_meaning(str(name)) for name in classes}
            values = [set(map(label_meaning, read_labels(sample(cells)).classes)) for cells in table.columns]
            place = max((at for at in range(place + 1) if values[at] <= known), default=place)
    return match_columns(table, [*names[:place], label, *names[place:]], label, set(names) - set(used))


def _only_choice(table: Table, places: dict[str, int]) -> int | None:
    """The file's one unmatched column, or else its one unmatched column of text."""
    spare = sorted(set(range(len(table.names))) - set(places.values()))
    if len(spare) > 1:
        spare = [at for at in spare if infer_kind(table.names[at], table.columns[at]) == "text"]
    return spare[0] if len(spare) == 1 else None


def _simplified(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", fold(name))


def places_by_name(present: Sequence[str], names: Sequence[str]) -> dict[str, int]:
    """Each name's position among those `present`. Case and punctuation are ignored if no name is equal."""
    exact = {name: at for at, name in enumerate(present)}
    places = {name: exact.pop(name) for name in names if name in exact}
    loose = {_simplified(name): at for name, at in reversed(exact.items())}
    for name in names:
        if name not in places and _simplified(name) in loose:
            places[name] = loose.pop(_simplified(name))
    return places


def _by_position(table: Table, names: Sequence[str], label: str | None, needed: list[str]) -> dict[str, int]:
    unlabelled = [name for name in names if name != label]
    for order in names, unlabelled, needed:
        if len(order) == len(table.names):
            return {name: at for at, name in enumerate(order)}
    raise InputError(
        f"Without a header in both files, columns are matched by position; but this file has "
        f"{counted(len(table.names), 'column')} and the training table {len(names)}, counting its label."
    )
