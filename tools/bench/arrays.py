"""The array estimators on CPython, beside scikit-learn's, over many shapes of input.

We smooth on first use rather than in `fit`, so "fit + probabilities" times both together on a new model.
"""

import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn import naive_bayes

import clearbayes

from .harness import Row, megabytes, peak, race, verdict

COLUMNS = "Task", "Cases", "Geometric mean", "Least", "Target", "Peak memory (peer's)"

WRITE_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
COUNTING = ("Multinomial", "Complement", "Bernoulli")
# For the geometric mean of each family's ratios. In no case may we be slower.
TARGETS = {"Gaussian fit": 3, "Gaussian probabilities": 5, "One-row predict": 5, "One-row partial_fit": 5}


class Result(NamedTuple):
    ratio: float
    case: str
    peaks: list[int]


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


def compare(model: str, family: str, shape: str, X: Any, y: Any) -> Iterator[tuple[str, Result]]:
    sides = getattr(clearbayes, f"{model}NaiveBayes")(), getattr(naive_bayes, f"{model}NB")()
    ours, theirs = (estimator.fit(X, y).predict_proba(X) for estimator in sides)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
    row = X[:1]
    tasks: dict[str, Callable[[Any], object]] = {
        f"{family} fit": lambda m: type(m)().fit(X, y),
        f"{family} probabilities": lambda m: m.predict_proba(X),
        f"{family} fit + probabilities": lambda m: type(m)().fit(X, y).predict_proba(X),
        "One-row predict": lambda m: m.predict(row),
        "One-row partial_fit": lambda m: m.partial_fit(row, y[:1]),
    }
    for task, work in tasks.items():
        runners = [partial(work, side) for side in sides]
        times = race(*runners, repeats=10 if "One-row" in task else 1, budget=0.1)
        peaks = list(map(peak, runners)) if "+" in task else []
        yield task, Result(times[1] / times[0], f"{model}, {shape}", peaks)


def import_time(statement: str) -> float:
    """pip has compiled the peer to bytecode. The first run does the same for our checkout."""

    def once() -> float:
        start = perf_counter()
        subprocess.run([sys.executable, "-c", statement], check=True, env=os.environ | WRITE_BYTECODE)
        return perf_counter() - start

    return min(once() for _ in range(5))


def summary(task: str, results: list[Result], target: float) -> Row:
    mean, least = geometric_mean(result.ratio for result in results), min(results)
    peaks = max(result.peaks for result in results)
    return (
        task,
        str(len(results)),
        f"{mean:.1f}x",
        f"{least.ratio:.2f}x ({least.case})",
        verdict(f"{target}x, none slower", mean >= target and least.ratio >= 1),
        "{} ({})".format(*map(megabytes, peaks)) if peaks else "",
    )


def run() -> Iterator[Row]:
    results = defaultdict(list)
    for models, make, shapes in CASES:
        family = (
            "Gaussian" if make is measurements else f"Discrete, {'sparse' if make is words else 'dense'}:"
        )
        for shape in shapes:
            X, y = make(*shape)
            for model in models:
                for task, result in compare(model, family, "{:,} x {:,}, {} classes".format(*shape), X, y):
                    results[task].append(result)
    for task in sorted(results):
        yield summary(task, results[task], TARGETS.get(task, 2))
    together = [task for task in results if task.startswith("Discrete") and "+" not in task]
    yield summary("Discrete: all fits and probabilities", [r for task in together for r in results[task]], 2)
    ours = import_time("from clearbayes import GaussianNaiveBayes, MultinomialNaiveBayes")
    ratio = import_time("import sklearn.naive_bayes") / ours
    yield summary("Import", [Result(ratio, "in a new process", [])], 5)
