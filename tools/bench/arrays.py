"""Time the array estimators beside scikit-learn's on the same inputs, and check that the answers agree.

Run `python tools/bench/arrays.py [WORD ...]`; words choose the cases whose names hold them all.
Times are the best of several runs, in CPU time on one BLAS thread. We smooth on first use rather than in
`fit`, so "fit + probabilities" times both together on a new model.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from time import perf_counter, process_time
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

import clearbayes
from clearbayes.sparse import SparseCounts

COUNTING = ("Multinomial", "Complement", "Bernoulli")


class Result(NamedTuple):
    model: str
    data: str
    task: str
    ours: float  # seconds
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def measurements(rows: int, width: int, classes: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    return rng.normal(size=(rows, width)) + rng.normal(size=(classes, width))[y], y


def counts(rows: int, width: int, classes: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    return rng.poisson(rng.uniform(0.5, 1.5, (classes, width))[y]).astype(float), y


def words(rows: int, width: int, classes: int) -> tuple[Any, Any]:
    """Messages of about 25 words, of which a few are common and most are rare."""
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    row = rng.integers(rows, size=25 * rows)
    column = ((width * rng.random(len(row)) ** 3).astype(int) + y[row]) % width
    return sparse.csr_matrix((np.ones(len(row)), (row, column)), shape=(rows, width)), y


def codes(rows: int, width: int, classes: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    return rng.binomial(5, rng.uniform(0.3, 0.7, (classes, width))[y]), y


DENSE = [(200_000, 50, 10), (200_000, 4, 2), (4_000, 2_000, 3), (20_000, 100, 100), (500, 10, 3)]
SPARSE = [(50_000, 30_000, 2), (20_000, 50_000, 20), (10_000, 2_500, 77), (500, 2_000, 2)]
CASES: list[
    tuple[tuple[str, ...], Callable[[int, int, int], tuple[Any, Any]], list[tuple[int, int, int]]]
] = [
    (("Gaussian",), measurements, DENSE),
    (COUNTING, counts, DENSE),
    (COUNTING, words, SPARSE),
    (("Categorical",), codes, DENSE),
]


def race(ours: Callable[[], object], theirs: Callable[[], object], repeats: int = 1) -> tuple[float, float]:
    """The best time of each. They take turns, so that a busy machine slows both alike."""
    best = [np.inf, np.inf]
    start = process_time()
    for turn in range(20):
        for i, run in enumerate((ours, theirs)):
            before = process_time()
            for _ in range(repeats):
                run()
            best[i] = min(best[i], (process_time() - before) / repeats)
        if turn and process_time() - start > 0.3:
            break
    return best[0], best[1]


def compare(
    model: str, data: str, X: Any, y: Any, form: Callable[[Any], Any] = lambda X: X
) -> Iterator[Result]:
    """`form` turns X into what our estimator is given."""
    ours, theirs = getattr(clearbayes, f"{model}NaiveBayes")(), getattr(naive_bayes, f"{model}NB")()
    sides = [(ours, form(X), form(X[:1])), (theirs, X, X[:1])]
    answers = [estimator.fit(rows, y).predict_proba(rows) for estimator, rows, _ in sides]
    np.testing.assert_allclose(answers[0], answers[1], rtol=0, atol=1e-9)
    tasks: dict[str, Callable[[Any, Any, Any], object]] = {
        "fit": lambda m, rows, row: type(m)().fit(rows, y),
        "probabilities": lambda m, rows, row: m.predict_proba(rows),
        "fit + probabilities": lambda m, rows, row: type(m)().fit(rows, y).predict_proba(rows),
        "one-row predict": lambda m, rows, row: m.predict(row),
        "one-row partial_fit": lambda m, rows, row: m.partial_fit(row, y[:1]),
    }
    for task, run in tasks.items():
        times = race(partial(run, *sides[0]), partial(run, *sides[1]), 20 if "one-row" in task else 1)
        yield Result(model, data, task, *times)


def without_scipy(X: Any) -> SparseCounts:
    """The form in which text is counted, and the only sparse one in the page."""
    return SparseCounts(X.indptr, X.indices, X.data, X.shape[1])


def real_texts(wanted: Callable[[str], bool]) -> Iterator[Result]:
    """The message files in the folder CLEARBAYES_DATA, if it is set, as counts of words."""
    folder = os.environ.get("CLEARBAYES_DATA")
    for name, text, label in (("banking77_train.csv", 1, 2), ("SMSSpamCollection", 2, 1)) if folder else ():
        data = f"{name}, NumPy alone"
        models = [model for model in COUNTING if wanted(f"{model} {data}")]
        if models:
            table = clearbayes.read_table(f"{folder}/{name}")
            X = CountVectorizer(dtype=float).fit_transform(table[text])
            y = np.unique(table[label], return_inverse=True)[1]
            for model in models:
                yield from compare(model, data, X, y, without_scipy)


def import_time(statement: str) -> float:
    def once() -> float:
        start = perf_counter()
        subprocess.run([sys.executable, "-c", statement], check=True)
        return perf_counter() - start

    return min(once() for _ in range(3))


def run(*words: str) -> Iterator[Result]:
    def wanted(name: str) -> bool:
        return all(word in name for word in words)

    with threadpool_limits(1):
        for models, make, shapes in CASES:
            for shape in shapes:
                data = "{} {}x{}, {} classes".format(make.__name__, *shape)
                chosen = [m for m in models if wanted(f"{m} {data}")]
                if chosen:
                    X, y = make(*shape)
                    for model in chosen:
                        yield from compare(model, data, X, y)
        yield from real_texts(wanted)
    if wanted("import"):
        ours = import_time("from clearbayes import GaussianNaiveBayes, MultinomialNaiveBayes")
        yield Result("any", "a new process", "import", ours, import_time("import sklearn.naive_bayes"))


def main() -> None:
    ratios: dict[str, list[float]] = {}
    for result in run(*sys.argv[1:]):
        model, data, task, ours, theirs = result
        print(f"{model:12}{data:37}{task:20}{ours * 1e3:9.3f} ms{theirs * 1e3:9.3f} ms{result.ratio:6.1f}x")
        family = model if model in ("Gaussian", "any") else "Discrete"
        family = "NumPy alone" if "NumPy alone" in data else family
        ratios.setdefault(f"{family}: {task}", []).append(result.ratio)
    for name, values in ratios.items():
        print(f"{name:32} geometric mean {geometric_mean(values):5.1f}x, least {min(values):5.1f}x")


if __name__ == "__main__":
    main()
