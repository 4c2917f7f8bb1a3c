"""The array estimators as scikit-learn's tools see them."""

import pickle
import warnings

import numpy as np
import pytest

pytest.importorskip("sklearn")

import sklearn
from sklearn import naive_bayes
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import clearbayes
from clearbayes import GaussianNaiveBayes

NAMES = ["Gaussian", "Multinomial", "Complement", "Bernoulli", "Categorical"]
RNG = np.random.default_rng(0)
Y = np.arange(120) % 3
X = RNG.binomial(3, RNG.uniform(0.3, 0.7, (3, 6))[Y])
WEIGHT = RNG.uniform(0.2, 3, 120)


def ours(name):
    return getattr(clearbayes, f"{name}NaiveBayes")()


def theirs(name):
    return getattr(naive_bayes, f"{name}NB")()


with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Estimator .* does not inherit")

    @parametrize_with_checks([ours(name) for name in NAMES])
    def test_passes_every_estimator_check(estimator, check):
        check(estimator)


@pytest.mark.parametrize("name", NAMES)
class TestEachEstimator:
    def test_checks_column_names(self, name):
        check_dataframe_column_names_consistency(name, ours(name))

    def test_has_every_parameter_method_and_attribute(self, name):
        model, peer = ours(name).fit(X, Y), theirs(name).fit(X, Y)
        assert peer.get_params().items() <= model.get_params().items()
        assert [a for a in dir(peer) if not a.startswith("_") and not hasattr(model, a)] == []
        for attribute in (a for a in vars(peer) if a.endswith("_")):
            np.testing.assert_allclose(getattr(model, attribute), getattr(peer, attribute), rtol=1e-12)
            assert not hasattr(ours(name), attribute)

    def test_is_searched_in_a_pipeline_with_weights(self, name):
        grid = {"var_smoothing": [0, 1e-9]} if name == "Gaussian" else {"alpha": [0.1, 30]}

        def scores(model):
            step = type(model).__name__.lower()
            search = GridSearchCV(
                make_pipeline(FunctionTransformer(), model),
                {f"{step}__{key}": values for key, values in grid.items()},
                scoring="neg_log_loss",
                cv=2,
            )
            return search.fit(X, Y, **{f"{step}__sample_weight": WEIGHT}).cv_results_["mean_test_score"]

        np.testing.assert_allclose(scores(ours(name)), scores(theirs(name)))

    def test_receives_routed_weights(self, name):
        def scores(model):
            model = clone(model.set_fit_request(sample_weight=True).set_score_request(sample_weight=True))
            return cross_val_score(model, X, Y, cv=3, params={"sample_weight": WEIGHT})

        with sklearn.config_context(enable_metadata_routing=True):
            np.testing.assert_allclose(scores(ours(name)), scores(theirs(name)))

    @pytest.mark.parametrize(
        "wrap",
        [
            lambda model: CalibratedClassifierCV(model, cv=2),
            lambda model: AdaBoostClassifier(model, n_estimators=2, random_state=0),
            lambda model: BaggingClassifier(model, n_estimators=2, random_state=0),
        ],
        ids=["calibrated", "boosted", "bagged"],
    )
    def test_works_inside_other_estimators(self, name, wrap):
        model, peer = (wrap(make(name)).fit(X, Y, sample_weight=WEIGHT) for make in (ours, theirs))
        revived = pickle.loads(pickle.dumps(model))
        np.testing.assert_allclose(revived.predict_proba(X), peer.predict_proba(X), atol=1e-6)


def test_gaussian_on_the_reference_problem():
    X, y = make_classification(
        n_samples=600,
        n_features=6,
        n_informative=4,
        n_redundant=2,
        n_classes=3,
        n_clusters_per_class=1,
        class_sep=1.0,
        flip_y=0.05,
        random_state=123,
    )
    train, test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=123, stratify=y)
    model = GaussianNaiveBayes().fit(train, y_train)
    assert model.score(test, y_test) == pytest.approx(0.85)
    assert round(log_loss(y_test, model.predict_proba(test)), 4) == 0.5086
    expected = naive_bayes.GaussianNB().fit(train, y_train).predict_proba(test)
    assert np.abs(model.predict_proba(test) - expected).max() < 1e-12
