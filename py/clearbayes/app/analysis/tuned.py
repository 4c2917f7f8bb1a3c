"""Between the document and tuning: where a search starts, what it changes, and how much of that remains."""

from ...document import Column, HeldOutScore, Settings, Setup, Tuning, table_checksum
from ...errors import InputError
from ...evaluate.held_out import HeldOut
from ...evaluate.tuning import Tuned
from ...explain.analysis.scorecard import share, span_of
from ...numerals import counted, fixed
from ...views.blocks import across, grid, muted, prose, section
from ...views.shapes import Block
from ..workbench import Workbench

SEARCHED = ("alpha", "event_model", "features", "weighting", "var_smoothing", "bins", "m")


def untuned(setup: Setup) -> Setup:
    """The setup with every choice of tuning's that still stands taken back.

    Those choices were made with all the rows, so a search that began from them would have no honest score.
    """
    if "tuning" not in setup:
        return setup
    record = setup["tuning"]
    now, before, after = setup["settings"], record["before"], record["after"]
    settings = {key: before[key] if value == after[key] else value for key, value in now.items()}
    changed = {new["name"]: (old, new) for old, new in record["columns"]}
    pairs = (changed.get(column["name"], (column, column)) for column in setup["columns"])
    columns = [old if new == now else now for (old, new), now in zip(pairs, setup["columns"], strict=True)]
    return {**setup, "settings": Settings(settings), "columns": columns}


def is_tuned(setup: Setup) -> bool:
    """Does any choice still stand, other than the temperature, which each fold fits again?"""
    plain = untuned(setup)
    now, before = setup["settings"], plain["settings"]
    return plain["columns"] != setup["columns"] or any(now[key] != before[key] for key in SEARCHED)


def is_as_tuned(bench: Workbench) -> bool:
    """Are the table and the settings just as tuning left them?"""
    record = bench.setup.get("tuning")
    return (
        record is not None
        and record["after"] == bench.setup["settings"]
        and record["checksum"] == bench.checksum
    )


def calibrates(setup: Setup) -> bool:
    """Only a temperature set by hand is left alone: tuning's goes stale as the rows and settings change."""
    temperature = setup["settings"]["temperature"]
    return temperature is None or (
        "tuning" in setup and temperature == setup["tuning"]["after"]["temperature"]
    )


def recorded(bench: Workbench, start: Setup, tuned: Tuned) -> tuple[list[Column], Tuning]:
    """The columns as tuning would have them, and its record, whose `after` is the settings."""
    options, held = tuned.options, tuned.held_out
    if held is None or tuned.untuned is None:
        raise InputError(tuned.summary)
    chosen = {key: getattr(options, key) for key in SEARCHED}
    after = start["settings"] | chosen | {"temperature": float(f"{options.temperature:.4g}")}
    columns = [column.copy() for column in start["columns"]]
    for name, column in zip(bench.names, columns, strict=True):
        column["kind"] = options.columns.get(name, column["kind"])
        if options.columns.get(name) == "number":
            column["distribution"] = options.model_for(name, "number").name
    return columns, {
        "checksum": table_checksum(columns, start["label"], bench.rows),
        "before": start["settings"],
        "after": Settings(after),
        "columns": [(old, new) for old, new in zip(start["columns"], columns, strict=True) if old != new],
        "choices": tuned.choices,
        "rows": len(held),
        "majority": str(held.classes[held.majority]),
        "baseline": held.baseline,
        "tuned": _score(held),
        "untuned": _score(tuned.untuned),
    }


def account(record: Tuning) -> list[Block]:
    """What tuning chose, and what that gained."""
    size, chosen = record["rows"], section("What was chosen", *map(prose, record["choices"]))
    before, after = record["before"], record["after"]
    if not record["columns"] and all(before[key] == after[key] for key in SEARCHED):
        # The searches behind the tuned score may have chosen otherwise: their gain is not this model's.
        return [chosen, prose(muted("It gives the same answers as before, so its accuracy is the same."))]
    rows = (
        [name, share(score["right"] / size), fixed(score["log_loss"])]
        for name, score in (("Untuned", record["untuned"]), ("Tuned", record["tuned"]))
    )
    scores = grid("Before and after tuning", ["model", "accuracy", "log loss"], rows)
    how = f"Both are calibrated, and scored on the same {counted(size, 'row')}, which took no part in tuning."
    how += f" The tuned accuracy’s 95% interval is {span_of(record['tuned']['right'], size)}."
    return [across(chosen, section("Before and after", scores, prose(muted(how))))]


def _score(held: HeldOut) -> HeldOutScore:
    return {"right": int(held.right.sum()), "log_loss": held.log_loss}
