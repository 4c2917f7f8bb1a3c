"""Numbering words and categories."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count, islice, repeat

import numpy as np

from ..sparse import Ints


class Vocabulary:
    """Distinct terms, numbered in the order in which they were first seen."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self.terms: list[str] = list(dict.fromkeys(terms))
        self.index: dict[str, int] = dict(zip(self.terms, count()))

    def __len__(self) -> int:
        return len(self.terms)

    def copy(self) -> Vocabulary:
        twin = Vocabulary()
        twin.terms, twin.index = self.terms.copy(), self.index.copy()
        return twin

    def codes(self, values: Sequence[str], grow: bool) -> Ints:
        """Each value's number. A new value is added if `grow`, and is -1 otherwise."""
        if not grow:
            return np.fromiter(map(self.index.get, values, repeat(-1)), np.intp, len(values))
        next_code = map(len, repeat(self.index))  # This is lazy, so it rises as the index grows.
        codes = np.fromiter(map(self.index.setdefault, values, next_code), np.intp, len(values))
        self.terms += reversed(list(islice(reversed(self.index), len(self.index) - len(self.terms))))
        return codes
