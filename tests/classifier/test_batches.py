"""Any batching, merging or row order gives the model that one fit gives."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clearbayes import NaiveBayes, load


def cut(table, rows):
    columns, y = table
    return {name: [cells[i] for i in rows] for name, cells in columns.items()}, [y[i] for i in rows]


def assert_same(model, expected, X):
    assert model.classes_.tolist() == expected.classes_.tolist()
    assert model.kinds_ == expected.kinds_
    assert_allclose(model.predict_joint_log_proba(X), expected.predict_joint_log_proba(X), 1e-10, 1e-10)
    assert_allclose(model.predict_proba(X), expected.predict_proba(X), atol=1e-10)


@pytest.mark.parametrize("cuts", [range(61), [0, 1, 1, 25, 60]], ids=["row by row", "uneven"])
def test_batches_bring_new_words_categories_and_classes(table, settings, cuts):
    weight = np.random.default_rng(1).choice([0, 0.3, 1, 2], 60)
    weight[0] = 0
    model = NaiveBayes(**settings)
    for start, stop in pairwise(cuts):
        model.partial_fit(*cut(table, range(start, stop)), sample_weight=weight[start:stop])
    assert_same(model, NaiveBayes(**settings).fit(*table, weight), table[0])


def test_merging_in_any_order_and_leaving_the_parts_alone(table, settings):
    shares = np.split(np.random.default_rng(2).permutation(60), [1, 4, 30])
    a, b, c, d = models = [NaiveBayes(**settings).fit(*cut(table, rows)) for rows in shares]
    before = pickle.dumps(models)
    for merged in (a.merge(b, c, d), d.merge(c).merge(b.merge(a))):
        assert_same(merged, NaiveBayes(**settings).fit(*table), table[0])
        merged.partial_fit(*table)
    assert pickle.dumps(models) == before


def test_a_weight_is_that_many_copies(table, settings):
    weight = np.arange(60) % 3
    copies = NaiveBayes(**settings).fit(*cut(table, np.arange(60).repeat(weight)))
    assert_same(NaiveBayes(**settings).fit(*table, weight), copies, table[0])


def test_later_batches_are_read_as_the_first_was():
    table = {"size": ["2,5", "7,25", "1,234", "3,500"], "region": ["EU", "NA", "NA", "NA"]}, list("abab")
    columns = {"size": "number", "region": "category"}
    model = NaiveBayes(columns).partial_fit(*cut(table, [0, 1])).partial_fit(*cut(table, [2, 3]))
    assert_same(model, NaiveBayes(columns).fit(*table), table[0])


def test_a_given_prior_applies_to_a_declared_class_with_no_rows_yet(tmp_path):
    model = NaiveBayes(class_prior={"ham": 3, "spam": 1})
    model.partial_fit(["win cash cash"], ["spam"], classes=["ham", "spam"]).save(tmp_path / "model.json")
    for same in (model, load(tmp_path / "model.json"), model.with_params(alpha=1)):
        # ham: 3/4 * 1/2; spam: 1/4 * 3/5
        assert same.predict_proba(["cash"])[0] == pytest.approx([5 / 7, 2 / 7])


def test_declared_classes_hold_for_later_batches():
    model = NaiveBayes().partial_fit(["win cash"], ["spam"], classes={"spam", "ham"})
    assert model.predict_proba(["cash"]).tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="'eggs' in row 2"):
        model.partial_fit(["a", "b"], ["ham", "eggs"])


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: NaiveBayes().fit({"x": ["red", "blue"]}, [0, 1]), "'x' is 'number' in one model"),
        (lambda: NaiveBayes({"x": "count"}).fit({"x": [2, 3]}, [0, 1]), "'x' is 'number' in one model"),
        (lambda: NaiveBayes().fit({"z": [2.5, 3]}, [0, 1]), "in some of the rows"),
        (lambda: NaiveBayes().fit({"x": [2.5, 3]}, ["a", "b"]), "mix text and numbers"),
        (
            lambda: NaiveBayes(distributions={"x": "kernel"}).fit({"x": [2, 3]}, [0, 1]),
            "distribution differs",
        ),
        (lambda: NaiveBayes(), "not fitted"),
        (lambda: "model", "only with another"),
    ],
)
def test_models_that_cannot_be_added_say_why(other, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes().fit({"x": [1.5, 4]}, [0, 1]).merge(other())
