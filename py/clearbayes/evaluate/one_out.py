"""Leave-one-out without fitting a model from scratch for each row.

Word and category counts lose one row by subtraction, for many rows at once. Other statistics are summed from
halves, quarters and so on of the rows, so that each row's model costs a couple of additions.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..classifier.options import Options
from ..classifier.parts.bags import BagPart
from ..classifier.parts.category import CategoryPart
from ..classifier.parts.lexicon import Bags
from ..classifier.parts.numbers import GaussianPart, PoissonPart
from ..classifier.parts.part import Part
from ..errors import InputError
from ..jobs import Job
from ..models.bernoulli import Bernoulli
from ..models.complement import Complement
from ..models.fast.blocks import blocks
from ..models.fast.logsums import absent_logs
from ..models.likelihood import Ratio
from ..sparse import Floats, Ints, SparseCounts
from .dataset import Dataset
from .scored import Scored
from .splits import members

MOST_ROWS_WITH_MOMENTS = 50_000  # linear, but with a Python loop over the rows
MOST_ROWS_REFITTED = 2_000  # each row's model is as large as the data

Piece = tuple[Ints, Floats, NDArray[np.bool_]]  # some rows, their evidence, and whether they had any


def leaving_one_out(dataset: Dataset, options: Options) -> Job[tuple[Scored, NDArray[np.bool_]]]:
    """Each row's scores under the model of all the others, and whether that model knew anything in it."""
    fitted, y, size = dataset.fit(options), dataset.y, len(dataset)
    parts = list(zip(fitted.parts, dataset.data.arrays, strict=True))
    streams = [_pieces(part, rows, y) for part, rows in parts]
    scored, informed, done = Scored.empty(size, len(dataset.classes)), np.zeros(size, bool), 0
    total = scored.scores
    total[:] = 0
    for stream in streams:
        for rows, evidence, known in stream:
            best = evidence.max(axis=1, keepdims=True)
            total[rows] += evidence - np.where(np.isinf(best), 0, best)
            informed[rows] |= known
            done += len(rows)
            if len(rows) > 1 or done % 50 == 0:
                yield {"fraction": done / (size * len(parts)), "text": "Leaving out each row"}
    for c, rows in enumerate(members(y)):
        others = replace(fitted, class_count=fitted.class_count - (np.arange(len(dataset.classes)) == c))
        scored.put(rows, Scored.of(others.log_prior, total[rows]))
    return scored, informed


def _pieces(part: Part[Any, Any], rows: Any, y: Ints) -> Iterator[Piece]:
    if isinstance(part, CategoryPart):
        return _categories(part, rows, y)
    if isinstance(part, BagPart) and _subtracts(part):
        return _bags(part, rows, y)
    moments = isinstance(part, GaussianPart | PoissonPart)
    most = MOST_ROWS_WITH_MOMENTS if moments else MOST_ROWS_REFITTED
    if len(y) > most:
        reason = (
            "tf-idf, scaled or missing counts, a minimum count, smoothed unknown words or an alpha of 0"
            if isinstance(part, BagPart)
            else f"{part.name} number columns"
        )
        raise InputError(f"With {reason}, leave-one-out takes at most {most:,} rows. Use folds instead.")
    return _by_halves(part, rows, y, np.arange(len(y)), None)


def _subtracts(part: BagPart) -> bool:
    options = part.options
    plain = options.tally not in ("scaled", "tfidf") and options.min_count == 1 and not part.smooths_unknown
    return plain and options.alpha_for(1) > 0 and part.statistics.counts.missing is None


def _by_halves(part: Part[Any, Any], rows: Any, y: Ints, inside: Ints, outside: Any) -> Iterator[Piece]:
    """`outside` is the statistics of all rows but those `inside`."""

    def counted(which: Ints) -> Part[Any, Any]:
        return part.counted(rows.take(which, axis=0), y[which], None, part.classes, part.options)

    halves = inside[: len(inside) // 2], inside[len(inside) // 2 :]
    for kept, other in (halves, halves[::-1]):
        model = counted(other)
        if outside is not None:
            model.statistics = outside + model.statistics
        if len(kept) > 1:
            yield from _by_halves(part, rows, y, kept, model.statistics)
        else:
            row = rows.take(kept, axis=0)
            yield kept, model.evidence(row), model.informed(row)


def _categories(part: CategoryPart, codes: Ints, y: Ints) -> Iterator[Piece]:
    ratio = part.likelihood.ratio
    # A value that no other row has is left out, so the number of categories matters only where it stays.
    shared = np.append(ratio.count.sum(axis=0) > 1, False)[codes]
    for block in blocks(len(y), part.classes):
        rows = np.arange(*block.indices(len(y)))
        known = rows[shared[rows]]
        own = _own(y[known], part.classes)
        evidence = np.zeros((len(rows), part.classes))
        less = replace(ratio, count=ratio.count[:, codes[known]] - own, total=ratio.total - own)
        evidence[shared[rows]] = less.log.T
        yield rows, evidence, shared[rows] & (ratio.outcomes > 1)


def _bags(part: BagPart, bags: Bags, y: Ints) -> Iterator[Piece]:
    lexicon, model = part.lexicon, part.likelihood
    counts = lexicon.rows(bags.counts)
    # A word that only this row holds leaves the vocabulary with it.
    leaves = (part.statistics.documents[lexicon.words] == 1)[counts.indices] & (not part.grouped)
    lost = counts.row_sums(leaves.astype(float)).astype(np.intp)
    staying, lengths = counts.keep(~leaves), counts.row_sums(counts.data)
    absent = _absences(model, counts, y) if isinstance(model, Bernoulli) else None
    for fewer, alike in enumerate(members(lost)):
        for block in blocks(len(alike), part.classes * (1 + len(counts.data) // len(y)) // 8):
            rows = alike[block]
            some = staying.take(rows)
            own = _own(some.spread(y[rows]), part.classes)
            if isinstance(model, Bernoulli):
                ratio = model.present.take(some.indices)
                log = replace(ratio, count=ratio.count - own, total=ratio.total - own).log
            else:
                own, size = own ^ isinstance(model, Complement), lexicon.size - fewer
                ratio = model.ratio.take(some.indices)
                count = (ratio.count - own * some.data).clip(0)
                total = (ratio.total - own * some.spread(lengths[rows])).clip(0)
                log = model.log_factors(Ratio(count, total, part.options.alpha_for(size), size))
            evidence = np.column_stack([some.row_sums(terms) for terms in log * some.data])
            if absent is not None:
                evidence += absent[rows] * bags.present[rows, None]
            yield rows, evidence, np.diff(some.indptr) > 0


def _absences(model: Bernoulli, counts: SparseCounts, y: Ints) -> Floats:
    """What the words that each row lacks add to each class. The row's own class has one row fewer."""
    ratio = model.absent
    less = replace(ratio, count=(ratio.count - 1).clip(0), total=(ratio.total - 1).clip(0))
    own = _own(y, len(ratio.count)).T
    return np.where(own, absent_logs(counts, less.log), absent_logs(counts, ratio.log))


def _own(y: Ints, classes: int) -> NDArray[np.bool_]:
    """Of shape (classes, rows): is this the row's class?"""
    return np.asarray(y == np.arange(classes)[:, None])
