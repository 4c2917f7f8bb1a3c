"""Which of the counted words a model uses, and how they are weighted."""

from functools import cached_property

import numpy as np

from ..immutable import Immutable
from ..models.weighting import Weighting
from ..sparse import Floats, Ints, Mask, SparseCounts
from ..statistics.counts import Counts, WordCounts


class Lexicon(Immutable, eq=True):
    """An encoder numbers every word in a table. A model never uses one that only held-out rows have."""

    statistics: WordCounts
    weighting: Weighting
    min_count: int
    keeps_unseen: bool  # A count column is part of the vocabulary even if it was always 0.
    smooths_unknown: bool  # One last word, with no counts, stands for all the unknown ones.

    @cached_property
    def seen(self) -> Mask:
        """By the encoder's numbers, with one place more for any word that the encoder does not know."""
        return np.append((self.statistics.documents > 0) | self.keeps_unseen, False)

    @cached_property
    def words(self) -> Ints:
        """The encoder's number for each word that the model uses."""
        is_used = self.statistics.documents >= self.min_count if self.min_count > 1 else self.seen
        return np.flatnonzero(is_used)

    @property
    def size(self) -> int:
        return len(self.words)

    @cached_property
    def position(self) -> Ints:
        """For each of the encoder's numbers, the model's number, or -1 for a word that is left out."""
        position = np.full(len(self.seen), self.size if self.smooths_unknown else -1)
        position[self.words] = np.arange(self.size)
        return position

    @cached_property
    def idf(self) -> Floats:
        rows, documents = self.statistics.counts.rows.sum(), self.statistics.documents[self.words]
        return np.asarray(np.log((1 + rows) / (1 + documents)) + 1)

    @property
    def _keeps_numbers(self) -> bool:
        return self.size == len(self.statistics.documents) and not self.smooths_unknown

    @cached_property
    def counts(self) -> Counts:
        """The statistics as the event model takes them."""
        counts = self.statistics.counts
        count = counts.count if self._keeps_numbers else counts.count.take(self.words, axis=1)
        if self.weighting.uses_idf:
            count = count * self.idf
        if self.smooths_unknown:
            count = np.pad(count, ((0, 0), (0, 1)))
        return Counts(count, counts.rows, None if counts.missing is None else counts.missing[:, self.words])

    @cached_property
    def commonest_first(self) -> Ints:
        return np.argsort(-self.counts.count[:, : self.size].sum(axis=0), kind="stable")

    def rows(self, counts: SparseCounts) -> SparseCounts:
        """Raw counts as the event model scores them."""
        if self.weighting.scales_rows:
            counts = counts.keep(self.seen[counts.indices])
        counts = counts._replace(data=self.weighting.apply(counts))
        if not (self._keeps_numbers and counts.width == self.size):
            width = self.size + self.smooths_unknown
            counts = counts._replace(indices=self.position[counts.indices], width=width)
            counts = counts.keep(counts.indices >= 0)
        if self.weighting.uses_idf:
            counts = counts._replace(data=counts.data * self.idf[counts.indices])
        return counts
