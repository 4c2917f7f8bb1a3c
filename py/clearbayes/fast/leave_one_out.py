"""Each training row's log likelihood under the model of all the other rows, by subtracting its own counts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..formulas.smoothed import pseudocount
from ..models.bernoulli import Bernoulli
from ..models.binary import Binary
from ..models.categorical import Categorical
from ..models.complement import Complement
from ..models.event_model import EventModel
from ..models.multinomial import Multinomial
from ..sparse import Floats, Ints, Mask, SparseCounts
from .blocks import blocks, positions_by_key
from .words import absent_logs

LeftOutRows = tuple[Ints, Floats, Mask]  # some rows, their log likelihoods, and which have known features


def of_categories(model: EventModel[Any, Any], rows: Ints, y: Ints) -> Iterator[LeftOutRows] | None:
    """None if this model cannot lose a row by subtraction."""
    return _categories(model, rows[:, 0], y) if type(model) is Categorical else None


def of_words(
    model: EventModel[Any, Any], rows: SparseCounts, y: Ints, unique: Mask, present: Mask
) -> Iterator[LeftOutRows] | None:
    """`unique` marks the words that leave the vocabulary with their row, and `present` the rows with text."""
    if type(model) not in (Multinomial, Binary, Complement, Bernoulli) or np.isnan(rows.data).any():
        return None
    assert isinstance(model, Multinomial | Bernoulli)
    return _words(model, rows, y, unique, present) if np.all(model.probability.alpha) else None


def _categories(model: Categorical, codes: Ints, y: Ints) -> Iterator[LeftOutRows]:
    classes = len(model.statistics.rows)
    # A value that no other row has is left out. So for every row that is scored, K stays as it is.
    shared = np.append(model.statistics.count.sum(axis=0) > 1, False)[codes] & model.is_known(codes)
    for block in blocks(len(y), classes):
        rows = np.arange(*block.indices(len(y)))
        known = rows[shared[rows]]
        p, own = model.probability.take(codes[known]), _is_own_class(y[known], classes)
        log = np.zeros((len(rows), classes))
        log[shared[rows]] = replace(p, count=p.count - own, total=np.subtract(p.total, own)).log.T
        yield rows, log, shared[rows]


def _words(
    model: Multinomial | Bernoulli, counts: SparseCounts, y: Ints, unique: Mask, present: Mask
) -> Iterator[LeftOutRows]:
    classes, leaves = len(model.statistics.rows), unique[counts.indices]
    lost = counts.row_sums(leaves.astype(float)).astype(np.intp)
    staying, lengths = counts.keep(~leaves), counts.row_sums(counts.data)
    absent = _absences(model, counts, y) * present[:, None] if isinstance(model, Bernoulli) else None
    for fewer, alike in positions_by_key(lost):
        for block in blocks(len(alike), classes * (1 + len(counts.data) // len(y)) // 8):
            rows = alike[block]
            some = staying.take(rows)
            p, own = model.probability.take(some.indices), _is_own_class(some.spread(y[rows]), classes)
            if isinstance(model, Bernoulli):
                p = replace(p, count=p.count - own, total=np.subtract(p.total, own))
            else:
                own, size = own ^ isinstance(model, Complement), model.vocabulary_size - fewer
                count = (p.count - own * some.data).clip(0)
                total = (p.total - own * some.spread(lengths[rows])).clip(0)
                alpha = pseudocount(model.alpha, model.m, size)
                p = replace(p, count=count, total=total, alpha=alpha, outcomes=size)
            log = np.column_stack([some.row_sums(terms) for terms in model.log_factors(p) * some.data])
            yield rows, log if absent is None else log + absent[rows], np.diff(some.indptr) > 0


def _absences(model: Bernoulli, counts: SparseCounts, y: Ints) -> Floats:
    """What the words that each row lacks add to each class. The row's own class has one row fewer."""
    p = model.probability_of_absence
    without = replace(p, count=(p.count - 1).clip(0), total=np.maximum(p.total - 1, 0))
    is_own = _is_own_class(y, len(p.count)).T
    return np.where(is_own, absent_logs(counts, without.log), absent_logs(counts, p.log))


def _is_own_class(y: Ints, classes: int) -> Mask:
    """Of shape (classes, rows)."""
    return np.asarray(y == np.arange(classes)[:, None])
