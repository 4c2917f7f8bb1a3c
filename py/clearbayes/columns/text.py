"""A text column. Each cell is a text, or a dict that already counts its words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import compress, count
from numbers import Real
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from ..data.cells import texts
from ..data.tokens import TextOptions, normalise, tokens
from ..data.vocabulary import Vocabulary
from ..fast.count_texts import count_texts
from ..sparse import Ints, Mask, SparseCounts, stack
from .encoder import CellProblem, EncodedColumns, Encoder
from .schema import Columns


class Bags(NamedTuple):
    counts: SparseCounts  # as written; NaN for a count that is missing
    present: Mask  # False for a blank row, which is missing and does not merely lack every word

    def take(self, rows: Ints, axis: int = 0) -> Bags:
        return Bags(self.counts.take(rows), self.present[rows])


class TextEncoder(Encoder[Bags]):
    options: TextOptions

    def learn(self, cells: Columns, earlier: EncodedColumns[Bags] | None) -> EncodedColumns[Bags]:
        problems: list[CellProblem] = []
        # Words that were typed and deleted stay in the vocabulary, until there are too many of them.
        if earlier and len(earlier.encoder.vocabulary) <= 1000 + 2 * _different_words(earlier.rows):
            vocabulary, bags = self._after_edit(earlier, cells[self.names[0]])
        else:
            vocabulary = Vocabulary()
            bags = self._count(cells[self.names[0]], vocabulary, True, problems)
        return EncodedColumns(replace(self, vocabulary=vocabulary), bags, problems, cells)

    def encode(self, cells: Columns, problems: list[CellProblem], keep_unknown: bool = False) -> Bags:
        if keep_unknown:
            return self.with_words(cells, problems)[1]
        return self._count(cells[self.names[0]], self.vocabulary, False, problems)

    def with_words(self, cells: Columns, problems: list[CellProblem]) -> tuple[list[str], Bags]:
        """The word of each entry, and counts in which every unknown word is kept, in one last column."""
        own, unknown = Vocabulary(), len(self.vocabulary)
        counts, present = self._count(cells[self.names[0]], own, True, problems)
        codes = self.vocabulary.codes(own.terms, grow=False)
        indices = np.where(codes < 0, unknown, codes)[counts.indices]
        renumbered = counts._replace(indices=indices, width=unknown + 1)
        return [own.terms[i] for i in counts.indices.tolist()], Bags(renumbered, present)

    def reads_like(self, other: Encoder[Bags]) -> bool:
        return isinstance(other, TextEncoder) and (other.names, other.options) == (self.names, self.options)

    def _count(self, column: Any, vocabulary: Vocabulary, grow: bool, problems: list[CellProblem]) -> Bags:
        if holds_word_counts(column):
            return self._count_dicts(column, vocabulary, grow, problems)
        documents = texts(column)
        counts = count_texts(documents, vocabulary, self.options, grow)
        present = np.diff(counts.indptr) > 0
        wordless = np.flatnonzero(~present)
        present[wordless] = [bool(documents[row].strip()) for row in wordless.tolist()]
        return Bags(counts, present)

    def _count_dicts(
        self, column: Any, vocabulary: Vocabulary, grow: bool, problems: list[CellProblem]
    ) -> Bags:
        """The keys are the words. They are not split, but they are put in lower case as a text would be."""
        words, times, lengths = list[str](), list[float](), [0]
        for row, cell in enumerate(column):
            given = cell if isinstance(cell, Mapping) else Counter(tokens(texts([cell])[0], self.options))
            bag = Counter[str]()
            for key, amount in given.items():
                word = normalise(key, self.options.tokenizer) if isinstance(key, str) else repr(key)
                if not isinstance(amount, Real | np.bool_) or not 0 <= float(amount) < 1e140:
                    fault = f"{key!r} has {amount!r:.40}, not a count"
                    problems.append(CellProblem(self.names[0], row, fault))
                elif amount and word not in self.options.stops:
                    bag[word] += amount  # type: ignore[assignment]
            words += bag
            times += bag.values()
            lengths.append(len(bag))
        codes = vocabulary.codes(words, grow)
        counts = SparseCounts(np.cumsum(lengths), codes, np.array(times, float), len(vocabulary))
        return Bags(counts.keep(codes >= 0), np.diff(counts.indptr) > 0)

    def _after_edit(self, earlier: EncodedColumns[Bags], new: list[str]) -> tuple[Vocabulary, Bags]:
        """Only the texts that differ are read again."""
        old, rows, vocabulary = earlier.cells[self.names[0]], earlier.rows, earlier.encoder.vocabulary.copy()
        shortest = min(len(old), len(new))
        head = next(compress(count(), map(ne, old, new)), shortest)
        tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shortest), shortest - head)
        fresh, end = self._count(new[head : len(new) - tail], vocabulary, True, []), len(old) - tail
        return vocabulary, Bags(
            stack([rows.counts.between(0, head), fresh.counts, rows.counts.between(end, len(old))]),
            np.concatenate([rows.present[:head], fresh.present, rows.present[end:]]),
        )


def holds_word_counts(column: Any) -> bool:
    """Is the first cell that is not missing a dict?"""
    if getattr(getattr(column, "dtype", None), "kind", "O") != "O":
        return False
    return isinstance(next((cell for cell in column if not isinstance(cell, float | None)), None), Mapping)


def _different_words(bags: Bags) -> int:
    return int(np.count_nonzero(np.bincount(bags.counts.indices)))
