"""Bags of words: a text column, or all the count columns."""

from abc import abstractmethod
from itertools import compress, count
from operator import ne

import numpy as np
from numpy.typing import NDArray

from ...data.cells import texts
from ...data.vocabulary import Vocabulary, count_texts
from ...models.bernoulli import Bernoulli
from ...models.complement import Complement
from ...models.counts import Counts
from ...models.likelihood import Ratio
from ...models.multinomial import Multinomial
from ...sparse import Floats, Ints, SparseCounts, stack
from ..inputs import Columns
from ..terms import Factors, LeftOut, Problem, Role
from .lexicon import Bags, Lexicon, WordCounts, tallied
from .part import Explained, Part, Possible, refuse


class BagPart(Part[Bags, WordCounts]):
    likelihood: Multinomial | Bernoulli

    def count(self, rows: Bags, y: Ints, weight: Floats | None) -> WordCounts:
        counts = rows.counts._replace(width=self.width)
        if not rows.present.all():
            weight = np.where(rows.present, 1.0 if weight is None else weight, 0.0)
        with np.errstate(over="ignore"):
            added = Counts.of(tallied(counts, self.options.tally), y, weight, self.classes)
        # Only a count column can hold an entry that is not above 0: a missing one.
        held = counts.keep(counts.data > 0) if self.grouped else counts
        documents = np.bincount(held.indices, None if weight is None else held.spread(weight), self.width)
        return WordCounts(added if weight is None else added.checked(), documents.astype(float))

    @property
    def smooths_unknown(self) -> bool:
        options = self.options
        return options.unknown_words != "drop" and options.tally in ("counts", "binary") and not self.grouped

    @property
    def lexicon(self) -> Lexicon:
        least, extra = self.options.min_count, self.smooths_unknown
        return self.derived(
            (least, extra),
            lambda: Lexicon(self.statistics, self.options.tally, least, fixed=self.grouped, extra=extra),
        )

    def smooth(self) -> Multinomial | Bernoulli:
        options, lexicon = self.options, self.lexicon
        if options.event_model == "bernoulli":
            return Bernoulli(lexicon.counts, options.alpha_for(2))
        size = lexicon.size + (self.smooths_unknown and options.unknown_words == "slot")
        model = Complement if options.event_model == "complement" else Multinomial
        return model(lexicon.counts, options.alpha_for(size), size)

    def log_likelihood(self, rows: Bags) -> Floats:
        log = self.likelihood.log_likelihood(self.lexicon.rows(rows.counts))
        log[~rows.present] = 0
        return log

    def evidence(self, rows: Bags, possible: Possible = None) -> Floats:
        log = self.likelihood.evidence(self.lexicon.rows(rows.counts))
        log[~rows.present] = 0
        return log

    def informed(self, rows: Bags) -> NDArray[np.bool_]:
        counts = self.lexicon.rows(rows.counts)
        return counts.row_sums(((counts.indices < self.lexicon.size) & (counts.data > 0)).astype(float)) > 0

    @abstractmethod
    def named(self, cells: Columns, row: Bags) -> tuple[list[str], SparseCounts]:
        """One row's raw counts, with the word of each entry."""

    def column_of(self, word: str) -> str:
        return word if self.grouped else self.columns[0]

    def explain(self, cells: Columns, row: Bags) -> Explained:
        if not row.present[0]:
            return [], [LeftOut(column, "", "missing") for column in self.columns]
        words, raw = self.named(cells, row)
        lexicon, model = self.lexicon, self.likelihood
        kept = lexicon.look_up(raw.indices) >= 0
        seen = lexicon.seen[np.minimum(raw.indices, self.width)]
        left_out = [
            LeftOut(self.column_of(words[i]), words[i], "too rare" if seen[i] else "never seen")
            for i in np.flatnonzero(~kept)
        ]
        words, scored = list(compress(words, kept)), lexicon.rows(raw)
        known = ~np.isnan(scored.data)
        left_out += [LeftOut(word, "", "missing") for word in compress(words, ~known)]
        words, codes, power = list(compress(words, known)), scored.indices[known], scored.data[known]

        def factors(role: Role, words: list[str], power: Floats, ratio: Ratio, log: Floats) -> Factors:
            columns = words if self.grouped else self.columns * len(words)
            return Factors(role, columns, words, power, log * power, ratio)

        if isinstance(model, Multinomial):
            ratio = model.ratio.take(codes)
            role: Role = "complement" if isinstance(model, Complement) else "word"
            return [factors(role, words, power, ratio, model.log_factors(ratio))], left_out
        lacking = np.delete(np.arange(lexicon.size), scored.indices)
        names = list(map(self.vocabulary.terms.__getitem__, lexicon.words[lacking].tolist()))
        present, absent = model.present.take(codes), model.absent.take(lacking)
        return [
            factors("word", words, power, present, present.telling_log),
            factors("absent", names, np.ones(len(names)), absent, model.absent.telling_log[:, lacking]),
        ], left_out


class TextPart(BagPart):
    name = "text"

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Bags:
        documents = texts(cells[self.columns[0]])
        if grow or self.options.unknown_words == "drop":
            counts = count_texts(documents, self.vocabulary, self.options.text, grow)
        else:
            counts = self._with_unknown(documents)[1]
        present = np.diff(counts.indptr) > 0
        wordless = np.flatnonzero(~present)
        present[wordless] = [bool(documents[row].strip()) for row in wordless.tolist()]
        return Bags(counts, present)

    def _with_unknown(self, documents: list[str]) -> tuple[list[str], SparseCounts]:
        """Counts in which every unknown word is kept, in one last column, and the word of each entry."""
        own = Vocabulary()
        counts = count_texts(documents, own, self.options.text, grow=True)
        codes, unknown = self.vocabulary.codes(own.terms, grow=False), len(self.vocabulary)
        indices = np.where(codes < 0, unknown, codes)[counts.indices]
        return [own.terms[i] for i in counts.indices.tolist()], counts._replace(
            indices=indices, width=unknown + 1
        )

    def named(self, cells: Columns, row: Bags) -> tuple[list[str], SparseCounts]:
        return self._with_unknown(texts(cells[self.columns[0]]))

    def is_cluttered(self, rows: Bags) -> bool:
        """Words that were typed and deleted stay in the vocabulary. Are there enough to start afresh?"""
        return len(self.vocabulary) > 1000 + 2 * int(np.count_nonzero(np.bincount(rows.counts.indices)))

    def edited(self, rows: Bags, old: list[str], new: list[str]) -> Bags:
        """The training rows `old`, encoded as `rows`, after an edit: only the texts that differ are read."""
        shortest = min(len(old), len(new))
        head = next(compress(count(), map(ne, old, new)), shortest)
        tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shortest), shortest - head)
        fresh = self.encode({self.columns[0]: new[head : len(new) - tail]}, True, [])
        end = len(old) - tail
        return Bags(
            stack([rows.counts.between(0, head), fresh.counts, rows.counts.between(end, len(old))]),
            np.concatenate([rows.present[:head], fresh.present, rows.present[end:]]),
        )


class CountPart(BagPart):
    name = "count"
    grouped = True

    def table(self, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        return np.column_stack([self._counts(column, cells, grow, problems) for column in self.columns])

    def encode(self, cells: Columns, grow: bool, problems: list[Problem]) -> Bags:
        table = self.table(cells, grow, problems)
        present = np.asarray(~np.isnan(table).all(axis=1))
        held = (table != 0) & present[:, None]
        indptr = np.concatenate([[0], np.cumsum(held.sum(axis=1))])
        return Bags(SparseCounts(indptr, np.nonzero(held)[1], table[held], len(self.columns)), present)

    def _counts(self, column: str, cells: Columns, grow: bool, problems: list[Problem]) -> Floats:
        values = self.numbers(column, cells, grow, problems)
        values = refuse(column, cells, values, values > 1e140, "is too large for a count", problems)
        return refuse(column, cells, values, values < 0, "is negative, which a count cannot be", problems)

    def named(self, cells: Columns, row: Bags) -> tuple[list[str], SparseCounts]:
        return [self.columns[j] for j in row.counts.indices.tolist()], row.counts
