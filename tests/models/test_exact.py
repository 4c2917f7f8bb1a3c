"""Every estimator against its formula in exact fractions, on seeded inputs chosen to be awkward."""

from fractions import Fraction
from math import log

import numpy as np
import pytest

from clearbayes import (
    BernoulliNaiveBayes,
    CategoricalNaiveBayes,
    ComplementNaiveBayes,
    GaussianNaiveBayes,
    MultinomialNaiveBayes,
)

COUNTING = [MultinomialNaiveBayes, ComplementNaiveBayes, BernoulliNaiveBayes, CategoricalNaiveBayes]


def exact_factor(estimator, rows, c, j, x, alpha):
    """What the value x in column j multiplies class c's score by. Each row is (values, class, weight)."""
    inside = estimator is not ComplementNaiveBayes
    own = [(values, w) for values, label, w in rows if (label == c) == inside]
    known = [(values[j], w) for values, w in own if values[j] is not None]
    if estimator is CategoricalNaiveBayes:
        seen = {values[j] for values, _, _ in rows} - {None}
        top, bottom, outcomes, power = (
            sum(w for v, w in known if v == x),
            sum(w for _, w in known),
            len(seen),
            1,
        )
        if x not in seen:
            return Fraction(1)
    elif estimator is BernoulliNaiveBayes:
        top, bottom, outcomes, power = (
            sum(w for v, w in known if (v > 0) == (x > 0)),
            sum(w for _, w in known),
            2,
            1,
        )
    else:
        top, bottom = sum(v * w for v, w in known), sum((v or 0) * w for values, w in own for v in values)
        outcomes, power = len(rows[0][0]), x if inside else -x
    ratio = (top + alpha) / (bottom + alpha * outcomes) if bottom or alpha else Fraction(1, outcomes)
    return ratio**power


def is_seen(estimator, rows, j, x):
    column = [values[j] for values, _, _ in rows if values[j] is not None]
    if estimator is BernoulliNaiveBayes:
        return (x > 0) in [value > 0 for value in column]
    return x in column if estimator is CategoricalNaiveBayes else any(column)


def exact_posterior(estimator, rows, query, alpha):
    classes = sorted({label for _, label, _ in rows})
    prior = [sum(w for _, label, w in rows if label == c) for c in classes]
    joint = np.array([Fraction(1)] * len(classes) if estimator is ComplementNaiveBayes else prior)
    for j, x in enumerate(query):
        if x is not None:
            factors = [exact_factor(estimator, rows, c, j, x, alpha) for c in classes]
            joint = joint * factors if alpha or is_seen(estimator, rows, j, x) else joint
    return [float(p / joint.sum()) for p in joint] if joint.sum() else None


def check_against_fractions(estimator, alpha, rows, queries):
    model = estimator(alpha=alpha).fit(*map(list, zip(*rows, strict=True)))
    rows = [(values, label, Fraction(weight)) for values, label, weight in rows]
    for query in queries:
        expected = exact_posterior(estimator, rows, query, Fraction(alpha))
        if expected is None:
            with pytest.raises(ValueError, match="Every class is impossible"):
                model.predict([query])
        else:
            atol = 1e-300 if alpha else 0
            np.testing.assert_allclose(model.predict_proba([query])[0], expected, rtol=1e-10, atol=atol)


@pytest.mark.parametrize(
    ("estimator", "alpha"),
    [
        (estimator, alpha)
        for estimator in COUNTING
        for alpha in (0, 1e-320, 1e-12, 0.3, 1, 1e50)
        if alpha or estimator is not ComplementNaiveBayes
    ],
)
def test_counting_models_match_fractions(estimator, alpha):
    rng = np.random.default_rng(1)
    for _ in range(25):
        n, width = rng.integers(1, 12), rng.integers(1, 5)
        cells = rng.choice(np.array([0, 0, 0, 1, 1, 2, 5, None]), (n + 3, width)).tolist()
        y, weight = rng.integers(3, size=n).tolist(), rng.choice([0.1, 0.2, 0.7, 1, 3], n).tolist()
        check_against_fractions(estimator, alpha, list(zip(cells[:n], y, weight, strict=True)), cells[n:])


def test_generated_counts_match_fractions():
    hypothesis = pytest.importorskip("hypothesis")
    st = hypothesis.strategies
    row = st.lists(st.none() | st.integers(0, 9), min_size=3, max_size=3)
    rows = st.lists(st.tuples(row, st.integers(0, 3), st.floats(0.01, 100)), min_size=1, max_size=8)

    @hypothesis.given(st.sampled_from(COUNTING), st.floats(1e-9, 100), rows, row)
    def check(estimator, alpha, rows, query):
        check_against_fractions(estimator, alpha, rows, [query])

    check()


def exact_gaussian(X, y, weight, queries, prior=None):
    def moments(pairs):
        pairs = [(Fraction(x), Fraction(w)) for x, w in pairs if x == x]
        mean = sum(x * w for x, w in pairs) / sum(w for _, w in pairs)
        return mean, sum((x - mean) ** 2 * w for x, w in pairs) / sum(w for _, w in pairs)

    classes = sorted(set(y.tolist()))
    prior = [weight[y == c].sum() for c in classes] if prior is None else prior
    spread = [moments(zip(column, weight, strict=True))[1] for column in X.T]
    scores = [[Fraction(log(p)) if p else -(Fraction(10) ** 2000) for p in prior] for _ in queries]
    for j in np.flatnonzero(spread):
        for c in classes:
            mean, variance = moments(zip(X[y == c, j], weight[y == c], strict=True))
            variance += Fraction(1e-9) * min(max(spread), 10**6 * spread[j])
            for row, x in zip(scores, queries[:, j], strict=True):
                if x == x:
                    row[c] -= ((Fraction(x) - mean) ** 2 / variance + Fraction(log(variance / spread[j]))) / 2
    odds = np.exp([[float(max(score - max(row), -1000)) for score in row] for row in scores])
    return odds / odds.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("rows", [12, 300])
@pytest.mark.parametrize(
    ("unit", "offset", "weight_unit"),
    [
        (1, 0, 1),
        (1e160, 0, 1e300),
        (1e-170, 0, 1e-300),
        (1e-280, 0, 1),
        (np.array([1e200, 1, 1e-200]), 0, 1e-12),
        (1e-3, 1e9, 1),
        (1e3, 1.7e18, 1e20),
        (1, -1e15, 1),
    ],
)
def test_gaussian_in_any_units(rows, unit, offset, weight_unit):
    rng = np.random.default_rng(2)
    y = np.arange(rows) % 3
    X, queries = ((rng.normal(size=(n, 3)) + y[:n, None]) * unit + offset for n in (rows, 5))
    X[4, 1] = queries[1, 0] = np.nan
    weight = rng.uniform(0.5, 2, rows) * weight_unit
    expected = exact_gaussian(X, y, weight, queries)
    streamed = GaussianNaiveBayes()
    for i in range(rows):
        streamed.partial_fit(X[i : i + 1], y[i : i + 1], [0, 1, 2], weight[i : i + 1])
    for model in (GaussianNaiveBayes().fit(X, y, weight), streamed):
        np.testing.assert_allclose(model.predict_proba(queries), expected, atol=1e-10)
        joint = model.predict_joint_log_proba(queries)
        odds = np.exp(joint - joint.max(axis=1, keepdims=True))
        np.testing.assert_allclose(odds / odds.sum(axis=1, keepdims=True), expected, atol=1e-10)


@pytest.mark.parametrize("apart", [30, 1e3, 1e6, 1e12])
def test_gaussian_tells_close_classes_apart_beside_a_distant_one(apart):
    rng = np.random.default_rng(3)
    y = np.arange(40) % 4
    X = rng.normal(size=(40, 3)) + (y >= 2)[:, None] * [apart, -apart, 0]
    X[y == 0, 2] = 0
    model = GaussianNaiveBayes().fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), exact_gaussian(X, y, np.ones(40), X), atol=1e-10)


@pytest.mark.parametrize("far", [1e5, 1e9, -1e20, 1e100, 1e200, -1e289])
@pytest.mark.parametrize(
    ("second", "priors"),
    [
        ([0, 0, 0, 0, 0, 0], None),
        ([1, 3, 1, 3, 1, 3], None),
        ([1, 5, 1, 5, 2, 3], None),
        ([1, 3, 1, 3, 0, 9], [0.5, 0.5, 0]),
        ([1, 3, 2, 4, 0, 2], None),
        ([1, 3, 0, 5, 1, 2], None),
    ],
    ids=["constant", "all share", "two share", "the widest is ruled out", "one variance", "none share"],
)
def test_gaussian_with_a_far_query(far, second, priors):
    X, y = np.column_stack([[0.0, 2, 4, 6, 1, 2], second]), np.array([0, 0, 1, 1, 2, 2])
    queries = np.array([[3.5, far], [far, far], [np.nan, far], [1, 2]])
    model = GaussianNaiveBayes(priors=priors).fit(X, y)
    expected = exact_gaussian(X, y, np.ones(6), queries, priors)
    np.testing.assert_allclose(model.predict_proba(queries), expected, atol=1e-10)
    np.testing.assert_allclose(model.predict_proba(queries[:1]), expected[:1], atol=1e-10)
    assert not np.isnan(model.predict_joint_log_proba(queries)).any()


def test_gaussian_when_the_first_row_is_a_light_outlier():
    rng = np.random.default_rng(4)
    X, y, weight = rng.normal(size=(600, 1)), np.arange(600) % 2, np.ones(600)
    X[0], weight[0] = 1e12, 1e-30
    model = GaussianNaiveBayes().fit(X, y, weight)
    np.testing.assert_allclose(model.predict_proba(X[1:4]), exact_gaussian(X, y, weight, X[1:4]), atol=1e-11)
