"""Leave-one-out without fitting a model from scratch for each row.

Word and category counts lose one row by subtraction, for many rows at once. Other statistics are summed from
halves, quarters and so on of the rows, so that each row's model costs a couple of additions.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..classifier.options import Options
from ..classifier.table_model import AnyGroup
from ..classifier.word_group import WordGroup
from ..errors import InputError
from ..fast.leave_one_out import LeftOutRows, of_categories, of_words
from ..jobs import Job
from ..models.posterior import add_evidence
from ..sparse import Ints
from ..statistics.moments import Moments
from .dataset import Dataset
from .held_out import HeldOut
from .scored import Scored
from .splits import members

MOST_ROWS_WITH_MOMENTS = 50_000  # The time is linear, but there is a Python loop over the rows.
MOST_ROWS_REFITTED = 2_000  # Each row's model is as large as the data.


def leaving_one_out(dataset: Dataset, options: Options, held: HeldOut) -> Job[None]:
    """Fill in `held` with each row's results under the model of all the other rows."""
    fitted, y, size = dataset.fit(options), dataset.y, len(dataset)
    streams = [
        _by_subtraction(group, rows, y) or _by_refitting(group, rows, dataset, options)
        for group, rows in zip(fitted.groups, dataset.data.arrays, strict=True)
    ]
    (total, neutral), done = held.scored, 0
    total[:], held.temperature[:] = 0, options.temperature
    for stream in streams:
        for rows, log_likelihood, known in stream:
            total[rows] = add_evidence(total[rows], [log_likelihood], fitted.possible)
            held.informed[rows] |= known
            done += len(rows)
            if len(rows) > 1 or done % 50 == 0:
                yield {"fraction": done / (size * len(streams)), "text": "Leaving out each row"}
    for c, rows in enumerate(members(y)):
        others = replace(fitted, class_count=fitted.class_count - (np.arange(len(dataset.classes)) == c))
        total[rows], neutral[rows] = Scored.of(others.log_prior, total[rows])


def _by_subtraction(group: AnyGroup, rows: Any, y: Ints) -> Iterator[LeftOutRows] | None:
    if not isinstance(group, WordGroup):
        return of_categories(group.model, rows, y)
    lexicon = group.lexicon
    if lexicon.weighting.scales_rows or lexicon.min_count > 1 or lexicon.smooths_unknown:
        return None
    unique = (group.statistics.documents[lexicon.words] == 1) & (not lexicon.keeps_unseen)
    return of_words(group.model, lexicon.rows(rows.counts), y, unique, rows.present)


def _by_refitting(group: AnyGroup, rows: Any, dataset: Dataset, options: Options) -> Iterator[LeftOutRows]:
    most = MOST_ROWS_WITH_MOMENTS if isinstance(group.statistics, Moments) else MOST_ROWS_REFITTED
    if len(dataset) > most:
        words = "tf-idf, scaled or missing counts, a minimum count, smoothed unknown words or an alpha of 0"
        reason = words if isinstance(group, WordGroup) else group.model_type.phrase
        raise InputError(f"With {reason}, leave-one-out takes at most {most:,} rows. Use folds instead.")

    def by_halves(inside: Ints, outside: Any) -> Iterator[LeftOutRows]:
        """`outside` is the statistics of all the rows but those `inside`."""
        halves = inside[: len(inside) // 2], inside[len(inside) // 2 :]
        for kept, other in (halves, halves[::-1]):
            some, y = rows.take(other, axis=0), dataset.y[other]
            statistics = group.count(group.encoder, some, y, None, len(dataset.classes), options).statistics
            statistics = statistics if outside is None else outside + statistics
            if len(kept) > 1:
                yield from by_halves(kept, statistics)
            else:
                model, row = group.of(group.encoder, statistics, options), rows.take(kept, axis=0)
                yield kept, model.relative_log_likelihood(row), model.has_known_features(row)

    return by_halves(np.arange(len(dataset)), None)
