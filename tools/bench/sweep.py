"""Time 20 alphas x 5 folds, from raw text to scores, beside scikit-learn, and check that the scores agree.

Run `python -m tools.bench.sweep`. Times are CPU time on one BLAS thread. Both peers measure accuracy alone;
we measure log loss too.
"""

from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from clearbayes import NaiveBayes
from clearbayes.evaluate import sweep_alpha
from clearbayes.evaluate.sweep import ALPHAS

from .corpus import labelled_rows

Sweeper = Callable[[list[str], Any, Any], Any]  # texts, labels and folds to the accuracy at each alpha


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


def timed(sweeper: Sweeper, runs: int, *arguments: Any) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = process_time()
        accuracy = sweeper(*arguments)
        times.append(process_time() - start)
    return min(times), accuracy


def main() -> None:
    print("| File | Clear Bayes | `GridSearchCV` over the pipeline | A loop that vectorises once a fold |")
    print("|---|--:|--:|--:|")
    for name in "banking77_train.csv", "SMSSpamCollection":
        rows = labelled_rows(name)
        arguments = next(iter(rows.cells.values())), rows.y, np.arange(len(rows.y)) % 5
        seconds, accuracy = timed(ours, 5, *arguments)
        cells = [name, f"{seconds:.2f} s"]
        for peer, runs in (grid_search, 1), (loop, 3):
            theirs, expected = timed(peer, runs, *arguments)
            np.testing.assert_allclose(accuracy, expected, atol=1e-12)
            cells.append(f"{theirs:.2f} s ({theirs / seconds:.1f}x)")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
