"""NaiveBayes beside SciPy, pandas and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

pytest.importorskip("sklearn")

import pandas as pd
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from clearbayes import NaiveBayes

QUERIES = np.array([0.0, 3, 6, 11, 20])


def likelihoods(x, y, distribution, **settings):
    model = NaiveBayes(distributions={"x": distribution}, **settings).fit({"x": x}, y)
    return (model.predict_joint_log_proba({"x": QUERIES}) - model.class_log_prior_).T


def skewed(rows):
    y = np.arange(rows) % 2
    return np.random.default_rng(0).gamma(4 + 3 * y), y


@pytest.mark.parametrize("ddof", [0, 1])
def test_gaussian(ddof):
    x, y = skewed(80)
    expected = [stats.norm(x[y == c].mean(), x[y == c].std(ddof=ddof)).logpdf(QUERIES) for c in (0, 1)]
    assert_allclose(likelihoods(x, y, "gaussian", var_smoothing=0, ddof=ddof), expected, rtol=1e-12)


@pytest.mark.parametrize("alpha", [0, 2])
def test_poisson(alpha):
    x, y = skewed(80)
    x = x.round()
    expected = [
        stats.poisson((x[y == c].sum() + alpha * x.mean()) / (40 + alpha)).logpmf(QUERIES) for c in (0, 1)
    ]
    assert_allclose(likelihoods(x, y, "poisson", alpha=alpha), expected, rtol=1e-12)


@pytest.mark.parametrize(("rows", "tolerance"), [(80, 1e-10), (5000, 0.01)], ids=["exact", "grouped"])
def test_kernel(rows, tolerance):
    x, y = skewed(rows)
    expected = []
    for own in (x[y == 0], x[y == 1]):
        quartiles = np.ptp(np.quantile(own, [0.25, 0.75], method="inverted_cdf"))
        bandwidth = 0.9 * min(own.std(), quartiles / 1.34) * len(own) ** -0.2
        expected.append(stats.gaussian_kde(own, bandwidth / own.std(ddof=1)).logpdf(QUERIES))
    assert_allclose(likelihoods(x, y, "kernel"), expected, rtol=tolerance)


def test_binned():
    x, y = skewed(80)
    edges = np.quantile(x, [0.25, 0.5, 0.75], method="inverted_cdf")
    counts = stats.contingency.crosstab(y, np.digitize(x, edges, right=True)).count
    expected = np.log((counts + 1) / (40 + 4))[:, np.digitize(QUERIES, edges, right=True)]
    assert_allclose(likelihoods(x, y, "binned", bins=4), expected)


@pytest.mark.parametrize(
    ("event_model", "binary", "peer"),
    [
        ("multinomial", False, MultinomialNB),
        ("binary", True, MultinomialNB),
        ("bernoulli", True, BernoulliNB),
        ("complement", False, ComplementNB),
    ],
)
def test_text_in_a_search_scores_as_scikit_learns_pipeline_does(table, event_model, binary, peer):
    texts, y = [text or "w0" for text in table[0]["note"]], table[1]
    learned, weight, alphas = event_model != "complement", np.linspace(0.5, 2, len(y)), [0.1, 5]
    ours = make_pipeline(NaiveBayes(event_model=event_model, fit_prior=learned))
    theirs = make_pipeline(CountVectorizer(binary=binary), peer())
    scores = [
        GridSearchCV(model, {f"{model.steps[-1][0]}__alpha": alphas}, cv=2, scoring="neg_log_loss")
        .fit(texts, y, **{f"{model.steps[-1][0]}__sample_weight": weight})
        .cv_results_["mean_test_score"]
        for model in (ours, theirs)
    ]
    assert_allclose(*scores, rtol=1e-9)


@pytest.mark.parametrize("nullable", [False, True])
def test_a_data_frame(table, kinds, nullable):
    X, y = table
    frame = pd.DataFrame(X | {"label": y}, index=np.arange(60)[::-1] * 2)
    frame = frame.convert_dtypes().astype({"colour": "category"}) if nullable else frame
    weight = np.arange(60) % 4
    expected = NaiveBayes(kinds).fit(X, y, weight).predict_proba(X)
    for labels in ("label", frame["label"]):
        model = NaiveBayes(kinds).fit(frame, labels, weight)
        assert_allclose(model.predict_proba(frame.iloc[:, ::-1]), expected)
        assert_allclose(list(model.explain(frame.iloc[3]).posterior.values()), expected[3])
    features = frame.drop(columns="label")
    assert cross_val_score(NaiveBayes(), features, frame["label"], cv=2).mean() > 0.6
    assert CalibratedClassifierCV(NaiveBayes(kinds), cv=2).fit(features, y).score(features, y) > 0.6
