"""Raw text on CPython, beside scikit-learn's `CountVectorizer` and `MultinomialNB`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from clearbayes import NaiveBayes
from clearbayes.data.tokens import TextOptions, tokens

from . import corpus
from .harness import AGAINST_A_PEER, Row, contest

COLUMNS = AGAINST_A_PEER

ACCENTS = str.maketrans("aeoc", "àéöç")


def pipeline(**vectoriser: object) -> Any:
    return make_pipeline(CountVectorizer(**vectoriser), MultinomialNB())


def expected(texts: list[str], labels: list[str]) -> Any:
    """scikit-learn's probabilities from our words. It is timed with its own, quicker, way of splitting."""
    return pipeline(analyzer=lambda text: tokens(text, TextOptions())).fit(texts, labels).predict_proba(texts)


def compare(name: str, texts: list[str], labels: list[str], **vectoriser: object) -> Iterator[Row]:
    models = NaiveBayes(), pipeline(**vectoriser)
    fits = [partial(model.fit, texts, labels) for model in models]
    yield contest(f"{name}: to a model", fits[0], fits[1], 2)
    scorings = [partial(model.predict_proba, texts) for model in models]
    np.testing.assert_allclose(scorings[0](), expected(texts, labels), atol=1e-9)
    yield contest(f"{name}: to probabilities", scorings[0], scorings[1], 2)


def run() -> Iterator[Row]:
    texts, labels = corpus.texts("banking77_train.csv").values()
    yield from compare(
        "ASCII (banking77)", [text.encode("ascii", "ignore").decode() for text in texts], labels
    )
    yield from compare("Accented (banking77, respelt)", [text.translate(ACCENTS) for text in texts], labels)
    texts, labels = corpus.texts("SMSSpamCollection").values()
    yield from compare("Mixed (SMS)", texts, labels)
    texts, labels = corpus.texts("chabsa_ja_train.tsv").values()
    yield from compare("Japanese (chABSA), peer at its defaults", texts, labels)
    yield from compare(
        "Japanese (chABSA), peer on letter pairs", texts, labels, analyzer="char", ngram_range=(2, 2)
    )
