"""Inputs on which naive Bayes software has gone wrong. Needs only NumPy, so it runs in Pyodide too."""

import json
from pathlib import Path

import numpy as np
import pytest

import clearbayes

CASES = json.loads((Path(__file__).parents[1] / "cases" / "faults.json").read_text("utf-8"))["cases"]
CAUSES = {
    "m-alpha0-impossible": "Every class is impossible for row 1.*alpha above 0",
    "m-negative-query": "row 1, column 1 is -5.*negative",
    "x-negative-prior": "prior of 'b' is -0.5",
    "x-bernoulli-unbinarized": "row 1, column 1 is 5.*0 or 1",
    "x-undeclared-label": "'z'",
}


def learn(model, given):
    X = given.get("docs") or given["X"]
    if "dtype" in given:
        X = np.array(X, given["dtype"])
    if "partial_fit_batches" not in given:
        return model.fit(X, given["y"], sample_weight=given.get("sample_weight"))
    for rows in given["partial_fit_batches"]:
        classes = given.get("classes", sorted(set(given["y"])))
        model.partial_fit([X[i] for i in rows], [given["y"][i] for i in rows], classes=classes)
    return model


def check(model, case):
    given, expected = case["input"], case["expected"]
    query = np.array([given["query"]], given["dtype"]) if "dtype" in given else [given["query"]]
    if expected.get("refuse"):
        with pytest.raises(ValueError, match=CAUSES[case["id"]]):
            learn(model, given).predict_proba(query)
        return
    proba = learn(model, given).predict_proba(query)[0]
    assert model.predict(query).tolist() == [expected["predict"]]
    assert proba.sum() == pytest.approx(1, abs=1e-12)
    assert proba.max() >= expected.get("at_least", 0)
    if "proba" in expected:
        assert model.classes_.tolist() == expected["classes"]
        np.testing.assert_allclose(proba, expected["proba"], rtol=0, atol=1e-6)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_fault(case):
    name = "" if case["model"] in ("text", "table") else case["model"].capitalize()
    check(getattr(clearbayes, f"{name}NaiveBayes")(**case["settings"]), case)


KINDS = {"gaussian": "number", "categorical": "category", "multinomial": "count"}
KINDS |= {"bernoulli": "count", "complement": "count"}
# These two are about what NaiveBayes does otherwise: it borrows variances, and always binarises.
SHARED = [
    c for c in CASES if c["model"] in KINDS and c["id"] not in ("g-stream-one-row", "x-bernoulli-unbinarized")
]


@pytest.mark.parametrize("case", SHARED, ids=lambda case: case["id"])
def test_the_same_fault_in_a_table(case):
    kind = KINDS[case["model"]]
    settings = case["settings"] | ({"event_model": case["model"]} if kind == "count" else {})
    model = clearbayes.NaiveBayes({f"x{j}": kind for j in range(len(case["input"]["query"]))}, **settings)
    if case["id"] == "m-negative-query":
        with pytest.raises(ValueError, match=r"'x0', row 1.*negative"):
            learn(model, case["input"]).predict([case["input"]["query"]])
    else:
        check(model, case)
