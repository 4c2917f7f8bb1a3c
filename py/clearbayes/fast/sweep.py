"""One set of rows scored under many alphas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..models.event_model import WordModel
from ..models.multinomial import Multinomial
from ..sparse import Floats, SparseCounts
from .routes import scorer
from .words import LogSum

SIDE_BY_SIDE = 48  # Up to this many classes times alphas, one product costs little more than one alpha does.


def word_log_likelihoods(models: Sequence[WordModel], rows: SparseCounts) -> Iterator[Floats]:
    """Each model's log likelihood, up to a constant for each row. They differ only in their smoothing."""
    if type(models[0]).score is not Multinomial.score:
        for model in map(replace, models):  # Each is copied, so that its table of logs is soon freed.
            yield scorer(model).relative_log_likelihood(rows)
        return
    # Only the words that these rows hold are smoothed.
    is_used = np.bincount(rows.indices, minlength=rows.width) > 0
    used = np.flatnonzero(is_used)
    rows = rows._replace(indices=(np.cumsum(is_used) - 1)[rows.indices], width=len(used))
    whole = models[0].probability.count
    count = whole.take(used, axis=1) if all(model.probability.count is whole for model in models) else None
    together = max(1, SIDE_BY_SIDE // len(models[0].statistics.rows))
    for start in range(0, len(models), together):
        some = models[start : start + together]
        tables = [model.log_factors(model.probability.take(used, count)) for model in some]
        table = np.concatenate(tables) if len(tables) > 1 else tables[0]
        yield from np.split(LogSum(table)(rows), len(tables), axis=1)
