"""Handlers that the benchmark copies into the page's worker, to time the site's own Python."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from clearbayes import NaiveBayes
from clearbayes.app.dispatch import handler
from clearbayes.app.workbench import Workbench
from clearbayes.classifier.training import read_training
from clearbayes.evaluate.dataset import Dataset
from clearbayes.evaluate.sweep import ALPHAS, sweeping
from clearbayes.jobs import finish


def _best(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = perf_counter()
        answer = work()
        times.append(perf_counter() - start)
    return min(times), answer


@handler
def train_and_score(bench: Workbench) -> tuple[float, list[int], list[float]]:
    """Seconds from raw text to every row's probabilities, then each row's likeliest class and its share."""
    texts, labels = bench.columns
    seconds, shares = _best(lambda: NaiveBayes().fit(texts, labels).predict_proba(texts), 7)
    return seconds, shares.argmax(axis=1).tolist(), shares.max(axis=1).tolist()


@handler
def sweep(bench: Workbench) -> tuple[float, list[float]]:
    """Seconds from raw text to the accuracy at each alpha."""

    texts, labels = bench.columns

    def work() -> Any:
        rows, options = read_training(texts, labels), NaiveBayes(tokenizer="sklearn").options
        dataset = Dataset(rows.encode(options), rows.classes, rows.y)
        return finish(sweeping(dataset, options, np.arange(len(rows.y)) % 5, ALPHAS)).accuracy.tolist()

    return _best(work, 3)


@handler
def trace(bench: Workbench, on: bool) -> int:
    """The bytes allocated since tracing was turned on, and still held."""
    import tracemalloc

    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.start() if on else tracemalloc.stop()
    return held
