"""Rules that every array estimator keeps. Needs only NumPy, so it runs in Pyodide too."""

import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from clearbayes import (
    BernoulliNaiveBayes,
    CategoricalNaiveBayes,
    ComplementNaiveBayes,
    GaussianNaiveBayes,
    MultinomialNaiveBayes,
)
from clearbayes.sparse import SparseCounts

DISCRETE = [MultinomialNaiveBayes, ComplementNaiveBayes, BernoulliNaiveBayes, CategoricalNaiveBayes]
EVERY = [GaussianNaiveBayes, *DISCRETE, partial(ComplementNaiveBayes, norm=True)]


def sample(rows=60, width=4, classes=3):
    rng = np.random.default_rng(0)
    y = rng.permutation(rows) % classes
    return rng.binomial(3, rng.uniform(0.2, 0.6, (classes, width))[y]).astype(float), y


def sparse(X):
    rows, columns = np.nonzero(X)
    return SparseCounts(np.searchsorted(rows, np.arange(len(X) + 1)), columns, X[rows, columns], X.shape[1])


def with_prior(make, prior):
    return make(**{"priors" if make is GaussianNaiveBayes else "class_prior": prior})


X, Y = sample()


@pytest.mark.parametrize("make", EVERY)
class TestEveryEstimator:
    @pytest.mark.parametrize("shape", [(60, 4, 3), (9000, 12, 2), (2500, 40, 60), (150, 900, 3)])
    def test_layout_and_batching_change_nothing(self, make, shape):
        X, y = sample(*shape)
        X[3, 1] = X[-1, 0] = np.nan
        X[5] = 0
        weight = np.random.default_rng(1).choice([0, 0.1, 1, 2.5], len(y))
        expected = make().fit(X, y, weight).predict_log_proba(X)
        for form in (np.asfortranarray(X), X.astype(np.float32), np.repeat(X, 2, axis=1)[:, ::2], sparse(X)):
            assert_allclose(make().fit(form, y, weight).predict_log_proba(form), expected, 1e-9, 1e-9)
        model = make()
        for rows in np.split(np.arange(len(y))[::-1], [1, 2, 2, 9, 45]):
            model.partial_fit(X[rows], y[rows], range(shape[2]), weight[rows])
        assert_allclose(model.predict_log_proba(X), expected, 1e-9, 1e-9)
        assert_allclose(model.predict_proba(X), np.exp(expected), 1e-6, 1e-320)
        assert_array_equal(model.predict(X), expected.argmax(axis=1))
        for i in (3, 5, 8):
            for row in (X[[i]], sparse(X[[i]])):
                assert_allclose(model.predict_log_proba(row), expected[[i]], 1e-9, 1e-9)

    @pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "uint64", "float16", ">f8", ">i4", "object"])
    def test_arithmetic_is_float64(self, make, dtype):
        X, y = sample(rows=900)
        X = (X * 40).astype(dtype)
        actual = make().fit(X, y.astype("int8"), np.full(900, 200, "uint8")).predict_proba(X)
        assert actual.dtype == np.float64
        X = X.astype(float)
        assert_allclose(actual, make().fit(X, y, np.full(900, 200.0)).predict_proba(X), atol=1e-11)

    def test_a_weight_is_that_many_copies(self, make):
        wild, weight = X.copy(), np.arange(60) % 4
        wild[weight == 0] = 1e200
        repeated = make().fit(wild.repeat(weight, axis=0), Y.repeat(weight))
        queries = np.vstack([X, [1e200, 0, 0, 0]])
        assert_allclose(make().fit(wild, Y, weight).predict_proba(queries), repeated.predict_proba(queries))

    @pytest.mark.parametrize("fit_prior", [True, False])
    def test_a_class_without_rows_changes_nothing(self, make, fit_prior):
        make = make if make is GaussianNaiveBayes else partial(make, fit_prior=fit_prior)
        kept, queries = Y > 0, np.vstack([X, [1e9, 0, 1, 1]])
        expected = make().fit(X[kept], Y[kept]).predict_proba(queries)
        for model in (make().fit(X, Y, kept), make().partial_fit(X[kept], Y[kept], classes=[2, 1, 0])):
            assert_allclose(model.predict_proba(queries), np.pad(expected, ((0, 0), (1, 0))), atol=1e-12)

    def test_a_given_prior_is_applied(self, make):
        prior = np.array([0.9, 0, 0.1])
        expected = with_prior(make, np.full(3, 1 / 3)).fit(X, Y).predict_proba(X) * prior
        model = with_prior(make, prior).fit(X, Y)
        prior[:] = 1 / 3
        assert_allclose(model.predict_proba(X), expected / expected.sum(axis=1, keepdims=True))

    def test_a_row_of_gaps_gets_the_prior(self, make):
        model = with_prior(make, [0.2, 0.5, 0.3]).fit(X, Y)
        for gaps in ([[None] * 4], [[np.nan] * 4] * 2, np.ma.masked_all((1, 4), int)):
            assert_allclose(model.predict_proba(gaps)[0], [0.2, 0.5, 0.3])

    def test_one_row_and_one_class(self, make):
        model = make().fit([[0.0, np.nan]], ["only"])
        assert model.predict_proba([[4, 1], [0, 0]]).tolist() == [[1], [1]]
        assert model.predict_proba(np.empty((0, 2))).shape == (0, 1)

    def test_mirror_images_tie_and_the_first_class_wins(self, make):
        half = np.random.default_rng(5).integers(0, 9, (7, 301)) / 10
        model = make().fit(np.vstack([half, half[:, ::-1]]), ["z"] * 7 + ["a"] * 7)
        queries = np.maximum(half, half[:, ::-1])
        assert model.predict(queries).tolist() == ["a"] * 7
        assert_array_equal(model.predict_proba(queries), 0.5)

    def test_predicting_changes_nothing_and_inputs_are_not_kept(self, make):
        mine, y, weight = X.copy(), Y.copy(), np.ones(60)
        for array in (mine, y, weight):
            array.flags.writeable = False
        model = make().fit(mine, y, weight)
        before = pickle.dumps(model)
        proba = model.predict_proba(mine)
        assert_array_equal(model.predict(mine), proba.argmax(axis=1))
        for array in (mine, y, weight):
            array.flags.writeable = True
            array[:] = 0
        assert pickle.dumps(model) == before
        assert_array_equal(pickle.loads(before).predict_proba(X), proba)

    @pytest.mark.parametrize("method", ["fit", "partial_fit"])
    @pytest.mark.parametrize(
        ("rows", "y", "weight", "message"),
        [
            ([[1, 1, 1, 1], [1, 1, np.inf, 1]], [0, 1], None, "row 2, column 3 is inf"),
            ([[1, 1, 1, None], [-np.inf, 1, 1, 1]], [0, 1], None, "row 2, column 1 is -inf"),
            ([[1, 1, 1, 1], [1, {}, 1, 1]], [0, 1], None, "row 2, column 2"),
            ([[1, 1, 1, 1], [1, 1]], [0, 1], None, "equally many"),
            ([1, 1, 1, 1], [0], None, "2D"),
            (X[:2], [0, None], None, "row 2 is missing"),
            (X[:2], np.array([0, np.nan]), None, "row 2 is missing"),
            (X[:2], ["a", np.nan], None, "row 2 is missing"),
            (X[:2], [0, "0"], None, "mix text and numbers.*row 2"),
            (X[:2], [0, 0.5], None, "row 2"),
            (X[:2], [0], None, "2 rows"),
            (X[:2], [0, 1], [1, -1], "weight of row 2 is -1"),
            (X[:2], [0, 1], [np.nan, 1], "weight of row 1 is nan"),
            (X[:2], [0, 1], [1e308, 1e308], "too large"),
            (X[:2], [0, 1], ["a", "b"], "real numbers"),
        ],
    )
    def test_bad_rows_are_named_and_leave_the_model_alone(self, make, method, rows, y, weight, message):
        fresh, fitted = make(), make().fit(X, Y)
        for model in (fresh, fitted):
            before = pickle.dumps(model)
            with pytest.raises(ValueError, match=message):
                getattr(model, method)(rows, y, *([[0, 1, 2]] if method == "partial_fit" else []), weight)
            assert pickle.dumps(model) == before

    def test_a_bad_cell_far_down_is_named(self, make):
        X, y = sample(rows=40_000)
        model = make().fit(X, y)
        X[39_000, 2] = np.inf
        for call in (lambda: make().fit(X, y), lambda: model.predict(X), lambda: model.predict(sparse(X))):
            with pytest.raises(ValueError, match="row 39001, column 3"):
                call()

    @pytest.mark.parametrize("prior", [[-0.5, 1, 0.5], [np.nan, 0.5, 0.5], [0, 0, 0], [0.5, 0.5], "even"])
    def test_bad_priors(self, make, prior):
        with pytest.raises(ValueError, match="prior"):
            with_prior(make, prior).fit(X, Y)

    def test_declared_classes(self, make):
        with pytest.raises(ValueError, match="classes must be passed"):
            make().partial_fit(X, Y)
        model = make().partial_fit(X, Y, [0, 1, 2], np.zeros(60))
        with pytest.raises(ValueError, match="weight above zero"):
            model.predict(X)
        with pytest.raises(ValueError, match="row 2, 7, is not among"):
            model.partial_fit(X[:2], [1, 7])
        with pytest.raises(ValueError, match="not the same as before"):
            model.partial_fit(X, Y, [0, 1, 2, 3])


@pytest.mark.parametrize("make", DISCRETE)
@pytest.mark.parametrize("alpha", [-1, np.nan, np.inf, "1", None, [1, 1], [1, 1, -1, 1]])
def test_bad_alphas(make, alpha):
    with pytest.raises(ValueError, match="alpha"):
        make(alpha=alpha).fit(X, Y)


@pytest.mark.parametrize("make", DISCRETE)
def test_an_unforced_alpha_is_raised_with_a_warning(make):
    with pytest.warns(UserWarning, match="alpha too small"):
        model = make(alpha=0, force_alpha=False).fit(X[:4], Y[:4])
    assert_array_equal(model.predict_log_proba(X), make(alpha=1e-10).fit(X[:4], Y[:4]).predict_log_proba(X))


def test_an_alpha_for_each_bernoulli_feature():
    model = BernoulliNaiveBayes(alpha=[1, 2, 0]).fit([[1, 1, 1], [0, 1, 0]], ["a", "b"])
    assert_allclose(np.exp(model.feature_log_prob_), [[2 / 3, 3 / 5, 1], [1 / 3, 3 / 5, 0]])


@pytest.mark.parametrize("make", [MultinomialNaiveBayes, ComplementNaiveBayes])
class TestCounts:
    @pytest.mark.parametrize("dtype", ["int8", "int64", "float32", "float64"])
    def test_negative_counts_are_refused(self, make, dtype):
        with pytest.raises(ValueError, match="row 2, column 1 is -1"):
            make().fit(np.array([[1, 1], [-1, 3]], dtype), [0, 1])

    @pytest.mark.parametrize("huge", [1e9, 1e18, 1e200])
    def test_a_shared_word_is_no_evidence_however_often_it_comes(self, make, huge):
        model = make().fit([[3, 1, 1], [3, 7, 3]], ["a", "b"])  # the last has 2/8 and 4/16
        assert_allclose(model.predict_proba([[1, 0, huge]]), [[2 / 3, 1 / 3]])

    def test_a_long_row_keeps_its_small_margin(self, make):
        model = make().fit([[3, 1], [1, 3]], ["a", "b"])
        assert model.predict([[1e12, 1e12], [1e12, 1e12 + 1]]).tolist() == ["a", "b"]

    def test_counts_too_large_to_add_are_refused(self, make):
        with pytest.raises(ValueError, match="too large"):
            make().fit([[1e200, 1], [1, 1]], [0, 1], [1e200, 1])


def test_a_huge_class_does_not_swallow_its_complement():
    model = ComplementNaiveBayes().fit([[1e20, 1e20], [3, 1]], ["a", "b"])
    assert_allclose(np.exp(-model.feature_log_prob_[0]), [4 / 6, 2 / 6])


@pytest.mark.parametrize("norm", [False, True])
def test_complement_without_smoothing(norm):
    model = ComplementNaiveBayes(alpha=0, norm=norm).fit([[2, 1, 0, 0], [0, 1, 1, 0]], ["a", "b"])
    assert model.predict([[1, 1, 0, 5], [0, 0, 1, 5]]).tolist() == ["a", "b"]
    assert model.predict_proba([[0, 0, 0, 5]]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("form", [np.asarray, sparse])
@pytest.mark.parametrize("rows", [7, 300, 50_000])
def test_fractional_weights_leave_exact_zeros(form, rows):
    X, y = np.ones((2 * rows, 3)), np.arange(2 * rows) % 2
    X[1::4, 0] = 0
    for weight in (np.full(2 * rows, 0.1), np.random.default_rng(0).random(2 * rows) * 1e20):
        model = BernoulliNaiveBayes(alpha=0).fit(form(X), y, weight)
        assert model.predict_proba([[0, 1, 1]]).tolist() == [[0, 1]]


def test_an_impossible_row_is_named_among_many():
    queries = np.tile([1, 0], (50_000, 1))
    queries[40_000] = 1
    with pytest.raises(ValueError, match="impossible for row 40001"):
        MultinomialNaiveBayes(alpha=0).fit([[2, 0], [0, 2]], [0, 1]).predict(queries)


def test_gaussian_without_smoothing_has_spikes():
    model = GaussianNaiveBayes(var_smoothing=0).fit([[1, 7], [1, 7], [3, 7], [5, 7]], ["a", "a", "b", "b"])
    assert model.predict([[1, 7], [1.001, 0]]).tolist() == ["a", "b"]


class TestCategories:
    @pytest.mark.parametrize("rows", [12, 600])
    @pytest.mark.parametrize(
        "names",
        [
            [-3, 10**15, 7, 2],
            [0.5, 0.25, 0.75, 1],
            [99, 100, 0, 70],
            ["b", "nan", "", "None"],
            [1, "1", b"1", frozenset()],
            [2**60, 2**60 + 1, 0.5, 1],
        ],
    )
    def test_renaming_changes_nothing(self, names, rows):
        X, y = sample(rows)
        renamed = [[names[int(code)] for code in row] for row in X]
        X[0, 0] = renamed[0][0] = np.nan
        expected = CategoricalNaiveBayes().fit(X, y).predict_proba(X)
        assert_allclose(CategoricalNaiveBayes().fit(renamed, y).predict_proba(renamed), expected)

    def test_attributes_are_in_order_of_value(self):
        model = CategoricalNaiveBayes().fit([["y", 5], ["x", 1], [3, 5]], [0, 1, 1])
        assert model.categories_ == [[3, "x", "y"], [1, 5]]
        assert model.category_count_[1].tolist() == [[0, 1], [1, 1]]

    def test_min_categories_enlarges_the_denominator(self):
        model = CategoricalNaiveBayes(min_categories=[4, 3]).fit([["x", 0], ["x", 0], ["y", 1]], [0, 0, 1])
        assert model.n_categories_.tolist() == [4, 3]
        joint = np.exp(model.predict_joint_log_proba([["x", 2], ["new", 3]]))
        assert_allclose(joint, [[2 / 3 * 3 / 6 / 5, 1 / 3 / 5 / 4], [2 / 3, 1 / 3]])

    @pytest.mark.parametrize("least", [0, 2.5, [2, 2], "3"])
    def test_bad_min_categories(self, least):
        with pytest.raises(ValueError, match="min_categories"):
            CategoricalNaiveBayes(min_categories=least).fit(X, Y)
