"""What a word counts as in a row that has it t times. Training rows and queries are weighted alike."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..sparse import Floats, SparseCounts


class Weighting(NamedTuple):
    title: str  # in a menu
    phrase: str  # in a sentence
    apply: Callable[[SparseCounts], Floats]  # gives the new value of each entry
    note: str  # a sentence for readers who see the counts, if these are not plain ones
    scales_rows: bool = False
    uses_idf: bool = False  # The idf is applied later, to the sums, so that batches still add exactly.


def _unchanged(rows: SparseCounts) -> Floats:
    return rows.data


def _at_most_one(rows: SparseCounts) -> Floats:
    return np.minimum(rows.data, 1)


def _present(rows: SparseCounts) -> Floats:
    return np.sign(rows.data)


def _scaled(rows: SparseCounts) -> Floats:
    """log(1 + t), divided by the Euclidean length of the row's such values."""
    damped = np.log1p(rows.data)
    lengths = np.sqrt(rows.row_sums(np.nan_to_num(damped) ** 2))
    scaled: Floats = damped / rows.spread(np.where(lengths > 0, lengths, 1))
    return scaled


_ONCE = "Each row counts once, however often it holds the word."
PLAIN = Weighting("Counts", "plain counts", _unchanged, "")
AT_MOST_ONE = Weighting("Once a row", "each word counted once in a row", _at_most_one, _ONCE)
PRESENCE = Weighting("Presence", "only whether each word is present", _present, _ONCE)
# The choices of the `weighting` setting.
WEIGHTINGS = {
    "counts": PLAIN,
    "binary": AT_MOST_ONE,
    "scaled": Weighting(
        "Scaled by length",
        "counts scaled by the length of their row",
        _scaled,
        "Each count is scaled by the length of its row.",
        scales_rows=True,
    ),
    "tfidf": Weighting(
        "Tf-idf",
        "tf-idf weights",
        _scaled,
        "Each count is weighted by tf-idf.",
        scales_rows=True,
        uses_idf=True,
    ),
}
