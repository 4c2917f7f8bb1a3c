"""Every textbook case, factor by factor. Only pytest and NumPy, so that these also run in Pyodide."""

import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from clearbayes import NaiveBayes
from clearbayes.explain.exact import exact_factor, exact_joint

BOOK = json.loads((Path(__file__).parents[1] / "cases" / "textbook.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", BOOK["cases"], ids=lambda case: case["id"])


def solve(case):
    dataset, given = BOOK["datasets"][case["dataset"]], case["settings"]
    kinds = dict(dataset["columns"])
    *columns, labels = map(list, zip(*dataset["rows"], strict=True))
    model = NaiveBayes(
        kinds,
        alpha=float(Fraction(given["alpha"])),
        event_model=given.get("event_model", "multinomial"),
        prior_alpha=float(Fraction(given["prior_alpha"])),
        m=given.get("m") and float(Fraction(given["m"])),
        ddof=given.get("ddof", 0),
        var_smoothing=0,
        unknown_words=given.get("unknown", "drop").removeprefix("unk_"),
        tokenizer="sklearn" if given.get("min_token_length") == 2 else "default",
    ).fit(dict(zip(kinds, columns, strict=True)), labels)
    return model, dict(zip(kinds, case["query"], strict=True))


def name(term):
    """As the cases name a factor."""
    names = {"prior": "prior", "word": term.value, "absent": f"absent:{term.value}"}
    return names.get(term.role, term.column)


def close(expected):
    return pytest.approx(expected, rel=1e-11, abs=0)


def test_there_are_38_cases():
    assert len(BOOK["cases"]) == 38


@each_case
def test_each_factor(case):
    model, query = solve(case)
    terms = model.explain(query).terms
    for label, factors in case["expected"]["factors"].items():
        assert {name(term): term.power for term in terms} == Counter(factor for factor, _ in factors)
        found = {name(term): math.exp(term.log[label] / term.power) for term in terms}
        assert found == close({factor: float(Fraction(value)) for factor, value in factors})


@each_case
def test_scores_posterior_and_winner(case):
    model, query = solve(case)
    explanation, expected = model.explain(query), case["expected"]
    assert {label: math.exp(score) for label, score in explanation.score.items()} == close(expected["joint"])
    assert explanation.posterior == close(expected["posterior"])
    best = max(explanation.posterior.values())
    assert [label for label, share in explanation.posterior.items() if share == best] == expected["winners"]
    row = {column: [value] for column, value in query.items()}
    assert model.predict(row).tolist() == expected["winners"][:1]
    assert model.predict_proba(row)[0].tolist() == close(list(explanation.posterior.values()))


@each_case
def test_exact_fractions(case):
    model, query = solve(case)
    explanation, expected = model.explain(query), case["expected"]
    joints = [exact_joint(explanation, c) for c in range(len(explanation.classes))]
    for c, label in enumerate(explanation.classes):
        found = {name(term): exact_factor(*explanation.locate(i), c) for i, term in enumerate(explanation)}
        factors = expected["factors"][label]
        assert found == {factor: Fraction(v) if isinstance(v, str) else None for factor, v in factors}
        if "joint_exact" in expected:
            assert joints[c] == Fraction(expected["joint_exact"][label])
            assert joints[c] / sum(joints) == Fraction(expected["posterior_exact"][label])
