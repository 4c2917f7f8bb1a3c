"""What a bag of words is counted into, and the vocabulary that a model draws from those counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.counts import Counts
from ...sparse import Floats, Ints, SparseCounts


class Bags(NamedTuple):
    counts: SparseCounts  # as written; NaN for a count that is missing
    present: NDArray[np.bool_]  # False for a blank row, which is missing rather than lacking every word

    def take(self, rows: Ints, axis: int = 0) -> Bags:
        return Bags(self.counts.take(rows), self.present[rows])


@dataclass(frozen=True)
class WordCounts:
    counts: Counts
    documents: Floats  # for each word, the weight of the rows that hold it

    def __add__(self, other: WordCounts) -> WordCounts:
        return WordCounts(self.counts + other.counts, self.documents + other.documents)

    def placed(self, classes: Ints, features: Ints, shape: tuple[int, int]) -> WordCounts:
        documents = np.zeros(shape[1])
        documents[features] = self.documents
        return WordCounts(self.counts.placed(classes, features, shape), documents)


def tallied(counts: SparseCounts, tally: str) -> SparseCounts:
    """What each row adds for each word.

    For "scaled" and tf-idf this is log(1 + count), scaled so that the row has length 1. The idf is applied
    afterwards, to the sums, so that rows counted apart still add exactly.
    """
    if tally == "counts":
        return counts
    if tally in ("scaled", "tfidf"):
        damped = np.log1p(counts.data)
        lengths = np.sqrt(counts.row_sums(np.nan_to_num(damped) ** 2))
        return counts._replace(data=damped / counts.spread(np.where(lengths > 0, lengths, 1)))
    return counts._replace(data=np.sign(counts.data) if tally == "presence" else np.minimum(counts.data, 1))


class Lexicon:
    """The counted words that a model uses: never one that only held-out or deleted rows had."""

    def __init__(
        self, statistics: WordCounts, tally: str, min_count: int, *, fixed: bool, extra: bool
    ) -> None:
        """`fixed` keeps words that never occurred; `extra` adds one last, empty word for all unknown ones."""
        counts, documents = statistics.counts, statistics.documents
        seen = (documents > 0) | fixed
        self.words = np.flatnonzero(documents >= min_count if min_count > 1 else seen)
        self.size = len(self.words)
        self.tally = tally
        # One place more than there are counted words stands for any newer word.
        self.seen = np.append(seen, False)
        self.position = np.full(len(self.seen), self.size if extra else -1)
        self.position[self.words] = np.arange(self.size)
        self.whole = self.size == len(documents) and not extra

        count = counts.count if self.whole else counts.count.take(self.words, axis=1)
        self.idf = np.log((1 + counts.rows.sum()) / (1 + documents[self.words])) + 1
        if tally == "tfidf":
            count = count * self.idf
        if extra:
            count = np.pad(count, ((0, 0), (0, 1)))
        missing = None if counts.missing is None else counts.missing[:, self.words]
        self.counts = Counts(count, counts.rows, missing)

    def look_up(self, codes: Ints) -> Ints:
        """Each word's column in `counts`, or -1 for one that is left out."""
        return self.position[np.minimum(codes, len(self.position) - 1)]

    def rows(self, counts: SparseCounts) -> SparseCounts:
        """Raw counts as the event model scores them."""
        if self.tally in ("scaled", "tfidf"):
            counts = counts.keep(self.seen[np.minimum(counts.indices, len(self.seen) - 1)])
        counts = tallied(counts, self.tally)
        if not (self.whole and counts.width == self.size):
            counts = counts._replace(indices=self.look_up(counts.indices), width=self.counts.count.shape[1])
            counts = counts.keep(counts.indices >= 0)
        if self.tally == "tfidf":
            counts = counts._replace(data=counts.data * self.idf[counts.indices])
        return counts
