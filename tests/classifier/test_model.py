"""NaiveBayes: its inputs, refusals, rules and explanations."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import clearbayes
from clearbayes import NaiveBayes

DISTRIBUTIONS = ["gaussian", "binned", "kernel", "poisson"]
EVENT_MODELS = ["multinomial", "binary", "bernoulli", "complement"]


def test_mixed_columns_multiply_the_array_models(table):
    X, y = table
    kinds = dict.fromkeys(X, "ignore") | {
        "colour": "category",
        "size": "number",
        "clicks": "count",
        "calls": "count",
    }
    model = NaiveBayes(kinds).fit(X, y)
    expected = -2 * model.class_log_prior_
    for name, columns in (
        ("Categorical", ["colour"]),
        ("Gaussian", ["size"]),
        ("Multinomial", ["clicks", "calls"]),
    ):
        rows = list(zip(*map(X.get, columns), strict=True))
        expected = expected + getattr(clearbayes, f"{name}NaiveBayes")().fit(rows, y).predict_joint_log_proba(
            rows
        )
    assert_allclose(model.predict_joint_log_proba(X), expected)


def test_every_form_of_table_gives_one_model(table, kinds):
    X, y = table
    expected = NaiveBayes(kinds).fit(X, y).predict_proba(X)
    rows = list(zip(*X.values(), strict=True))
    records = [dict(zip(X, row, strict=True)) for row in rows]
    for model in (
        NaiveBayes(kinds).fit(records, y),
        NaiveBayes(kinds).fit(X | {"label": y}, "label"),
        NaiveBayes(kinds).fit(X | {"label": y}, y),
    ):
        for form in (dict(reversed(X.items())) | {"extra": y}, rows, records, np.array(rows, object)):
            assert_array_equal(model.predict_proba(form), expected)


def test_terms_sum_to_the_score(table, settings):
    X, y = table
    model = NaiveBayes(**settings).fit(X, y)
    before = pickle.dumps(model)
    rows = [{name: cells[i] for name, cells in X.items()} for i in (0, 1, 2, 3, 4, 5, 50, 59)]
    rows.append(rows[-1] | {"note": "w1 w2 w2 zork blip", "colour": "new", "size": 40})
    for row, joint, proba in zip(
        rows, model.predict_joint_log_proba(rows), model.predict_proba(rows), strict=True
    ):
        explanation = model.explain(row)
        assert_allclose([sum(term.log[c] for term in explanation) for c in model.classes_], joint, atol=1e-10)
        assert_allclose(list(explanation.posterior.values()), proba, atol=1e-12)
        assert explanation.prediction == model.predict([row])[0]
    assert pickle.dumps(model) == before


def test_an_explanation_reads_as_text_and_as_a_table():
    model = NaiveBayes().fit(["win cash", "lunch"], ["<b>spam</b>", "ham"])
    explanation = model.explain("win win zork")
    assert [(term.role, term.value, term.power) for term in explanation] == [
        ("prior", "", 1),
        ("word", "win", 2),
    ]
    assert "71.91%" in str(explanation)  # (2/5)^2 against (1/4)^2
    assert "zork (never seen)" in str(explanation)
    assert "<th>&lt;b&gt;spam&lt;/b&gt;</th>" in explanation._repr_html_()


@pytest.mark.parametrize("event_model", EVENT_MODELS)
def test_no_evidence_gives_the_prior(event_model):
    model = NaiveBayes(event_model=event_model, class_prior=[3, 1]).fit(["a b", "c"], ["x", "y"])
    assert_allclose(model.predict_proba(["", None, "  "]), [[0.75, 0.25]] * 3)
    assert not model.explain("zork").informed


@pytest.mark.parametrize("event_model", EVENT_MODELS)
def test_without_smoothing_zeros_are_exact(event_model):
    model = NaiveBayes(alpha=0, event_model=event_model).fit(["a b", "b c", "a"], [0, 1, 0], [0.1, 0.7, 0.2])
    assert model.predict_proba(["a b", "c b"]).tolist() == [[1, 0], [0, 1]]
    with pytest.raises(ValueError, match="impossible for row 2"):
        model.predict(["a", "a c"])
    assert "Every class is impossible" in str(model.explain("a c"))


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
class TestEveryDistribution:
    def fit(self, distribution, x, y="aabbbb", weight=None, **settings):
        X = {"x": x, "text": ["win", "win", "noon", "noon", "win", "noon"]}
        return NaiveBayes({"text": "text"}, distributions={"x": distribution}, **settings).fit(
            X, list(y), weight
        )

    @pytest.mark.parametrize("x", [[3] * 6, [0] * 6, [None] * 6, [1, 4, None, None, None, None]], ids=str)
    def test_a_column_that_cannot_tell_classes_apart_is_no_evidence(self, distribution, x):
        model = self.fit(distribution, x)
        proba = model.predict_proba({"x": [None, 3, 1e12, 1e280], "text": ["win"] * 4})
        assert_allclose(proba, proba[[0] * 4])

    def test_the_same_values_in_every_class_are_no_evidence(self, distribution):
        model = self.fit(distribution, [1, 4, 1, 4, 4, 1])
        proba = model.predict_proba({"x": [None, 3, 1e12, 1e280], "text": ["win"] * 4})
        assert_allclose(proba, proba[[0] * 4])

    @pytest.mark.parametrize("unit", [1e160, 1e-170, 1e280])
    @pytest.mark.parametrize("weight", [None, [1e300] * 6, [1e-300] * 6])
    def test_units_change_nothing(self, distribution, unit, weight):
        x, queries = np.array([1, 2, 4, 5, 9, 7]), np.array([1.5, 3, 8])
        if distribution == "poisson":
            if unit > 1:
                model = self.fit(distribution, x * unit, weight=weight, alpha=1e-320)
                assert model.predict({"x": queries * unit, "text": [""] * 3}).tolist() == ["a", "a", "b"]
            return
        expected, actual = (
            self.fit(distribution, x * u, weight=weight).predict_proba({"x": queries * u, "text": [""] * 3})
            for u in (1, unit)
        )
        assert_allclose(actual, expected, atol=1e-9)

    def test_a_class_with_one_value_still_has_a_spread(self, distribution):
        model = self.fit(distribution, [0, 2, 4, 1, 3, 20], "aaaaab", fit_prior=False)
        assert model.predict({"x": [19, 2], "text": [""] * 2}).tolist() == ["b", "a"]


def test_a_ruled_out_class_cannot_swallow_the_evidence_between_the_others():
    X = {"x": [1, 3, 1, 3, 0, 9], "text": ["win", "win", "noon", "noon", "win", "noon"]}
    model = NaiveBayes({"x": "number", "text": "text"}, class_prior=[1, 1, 0]).fit(X, list("aabbcc"))
    assert_allclose(model.predict_proba({"x": [1e30], "text": ["win"]}), [[0.75, 0.25, 0]])


def test_a_shared_count_is_no_evidence_however_large():
    model = NaiveBayes(dict.fromkeys("abc", "count")).fit({"a": [3, 3], "b": [1, 7], "c": [1, 3]}, [0, 1])
    assert_allclose(model.predict_proba({"a": [1], "b": [0], "c": [1e18]}), [[2 / 3, 1 / 3]])


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    ("change", "y", "weight", "message"),
    [
        ({"size": [1, np.inf]}, "ab", None, "'size', row 2"),
        ({"size": [1, 10**400]}, "ab", None, "'size', row 2"),
        ({"size": ["many", 1]}, "ab", None, "'size', row 1: “many” is not a number"),
        ({"size": [1, "many"]}, "ab", [0, 1], "'size', row 2"),
        ({"calls": [1, -1]}, "ab", None, "'calls', row 2.*negative"),
        ({"visits": [1, 2.5]}, "ab", None, "'visits', row 2.*not a count"),
        ({"calls": [1e100, 1]}, "ab", [1e300, 1], "too large"),
        ({"size": [1]}, "ab", None, "'size' has 1 rows"),
        ({}, ["a", None], None, "row 2 is missing"),
        ({}, ["a", 1], None, "mix text and numbers"),
        ({}, "ab", [1, -1], "weight of row 2"),
    ],
)
def test_bad_rows_are_named_and_leave_the_model_alone(table, kinds, method, change, y, weight, message):
    model = NaiveBayes(kinds, distributions={"visits": "poisson"}).fit(*table)
    before = pickle.dumps(model)
    rows = {name: cells[10:12] for name, cells in table[0].items()} | {"note": ["new", "words"]}
    with pytest.raises(ValueError, match=message):
        getattr(model, method)(rows | change, list(y), sample_weight=weight)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    "bad",
    [
        {"alpha": -1},
        {"alpha": np.nan},
        {"event_model": "poisson"},
        {"columns": {"text": "words"}},
        {"bins": 2.5},
        {"stop_words": "the"},
        {"fit_prior": "no"},
        {"class_prior": {"x": 1}},
        {"class_prior": [1, -1]},
    ],
    ids=str,
)
def test_bad_settings_are_named(bad):
    model = NaiveBayes(**bad)
    with pytest.raises(ValueError, match=next(iter(bad)).removeprefix("class_")):
        model.fit(["a", "b"], ["x", "y"])
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize(
    ("X", "y", "weight"), [([], [], None), (["a"], ["x"], [0]), ({"a": [1], "b": [""]}, "b", None)]
)
def test_no_rows(X, y, weight):
    with pytest.raises(ValueError, match="no rows to learn from"):
        NaiveBayes().fit(X, y, weight)


def test_new_smoothing_shares_the_counts(table, kinds):
    model = NaiveBayes(kinds).fit(*table)
    changes = {"alpha": 0.1, "event_model": "complement", "min_count": 2, "var_smoothing": 0.1}
    expected = NaiveBayes(kinds, **changes).fit(*table).predict_proba(table[0])
    assert_allclose(model.with_params(**changes).predict_proba(table[0]), expected)
    with pytest.raises(ValueError, match="needs a new fit"):
        model.with_params(event_model="bernoulli")
