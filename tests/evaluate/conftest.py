import numpy as np
import pytest

from clearbayes.classifier.naive_bayes import NaiveBayes
from clearbayes.classifier.training import read_training
from clearbayes.evaluate.dataset import Dataset


@pytest.fixture
def mixed():
    """Makes a table with every kind of column, gaps, words that occur once and a class of one row."""

    def make(size=40, seed=0):
        rng = np.random.default_rng(seed)
        y = np.append(rng.integers(0, 3, size - 1), 3)
        table = {
            "note": [
                " ".join(
                    [f"w{w}" for w in rng.poisson(3 + 2 * c, rng.integers(0, 6))] + [f"only{i}"] * (i % 3)
                )
                for i, c in enumerate(y)
            ],
            "colour": [f"c{rng.poisson(1 + c)}" if i % 7 else "" for i, c in enumerate(y)],
            "size": [rng.normal(c, 1.0) if i % 9 else np.nan for i, c in enumerate(y)],
            "visits": rng.poisson(2 + y).tolist(),
            "ups": rng.poisson(1 + y).tolist(),
            "downs": rng.poisson(2, size).tolist(),
        }
        kinds = dict(zip(table, ["text", "category", "number", "number", "count", "count"], strict=True))
        return table, np.array(list("abcd"))[y], kinds

    return make


@pytest.fixture
def prepare():
    """Encodes rows, and gives them with the options."""

    def encode(X, y, **params):
        options, rows = NaiveBayes(**params).options, read_training(X, y)
        return Dataset(rows.encode(options), rows.classes, rows.y), options

    return encode
