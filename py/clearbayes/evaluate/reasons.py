"""For many rows at once: the words and cells that most favour the predicted class over the runner-up."""

from typing import Any

import numpy as np

from ..classifier.encoded import Encoded
from ..classifier.fitted import Fitted
from ..classifier.parts.bags import BagPart
from ..classifier.parts.lexicon import Bags
from ..classifier.parts.numbers import GaussianPart
from ..classifier.parts.part import Part
from ..data.cells import texts
from ..data.phrases import shorten
from ..data.tokens import TextOptions, normalise
from ..data.vocabulary import Vocabulary, count_texts
from ..models.bernoulli import Bernoulli
from ..models.fast.blocks import blocks
from ..sparse import Floats, Ints, SparseCounts

ZERO = -1e9  # stands for log 0, so that two of them cancel
LEAST_PUSH = 1e-9
LONGEST_WORD = 30

Top = tuple[Ints, Floats]  # each (rows, n): what the reasons are, and their pushes


class Reasons:
    """A factor's push is what it adds to the winner's score less what it adds to the runner-up's.

    The prior, and words that a row lacks, are not given as reasons.
    """

    def __init__(self, fitted: Fitted, data: Encoded, most: int) -> None:
        self._fitted, self._most = fitted, most
        self._cells = {name: texts(data.cells[name]) for name in fitted.used} if most else {}
        self._columns = Vocabulary(fitted.used)
        self._words = Vocabulary()  # numbered after the columns
        self._tables: dict[object, Floats] = {}
        self.codes = np.full((data.size, most), -1, np.int32)

    def __getitem__(self, row: int) -> list[str]:
        """A row's reasons, strongest first: a word, or such as "outlook = sunny"."""
        return [self._name(code, row) for code in self.codes[row].tolist() if code >= 0]

    def find(self, rows: Ints, data: Encoded, winner: Ints, rival: Ints) -> None:
        """Work out the reasons for some rows, encoded as `data`."""
        found = [
            self._of_words(part, some, rows, winner, rival)
            if isinstance(part, BagPart)
            else self._of_cells(part, some, winner, rival)
            for part, some in zip(self._fitted.parts, data.arrays, strict=True)
        ]
        none = np.zeros((len(rows), self._most), np.intp)
        codes, pushes = map(np.hstack, zip(*found, (none, none), strict=True))
        order = np.argsort(-pushes, axis=1, kind="stable")[:, : self._most]
        codes, pushes = np.take_along_axis(codes, order, 1), np.take_along_axis(pushes, order, 1)
        real = (pushes > LEAST_PUSH) & (winner >= 0)[:, None]
        self.codes[rows] = np.where(real, codes, -1)

    def _name(self, code: int, row: int) -> str:
        if code >= len(self._columns):
            return self._words.terms[code - len(self._columns)]
        column = self._columns.terms[code]
        return f"{column} = {shorten(self._cells[column][row])}"

    def _of_cells(self, part: Part[Any, Any], values: Any, winner: Ints, rival: Ints) -> Top:
        pushes = np.empty((len(winner), len(part.columns)))
        for block in blocks(len(winner), part.classes * len(part.columns)):
            if isinstance(part, GaussianPart):
                terms = part.likelihood.terms(values[block]) * part.likelihood.informative
            else:
                terms = np.maximum(part.evidence(values[block]), ZERO)[:, :, None]
            each = np.arange(len(terms))
            pushes[block] = terms[each, winner[block]] - terms[each, rival[block]]
        return np.broadcast_to(self._columns.codes(part.columns, grow=False), pushes.shape), pushes

    def _of_words(self, part: BagPart, bags: Bags, rows: Ints, winner: Ints, rival: Ints) -> Top:
        lexicon, table = part.lexicon, self._table(part)
        counts = lexicon.rows(bags.counts)
        counts = counts.keep((counts.indices < lexicon.size) & (counts.data > 0))
        gap = table[counts.spread(winner), counts.indices] - table[counts.spread(rival), counts.indices]
        pushes = counts._replace(indices=lexicon.words[counts.indices], data=gap * counts.data)
        codes, top = self._strongest(part, pushes, part.vocabulary)
        if part.grouped or part.options.features != "characters":
            return codes, top
        # Overlapping runs of letters make poor reasons, so their pushes go to the words that they came from.
        cells, words = self._cells[part.columns[0]], Vocabulary()
        normal = [normalise(cells[row], part.options.tokenizer) for row in rows.tolist()]
        held = count_texts(normal, words, TextOptions("spaces"), grow=True)
        long = np.fromiter(map(len, words.terms), np.intp, len(words)) > LONGEST_WORD
        unspaced = 2 * held.row_sums(long[held.indices].astype(float)) >= np.diff(held.indptr)
        word_codes, word_top = self._strongest(part, _by_word(part, pushes, held, words), words)
        return np.where(unspaced[:, None], codes, word_codes), np.where(unspaced[:, None], top, word_top)

    def _table(self, part: BagPart) -> Floats:
        if part.key not in self._tables:
            model = part.likelihood
            if isinstance(model, Bernoulli):
                log = model.present.telling_log
            else:
                log = model.log_factors(model.ratio)
            self._tables[part.key] = np.maximum(log, ZERO)
        return self._tables[part.key]

    def _strongest(self, part: BagPart, pushes: SparseCounts, vocabulary: Vocabulary) -> Top:
        terms, top = _largest(pushes.keep(pushes.data > LEAST_PUSH), self._most)
        used = np.flatnonzero(np.bincount(terms[top > 0]))
        several = sum(other.name == "text" for other in self._fitted.parts) > 1 and not part.grouped
        prefix = f"{part.columns[0]}: " if several else ""
        names = [prefix + shorten(vocabulary.terms[term]) for term in used.tolist()]
        codes = np.append(self._words.codes(names, grow=True) + len(self._columns), -1)
        return codes[np.searchsorted(used, terms)], top


def _largest(entries: SparseCounts, most: int) -> Top:
    """Each row's largest entries, all above 0, padded with zeros."""
    columns, values = np.zeros((entries.shape[0], most), np.intp), np.zeros((entries.shape[0], most))
    filled, left = np.flatnonzero(np.diff(entries.indptr)), entries.data.copy()
    starts = entries.indptr[filled].astype(np.intp)
    for rank in range(most if len(filled) else 0):
        values[filled, rank] = np.maximum.reduceat(left, starts)
        hits = np.flatnonzero(left == entries.spread(values[:, rank]))
        first = hits[np.searchsorted(hits, starts)]
        columns[filled, rank], left[first] = entries.indices[first], 0
    return columns, values


def _by_word(part: BagPart, pushes: SparseCounts, held: SparseCounts, words: Vocabulary) -> SparseCounts:
    """Share each run's push among the row's words that hold it."""
    runs = count_texts(words.terms, part.vocabulary, part.options.text, grow=False).take(held.indices)
    offsets = np.arange(held.shape[0], dtype=np.int64) * len(part.vocabulary)
    keys = np.append(pushes.spread(offsets) + pushes.indices, np.iinfo(np.int64).max)
    wanted = runs.spread(held.spread(offsets)) + runs.indices
    places = np.searchsorted(keys, wanted)
    places[keys[places] != wanted] = len(keys) - 1
    times = runs.data * runs.spread(held.data)
    shares = times / np.bincount(places, times, len(keys))[places]
    return held._replace(data=runs.row_sums(np.append(pushes.data, 0)[places] * shares))
