"""The columns that labelling adds to a table."""

from collections.abc import Sequence

import numpy as np

from ..data.table import Table
from .labelling import Labelled


def labelled_columns(
    names: Sequence[str], labelled: Labelled, *, reasons: bool = False, threshold: float | None = None
) -> tuple[list[str], list[list[str]]]:
    """The new columns' names, none of them among the table's own `names`, and their cells.

    They are prediction and confidence; then accepted, given a threshold; then reasons and note, if asked for.
    """
    # Rounding must never make a confidence 1.
    shown = np.where(labelled.certain, 1, np.minimum(labelled.confidence, 0.999999))
    added = {"prediction": labelled.predictions(), "confidence": [f"{p:.6f}" for p in shown.tolist()]}
    for row in np.flatnonzero(labelled.predicted < 0).tolist():
        added["confidence"][row] = ""
    if threshold is not None:
        added["accepted"] = list(map(["no", "yes"].__getitem__, labelled.accepted(threshold).tolist()))
    if reasons:
        added["reasons"] = ["; ".join(labelled.reasons(row)) for row in range(len(labelled))]
        added["note"] = labelled.notes()
    every = [*names, *added]
    return Table(every, [[] for _ in every]).names[len(names) :], list(added.values())
