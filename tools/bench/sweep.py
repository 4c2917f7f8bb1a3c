"""20 alphas x 5 folds on CPython, from raw text to scores.

Both peers measure accuracy alone; we measure log loss too.
"""

from collections.abc import Iterator
from functools import cache, partial
from time import process_time
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from clearbayes import NaiveBayes
from clearbayes.evaluate import sweep_alpha
from clearbayes.evaluate.sweep import ALPHAS

from . import corpus
from .harness import AGAINST_A_PEER, Row, peak, race, versus

COLUMNS = AGAINST_A_PEER


def ours(texts: list[str], y: Any, folds: Any) -> Any:
    return sweep_alpha(NaiveBayes(tokenizer="sklearn"), texts, y, ALPHAS, folds).accuracy


def grid_search(texts: list[str], y: Any, folds: Any) -> Any:
    pipeline, grid = make_pipeline(CountVectorizer(), MultinomialNB()), {"multinomialnb__alpha": ALPHAS}
    results = GridSearchCV(pipeline, grid, cv=PredefinedSplit(folds), refit=False).fit(texts, y).cv_results_
    return np.average([results[f"split{fold}_test_score"] for fold in range(5)], 0, np.bincount(folds))


def loop(texts: list[str], y: Any, folds: Any) -> Any:
    right, column = np.zeros(len(ALPHAS)), np.array(texts, object)
    for train, test in PredefinedSplit(folds).split():
        vectoriser = CountVectorizer()
        known, held = vectoriser.fit_transform(column[train]), vectoriser.transform(column[test])
        for i, alpha in enumerate(ALPHAS):
            right[i] += (MultinomialNB(alpha=alpha).fit(known, y[train]).predict(held) == y[test]).sum()
    return right / len(y)


def inputs(name: str) -> tuple[list[str], Any, Any]:
    texts, labels = corpus.texts(name).values()
    return texts, np.unique(labels, return_inverse=True)[1], np.arange(len(texts)) % 5


@cache
def searched(name: str) -> tuple[float, Any]:
    """The seconds that `GridSearchCV` takes, and its accuracies."""
    given, start = inputs(name), process_time()
    accuracy = grid_search(*given)
    return process_time() - start, accuracy


def run() -> Iterator[Row]:
    for name in "banking77_train.csv", "SMSSpamCollection":
        sweeping, looping = partial(ours, *inputs(name)), partial(loop, *inputs(name))
        searching, expected = searched(name)
        np.testing.assert_allclose([sweeping(), looping()], [expected] * 2, atol=1e-12)
        (seconds, theirs), memory = race(sweeping, looping, budget=2), peak(sweeping)
        yield versus(f"{name}, beside `GridSearchCV` over the pipeline", seconds, searching, 20, memory)
        yield versus(
            f"{name}, beside a loop that vectorises once a fold", seconds, theirs, 2, memory, peak(looping)
        )
