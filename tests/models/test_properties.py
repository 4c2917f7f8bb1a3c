"""The array estimators on generated inputs, and on SciPy's and pandas's."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

pytest.importorskip("sklearn")

import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn import naive_bayes

import clearbayes

NAMES = ["Gaussian", "Multinomial", "Complement", "Bernoulli", "Categorical"]
quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def make(name, **params):
    return getattr(clearbayes, f"{name}NaiveBayes")(**params)


@st.composite
def problems(draw):
    rows, width = draw(st.integers(2, 12)), draw(st.integers(2, 5))
    X = draw(arrays(float, (rows, width), elements=st.integers(0, 4), fill=st.nothing()))
    y = draw(arrays(int, rows, elements=st.integers(0, 3), fill=st.nothing()))
    return X, y, draw(arrays(float, rows, elements=st.floats(0.1, 5)))


@pytest.mark.parametrize("name", NAMES)
class TestEveryEstimator:
    @quick
    @given(problems(), st.data())
    def test_agrees_with_scikit_learn(self, name, problem, data):
        (X, y, weight), alphas = problem, st.floats(1e-3, 10)
        if name == "Gaussian":
            assume(np.ptp(X, axis=0).any())
            params, weight = {"var_smoothing": data.draw(st.floats(1e-4, 1))}, None
        else:
            params = {"alpha": data.draw(alphas), "fit_prior": data.draw(st.booleans())}
        if name in ("Multinomial", "Complement") and data.draw(st.booleans()):
            params["alpha"] = data.draw(arrays(float, X.shape[1], elements=alphas))
        own = {
            "Complement": {"norm": data.draw(st.booleans())},
            "Bernoulli": {"binarize": data.draw(st.sampled_from([0, 1, 2.5]))},
            "Categorical": {"min_categories": 6},
        }
        params |= own.get(name, {})
        peer = getattr(naive_bayes, f"{name}NB")(**params).fit(X, y, weight)
        model = make(name, **params, **({"shared_epsilon": True} if name == "Gaussian" else {})).fit(
            X, y, weight
        )
        queries = np.vstack([X, 5 - X])
        for method in ("predict_proba", "predict_log_proba", "predict_joint_log_proba"):
            assert_allclose(getattr(model, method)(queries), getattr(peer, method)(queries), 1e-9, 1e-9)
        for attribute in {"feature_log_prob_", "var_", "theta_", "epsilon_"} & vars(peer).keys():
            assert_allclose(getattr(model, attribute), getattr(peer, attribute), 1e-9, 1e-12)

    @quick
    @given(problems(), st.data())
    def test_sparse_batches_in_any_order_equal_one_dense_fit(self, name, problem, data):
        X, y, weight = problem
        order = np.array(data.draw(st.permutations(range(len(y)))))
        form = data.draw(
            st.sampled_from([sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.lil_array])
        )
        model = make(name)
        for rows in np.array_split(order, data.draw(st.integers(1, len(y)))):
            model.partial_fit(form(X[rows]), y[rows], np.unique(y), weight[rows])
        assert_allclose(
            model.predict_proba(form(X)), make(name).fit(X, y, weight).predict_proba(X), atol=1e-6
        )

    @pytest.mark.parametrize("dtype", ["int8", "float64"])
    def test_duplicate_unsorted_and_explicitly_zero_entries(self, name, dtype):
        data = np.array([100, 1, 100, 0, 3, -1, 2, -2, 5, 1], dtype)
        indices, indptr = np.array([2, 0, 2, 1, 0, 0, 1, 1, 2, 1]), np.array([0, 3, 6, 9, 10, 10])
        dense, y = [[1, 0, 200], [2, 0, 0], [0, 0, 5], [0, 1, 0], [0, 0, 0]], [0, 0, 1, 1, 1]
        expected = make(name).fit(dense, y).predict_joint_log_proba(dense)
        rows = sparse.csr_array((data, indices, indptr), copy=True)
        for X in (rows, sparse.coo_array((data, (np.arange(5).repeat(np.diff(indptr)), indices)), (5, 3))):
            assert_allclose(make(name).fit(X, y).predict_joint_log_proba(X), expected)
        assert_array_equal(rows.data, data)
        assert_array_equal(rows.indices, indices)

    def test_sparse_rows_are_counted_without_being_written_out(self, name):
        X = sparse.random_array((50_000, 20_000), density=2e-5, format="csr", rng=0).ceil()
        tracemalloc.start()
        model = make(name).fit(X, np.arange(50_000) % 2)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert model.class_count_.tolist() == [25_000, 25_000]
        assert peak < 30e6  # written out, X would take 8 GB

    def test_data_frames(self, name):
        frame = pd.DataFrame(
            {"a": pd.array([1, None, 3, 0], "Int64"), "b": [2.0, 1, np.nan, 0], "c": [True, False] * 2}
        )
        y, dense = pd.Series(list("ppqq"), [9, 8, 7, 6], "category"), frame.astype(float).to_numpy()
        model = make(name).fit(frame, y)
        assert_allclose(model.predict_proba(frame), make(name).fit(dense, list(y)).predict_proba(dense))
        with pytest.raises(ValueError, match="same order"):
            model.predict(frame[["b", "a", "c"]])
        with pytest.raises(ValueError, match="same order"):
            make(name).fit(pd.DataFrame(dense), y).predict(pd.DataFrame(dense)[[1, 0, 2]])
        assert not hasattr(model.fit(dense, y), "feature_names_in_")


def test_importing_the_package_imports_only_numpy():
    program = """
import sys
before = set(sys.modules)
from clearbayes import BernoulliNaiveBayes, CategoricalNaiveBayes, GaussianNaiveBayes, NaiveBayes, load
NaiveBayes().fit(["a", "b"], [0, 1]).predict(["a"])
print(*sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["clearbayes", "numpy"]


def test_every_public_name_is_there():
    assert [getattr(clearbayes, name).__name__ for name in clearbayes.__all__] == clearbayes.__all__
    assert not hasattr(clearbayes, "misspelt")
