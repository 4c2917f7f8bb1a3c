"""The categorical model: a column is a die, weighted differently for each class."""

import numpy as np

from ..sparse import Floats, Ints
from .counts import Counts
from .likelihood import Likelihood, Ratio


def count_categories(codes: Ints, y: Ints, weight: Floats | None, shape: tuple[int, int]) -> Counts:
    """Count one column's values in each class. `shape` is (classes, categories); code -1 is missing."""
    classes, categories = shape
    cells = np.bincount(y * (categories + 1) + (codes + 1), weight, classes * (categories + 1))
    count = cells.reshape(classes, categories + 1)[:, 1:].astype(float)
    return Counts(count, count.sum(axis=1))


class Categorical(Likelihood):
    """P(v | c) = (n_vc + alpha) / (n_c + alpha K), where K is the number of categories seen in the column.

    With `declared`, every column of the counts is a category, seen or not.

    >>> sunny_and_rainy = count_categories(np.array([0, 0, 1]), np.array([0, 0, 1]), None, shape=(2, 2))
    >>> np.exp(Categorical(sunny_and_rainy, alpha=1).log_likelihood(np.array([0]))).round(2)  # 3/4, 1/3
    array([[0.75, 0.33]])
    """

    def __init__(self, counts: Counts, alpha: float, *, declared: bool = False) -> None:
        self.seen = counts.count.any(axis=0) | declared
        self.ratio = Ratio(counts.count, counts.total, alpha, int(self.seen.sum()))

    def log_likelihood(self, X: Ints) -> Floats:
        """X holds one code for each row. A value that is missing (-1) or was never seen is left out."""
        log = np.where(self.seen, self.ratio.telling_log, 0.0).T
        left_out = np.zeros((1, log.shape[1]))
        return np.concatenate([log, left_out]).take(np.minimum(X, len(log)), axis=0)
