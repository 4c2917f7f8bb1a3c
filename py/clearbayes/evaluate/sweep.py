"""The cross-validated score at many alphas, from one count of each fold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ..classifier.options import Options
from ..classifier.parts.bags import BagPart
from ..classifier.parts.lexicon import Bags
from ..classifier.parts.numbers import GaussianPart, KernelPart
from ..classifier.parts.part import Part
from ..jobs import Job
from ..models.fast.logsums import weighted_logs
from ..models.fast.products import split_missing
from ..models.multinomial import Multinomial
from ..sparse import Floats, Ints, SparseCounts
from .dataset import Dataset
from .scored import Scored, relative, steps
from .splits import members

ALPHAS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50)
SIDE_BY_SIDE = 48  # classes times alphas in one product, which with few classes costs little more than one


class Sweep(NamedTuple):
    """One entry for each alpha. The log loss is without any temperature."""

    alphas: Floats
    accuracy: Floats
    log_loss: Floats
    rows: int

    @property
    def best(self) -> int:
        """The position of the most accurate alpha; among equals, that with the lowest log loss."""
        return int(np.lexsort((self.log_loss, -self.accuracy))[0])


def sweeping(dataset: Dataset, options: Options, folds: Ints, alphas: Sequence[float] = ALPHAS) -> Job[Sweep]:
    """`folds` comes from `splits`. Each is counted once, so leave-one-out suits only small tables here."""
    dataset.check_classes()
    variants = [options.changed(alpha=alpha, m=None) for alpha in alphas]
    size, done = int((folds >= 0).sum()), 0
    right, loss = np.zeros((2, len(alphas)))
    for fitted, held in dataset.models(options, members(folds)):
        for rows, data in steps(held.data, len(dataset.classes)):
            y = held.y[rows]
            streams = list(map(evidences, fitted.parts, data.arrays, repeat(variants)))
            for i in range(len(variants)):
                scores = np.empty((len(y), len(fitted.classes)), order="F")
                scores[:] = fitted.log_prior
                for evidence in map(next, streams):
                    scores += evidence if len(streams) == 1 else relative(np.asfortranarray(evidence))
                scored = Scored(relative(scores), np.zeros(len(y), bool))
                right[i] += np.count_nonzero(scored.predicted() == y)
                loss[i] += scored.losses(y, 1.0).sum()
                done += len(y)
                yield {"fraction": done / (size * len(variants)), "text": "Trying each alpha"}
    return Sweep(np.array(alphas, float), right / size, loss / size, size)


def evidences(part: Part[Any, Any], rows: Any, variants: Sequence[Options]) -> Iterator[Floats]:
    """A fitted part's evidence for these rows under each of some options, which differ only in alpha."""
    first = part.using(variants[0])
    if isinstance(first, GaussianPart | KernelPart):
        return repeat(first.evidence(rows), len(variants))
    if isinstance(first, BagPart) and isinstance(first.likelihood, Multinomial):
        return _word_evidences(first, first.likelihood, rows, variants)
    return (part.using(options).evidence(rows) for options in variants)


def _word_evidences(
    part: BagPart, model: Multinomial, bags: Bags, variants: Sequence[Options]
) -> Iterator[Floats]:
    """Look the rows' words up once, and smooth only those."""
    counts = split_missing(part.lexicon.rows(bags.counts))[0]
    assert isinstance(counts, SparseCounts)
    used = np.bincount(counts.indices, minlength=counts.width) > 0
    counts = counts._replace(indices=(np.cumsum(used) - 1)[counts.indices], width=int(used.sum()))
    ratio = model.ratio.take(np.flatnonzero(used))
    together = max(1, SIDE_BY_SIDE // part.classes)
    for start in range(0, len(variants), together):
        alphas = [options.alpha_for(ratio.outcomes) for options in variants[start : start + together]]
        tables = [model.log_factors(replace(ratio, alpha=alpha)) for alpha in alphas]
        table = np.concatenate(tables) if len(tables) > 1 else tables[0]
        yield from np.split(weighted_logs(counts, table), len(tables), axis=1)
