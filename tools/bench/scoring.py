"""banking77 in the page's worker, beside native scikit-learn and npm's classifiers in the same Chromium."""

import subprocess
from collections.abc import Iterator

import numpy as np

from . import corpus, sweep, text
from .browser import ROOT, App, running
from .harness import AGAINST_A_PEER, Row, race, versus

COLUMNS = AGAINST_A_PEER

# One row in how many each scores, and the least share of our answers that it must give. The second is slow,
# and ranks classes by their odds against all the rest pooled, which is not quite the posterior.
PACKAGES = {"bayes": (1, 0.98), "wink-naive-bayes-text-classifier": (20, 0.7)}
BUNDLE = """import {build} from "vite";
const lib = {entry: "tools/bench/peers.js", formats: ["iife"], name: "peers"};
const [{output}] = await build({configFile: false, logLevel: "silent", build: {lib, write: false}});
process.stdout.write(output[0].code);"""


def packages(app: App, columns: corpus.Columns, seconds: float, answers: list[int]) -> Iterator[Row]:
    page, classes = app.page.context.new_page(), np.unique(columns["label"])[answers]
    script = subprocess.check_output(
        ["node", "--input-type=module", "-e", BUNDLE], cwd=ROOT, encoding="utf-8"
    )
    page.add_script_tag(content=script)
    for name, (step, least) in PACKAGES.items():
        given = [name, *columns.values(), step]
        theirs, found = min(page.evaluate("(given) => trainAndScore(...given)", given) for _ in range(2))
        share = (classes[::step] == found).mean()
        assert share >= least, f"{name} gives only {share:.1%} of our answers."
        yield versus(f"The same, beside `{name}` ({share:.1%} of answers alike)", seconds, theirs, 3)


def run() -> Iterator[Row]:
    columns = corpus.texts("banking77_train.csv")
    texts, labels = columns.values()
    with running() as app:
        app.open(columns)
        seconds, answers, shares = app.python("train_and_score")
        np.testing.assert_allclose(shares, text.expected(texts, labels).max(axis=1), atol=1e-9)
        [theirs] = race(lambda: text.pipeline().fit(texts, labels).predict_proba(texts), budget=1.5)
        yield versus("Train and score every row, beside scikit-learn", seconds, theirs, 1.5, app.peak)
        yield from packages(app, columns, seconds, answers)

        seconds, accuracy = app.python("sweep")
        theirs, expected = sweep.searched("banking77_train.csv")
        np.testing.assert_allclose(accuracy, expected, atol=1e-12)
        yield versus("20 alphas x 5 folds, beside `GridSearchCV`", seconds, theirs, 5, app.peak)
