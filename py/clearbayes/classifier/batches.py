"""Adding up batches of rows, whose columns' kinds may have been guessed from too few of them.

One row cannot show whether a 1 is a number or a yes, or whether "hello" is a text or a category. So while a
model has few rows and a guessed kind, it keeps the rows, to count them again if the guess changes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..data.cells import categories, read_numbers
from ..data.kinds import Kind
from .encoded import settle_kinds
from .fitted import Fitted
from .inputs import Columns
from .options import Options
from .promotion import promoted
from .training import Training

MOST_ROWS_KEPT = 200


class Batch(NamedTuple):
    fitted: Fitted
    rows: tuple[Training, ...] = ()  # all that it was counted from, or none if its kinds are settled
    declared: frozenset[str] = frozenset()  # the columns whose kinds the input itself gave

    @classmethod
    def of(cls, rows: Training, options: Options, after: Fitted | None = None) -> Batch:
        """Count rows, reading them as the earlier ones were read."""
        data = rows.encode(options, after.kinds, after.parts) if after else rows.encode(options)
        return cls(
            Fitted.count(data, rows.classes, rows.y, options, rows.weight), (rows,), frozenset(rows.kinds)
        )

    def trimmed(self) -> Batch:
        """With a copy of the rows if they may be needed again, and otherwise without them."""
        options = self.fitted.options
        if not self.rows or sum(len(rows.y) for rows in self.rows) > MOST_ROWS_KEPT:
            return self._replace(rows=())
        if set(self.fitted.names) <= {*options.columns, *options.distributions, *self.rows[0].kinds}:
            return self._replace(rows=())
        return self._replace(rows=(Training.joined(self.rows),))


def add(batches: Sequence[Batch], options: Options) -> Batch:
    """The model of all the batches' rows together."""
    unsettled = [rows for batch in batches for rows in batch.rows]
    alike = len({frozenset(batch.fitted.names) for batch in batches}) == 1
    if len(batches) > 1 and unsettled and alike:
        kinds = _common_kinds(batches, Training.joined(unsettled), options)
        batches = [_under(kinds, batch) for batch in batches]
    models = [batch.fitted for batch in batches]
    declared = frozenset(name for batch in batches for name in batch.declared)
    if not all(batch.rows for batch in batches):
        return Batch(Fitted.sum(promoted(models, declared), options), (), declared)
    fitted = Fitted.sum(models, options)
    if any(part.decimals or categories(["NA"], part.vocabulary.index)[0] for part in fitted.parts):
        # Later rows may have shown what an earlier 1,200 or NA meant.
        rows = Training.joined(unsettled)
        fitted = Fitted.count(rows.encode(options, fitted.kinds), rows.classes, rows.y, options, rows.weight)
    return Batch(fitted, tuple(unsettled), declared)


def _common_kinds(batches: Sequence[Batch], unsettled: Training, options: Options) -> dict[str, Kind]:
    settled: dict[str, Kind] = {}
    for fitted in (batch.fitted for batch in batches if not batch.rows):
        # A kind that only one model was given is a disagreement to report, not a better guess.
        settled |= {name: kind for name, kind in fitted.kinds.items() if name not in fitted.options.columns}
    kinds = settle_kinds(unsettled.cells, options, unsettled.kinds | settled)
    return {name: kind for name, kind in kinds.items() if not _clashes(name, batches, unsettled.cells)}


def _clashes(name: str, batches: Sequence[Batch], cells: Columns) -> bool:
    """Numbers in one batch and words in another are more likely a mistake than a category."""
    numeric = any(batch.fitted.kinds.get(name) == "number" for batch in batches)
    return numeric and bool(read_numbers(cells[name]).bad)


def _under(kinds: dict[str, Kind], batch: Batch) -> Batch:
    fitted = batch.fitted
    if not batch.rows or all(kinds.get(name, kind) == kind for name, kind in fitted.kinds.items()):
        return batch
    after = replace(fitted, kinds=fitted.kinds | kinds)
    return Batch.of(Training.joined(batch.rows), fitted.options, after)
