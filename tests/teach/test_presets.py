"""Each preset gives its source's figures, on each kind of column that it claims."""

import math
from decimal import Decimal

import numpy as np
import pytest

from clearbayes.app.questions import question_from
from clearbayes.document import new_column, new_document
from clearbayes.teach.presets import PRESETS

BY_ID = {preset.id: preset for preset in PRESETS}

# Preset, example, quantity, class, figure. The books' are as in tests/cases/textbook.json. Weka 3.6.14
# (NaiveBayesSimple, NaiveBayesMultinomial) and NLTK 3.10.4 gave the others.
FIGURES = [
    ("mitchell", "play_tennis", "posterior", "no", "0.795"),
    ("manning", "china", "score", "china", "0.0003"),
    ("jurafsky", "film_reviews", "score", "neg", "6.1e-5"),
    ("witten", "weather", "score", "no", "0.000136"),
    ("tan", "loan", "likelihood", "no", "0.0006"),
    ("tan", "loan", "likelihood", "yes", "4e-10"),
    ("han", "buys_computer", "score", "yes", "0.028"),
    ("wikipedia", "person", "score", "female", "5.378e-4"),
    ("weka", "play_tennis", "posterior", "no", "0.735"),
    ("weka", "buys_computer", "posterior", "yes", "0.754"),
    ("weka", "weather", "posterior", "no", "0.727"),
    ("weka", "china", "posterior", "china", "0.597"),
    ("weka", "film_reviews", "posterior", "neg", "0.623"),
    ("nltk", "play_tennis", "posterior", "no", "0.764001175952"),
    ("nltk", "buys_computer", "posterior", "yes", "0.775374094709"),
]
# A preset has to undo all of these.
ODD = {"alpha": 7.0, "m": 5.0, "prior": "uniform", "prior_alpha": 3.0, "var_smoothing": 0.3, "min_count": 2}
ODD |= {"unknown_words": "slot", "tokenizer": "spaces", "features": "word_pairs", "weighting": "tfidf"}
ODD |= {"stop_words": "no tokyo", "temperature": 2.0}


def as_counts(document):
    """A document of one text column, with a count column for each word in its place."""
    texts = [text.lower().split() for text, _ in document["rows"]]
    words = sorted({word for text in texts for word in text})
    columns = [{"name": word, "kind": "count", "distribution": "gaussian"} for word in words]
    return document | {
        "columns": [*columns, document["columns"][1]],
        "label": len(words),
        "rows": [
            [*(str(text.count(word)) for word in words), row[1]]
            for text, row in zip(texts, document["rows"], strict=True)
        ],
        "query": {"cells": [], "words": document["query"]["cells"][0]},
    }


def forms(document):
    return [document, as_counts(document)] if document["columns"][0]["kind"] == "text" else [document]


@pytest.mark.parametrize(("preset", "id", "quantity", "label", "figure"), FIGURES)
def test_a_preset_gives_its_sources_figure(example, preset, id, quantity, label, figure):
    for document in forms(example(id, **ODD, ddof=1 - BY_ID[preset].settings["ddof"])):
        _, explanation = question_from(document).under(BY_ID[preset].settings)
        score = explanation.score[label]
        found = {
            "posterior": explanation.posterior[label],
            "score": math.exp(score),
            "likelihood": math.exp(score - explanation.terms[0].log[label]),
        }
        assert Decimal(found[quantity]).quantize(Decimal(figure)) == Decimal(figure)


def test_a_preset_claims_only_the_kinds_of_column_that_are_tested(example):
    tested = {"sklearn": {"text", "count", "category", "gaussian"}}
    for preset, id, *_ in FIGURES:
        for document in forms(example(id)):
            tested.setdefault(preset, set()).update(question_from(document).kinds)
    assert {preset.id: set(preset.checked_on) for preset in PRESETS if preset.group} == tested


@pytest.mark.parametrize(
    ("id", "query", "event_model", "estimator"),
    [
        ("spam_subjects", ["A FREE e-mail 4 u, free zzz"], "multinomial", "MultinomialNB"),
        ("spam_subjects", ["A FREE e-mail 4 u, free zzz"], "bernoulli", "BernoulliNB"),
        ("spam_subjects", ["A FREE e-mail 4 u, free zzz"], "complement", "ComplementNB"),
        ("word_counts", None, "multinomial", "MultinomialNB"),
        ("play_tennis", None, "multinomial", "CategoricalNB"),
        ("person", None, "multinomial", "GaussianNB"),
    ],
)
def test_scikit_learn_live(example, id, query, event_model, estimator):
    naive_bayes = pytest.importorskip("sklearn.naive_bayes")
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import OrdinalEncoder

    document = example(id, query, event_model=event_model, **ODD)
    question, table = question_from(document), np.array(document["rows"])
    X, y, row = table[:, :-1], table[:, -1], np.array(list(question.query.values())).T
    if question.kinds == {"text"}:
        words = CountVectorizer()
        X, row = words.fit_transform(X[:, 0]), words.transform(row[0])
    elif question.kinds == {"category"}:
        codes = OrdinalEncoder()
        X, row = codes.fit_transform(X), codes.transform(row)
    else:
        X, row = X.astype(float), row.astype(float)
    expected = getattr(naive_bayes, estimator)().fit(X, y).predict_proba(row)[0]
    posterior = question.under(BY_ID["sklearn"].settings_for(question.settings, question.kinds))[1].posterior
    assert list(posterior.values()) == pytest.approx(expected.tolist(), rel=1e-9, abs=0)


def test_the_page_is_told_which_presets_match(example, ask):
    def matching(document):
        return [p["id"] for p in ask(document, "conventions.presets") if p["matches"] and p["checked"]]

    assert matching(example("play_tennis")) == ["mitchell", "witten", "tan", "han"]
    assert matching(example("play_tennis", alpha=1, prior_alpha=1)) == ["weka"]
    assert matching(example("china")) == ["defaults", "manning", "jurafsky"]
    assert matching(example("china", alpha=3)) == []
    mitchell = ask(example("china"), "conventions.presets")[1]
    assert mitchell["text"].startswith("Uses no smoothing") and mitchell["text"].endswith(
        "Not checked on text."
    )


def test_the_comparison_gives_each_answer_and_the_reason(example, ask, plain):
    text = plain(ask(example("play_tennis"), "conventions.compare"))
    assert text.splitlines()[:4] == [
        "Your settings; Mitchell; Witten and Frank; Tan, Steinbach and Kumar; Han, Kamber and Pei | 79.54%",
        "Clear Bayes; scikit-learn | 72.01%",
        "Weka | 73.53%",
        "NLTK | 76.40%",
    ]
    assert "With alpha 1 and the prior smoothed by 1." in text
    assert "P(no)=5+1/14+1×2=6/16=0.375" in text
    assert "not checked them on categories: Manning" in text


def test_the_comparison_with_no_possible_class_or_no_rows(example, ask, plain):
    impossible = example("china", ["Macao Tokyo"], alpha=0)
    assert "Your settings | no class is possible" in plain(ask(impossible, "conventions.compare"))
    assert "Add a few rows" in plain(ask(impossible | {"rows": []}, "conventions.compare"))


UNLIKE_UNITS = [
    ["23", "28000", "3.1", "no"],
    ["25", "35000", "2.9", "no"],
    ["31", "92000", "3.0", "no"],
    ["45", "61000", "3.8", "yes"],
    ["38", "150000", "3.8", "yes"],
    ["52", "48000", "3.8", "yes"],
]


def test_scikit_learn_on_columns_of_unlike_units_and_a_class_that_never_varies(ask, plain):
    peer = pytest.importorskip("sklearn.naive_bayes").GaussianNB()
    columns = [new_column(name, "number") for name in ("age", "income", "gpa")] + [
        new_column("loan", "category")
    ]
    document = new_document("", columns, 3, UNLIKE_UNITS) | {
        "query": {"cells": ["33", "60000", "3.8", ""], "words": ""}
    }
    table = np.array(UNLIKE_UNITS)
    expected = peer.fit(table[:, :3].astype(float), table[:, 3]).predict_proba([[33, 60000, 3.8]])[0]
    posterior = question_from(document).under(BY_ID["sklearn"].settings)[1].posterior
    assert list(posterior.values()) == pytest.approx(expected.tolist(), rel=1e-9)
    assert f"scikit-learn | {expected[1]:.2%}" in plain(ask(document, "conventions.compare"))
